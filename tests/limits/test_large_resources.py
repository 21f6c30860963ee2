"""A resource may be far larger than any other type, and its default costs neither text nor bytes in the program."""

from support.programs import C_FLAGS, run


def resource(field):
    return f"project: game\nresources: {{Map: {{fields: {{tiles: {field}}}}}}}"


def test_resource_may_take_a_gibibyte_and_no_more(project):
    project.generate(resource("{type: u16, count: 1 << 29, default: 3}"))
    assert len(project.read("gen/game.c")) < 5000
    run("cc", *C_FLAGS, "-Igen", "-c", "gen/game.c", cwd=project.root)
    assert (project.root / "game.o").stat().st_size < 20000
    refused = project.generate(resource("{type: u16, count: (1 << 29) + 1}"), ok=False)
    assert "schema.yaml:2:54: error: this takes 1,073,741,826 bytes, and the limit is 1 GiB" in refused.stderr


def test_items_of_a_list_stay_within_a_mebibyte(project):
    refused = project.generate(resource("{type: list, of: 'u16[1024][1024]'}"), ok=False)
    assert "a type is limited to 1 MiB" in refused.stderr


def test_resource_of_exactly_a_mebibyte_is_still_passed_by_value(project):
    project.generate(resource("'u8[1024][1024]'"))
    project.write("use.c", '#include "game.h"\nvoid use(weft_world *w) { game_Map_insert(w, game_Map_default()); }\n')
    assert project.compile("use.c").returncode == 0


def test_check_reads_every_tile_that_a_scene_gives(project):
    project.write("schema.yaml", resource("{type: u8, count: 1 << 29}"))
    project.write("map.json", '{"weft_scene": 1, "resources": {"Map": {"tiles": [1, 2, 300]}}}')
    assert (
        "map.json:1:57: error: 'tiles' has the type u8"
        in project.call_weft("check", "schema.yaml", "map.json", ok=False).stderr
    )
