"""What the generator makes of spatial indexes: their place in the plan, their types and their names."""

import json
import re

import pytest

DATA = """
project: game
components:
  Place: {fields: {x: f32, y: f32, level: u8}}
  Speed: {fields: {x: f32}}
  Heat: {fields: {degrees: i32}}
resources:
  Box: {fields: {side: f32}}
indexes:
  nearby: {of: [Place.x, Place.y], radius: 2, wrap: Box.side, carry: Speed}
  stacked: {of: [Place.x, Place.y, Place.level], radius: 2}
"""


def planned(project, systems):
    project.write("schema.yaml", f"{DATA}systems: {{{systems}}}")
    return json.loads(project.weft("plan", "schema.yaml", "--format", "json").stdout)["schedules"][0]["systems"]


@pytest.mark.parametrize(
    ("writer", "wave"),
    [
        ("each: {write: Place}", 1),
        ("each: {write: Speed}", 1),
        ("resources: {write: Box}", 1),
        ("each: {write: Heat}", 0),
    ],
)
def test_search_waits_for_a_writer_of_the_key_of_what_is_carried_and_of_the_period(project, writer, wave):
    assert [one["wave"] for one in planned(project, f"push: {{{writer}}}, look: {{indexes: nearby}}")] == [0, wave]


def test_system_that_writes_what_is_carried_is_still_split(project):
    (steer,) = planned(project, "steer: {each: {write: Speed}, indexes: nearby}")
    assert (steer["row_local"], steer["indexes"]) == (True, ["nearby"])


def test_offsets_are_floats_only_if_every_field_is_and_copies_are_const(project):
    project.generate(DATA)
    project.write(
        "types.c",
        """#include "game.h"
_Static_assert(sizeof(game_nearby_hit){0}.offset == 2 * sizeof(float), "");
_Static_assert(sizeof(game_stacked_hit){0}.offset == 3 * sizeof(double), "");
""",
    )
    project.compile("types.c")
    project.write("write.c", '#include "game.h"\nvoid f(game_nearby_hit hit) { hit.speed->x = 1; }\n')
    assert re.search("read-only|const-qualified", project.compile("write.c", ok=False).stderr)


def test_component_named_like_a_member_of_a_hit_cannot_be_carried(project):
    project.write("schema.yaml", DATA.replace("Speed", "Offset"))
    result = project.weft("check", "schema.yaml", ok=False)
    assert "component 'Offset' needs the member 'offset' of game_nearby_hit, which Weft uses itself" in result.stderr


def test_key_period_and_copies_may_come_from_another_module(project):
    project.write("board.yaml", DATA.partition("indexes:")[0].replace("game", "board"))
    project.generate("""
project: game
imports: board.yaml
components:
  Speed: {layout: fields, fields: {gears: {type: u8, count: 3}}}
indexes:
  nearby: {of: [board.Place.x, Place.level], radius: 2, wrap: [board.Box.side, 0], carry: [game.Speed, board.Speed]}
""")
    project.write(
        "main.c",
        r"""#include "game.h"
#include <stdio.h>
int main(void) {
    weft_world *world = game_world_create(NULL);
    board_Box_resource(world)->side = 10;
    weft_entity entity = weft_entity_create(world);
    board_Place_set(world, entity, (board_Place){9, 0, 200});
    board_Speed_set(world, entity, (board_Speed){4});
    game_Speed_set(world, entity, (game_Speed){{1, 2, 3}});
    game_nearby_index_handle view;
    game_nearby_view(world, &view);
    WEFT_EACH_WITHIN(game_nearby, other, view, 2, 0, 199) {
        printf("%g %g %d %g\n", other.offset[0], other.offset[1], other.speed->gears[2], (double)other.board_speed->x);
    }
    weft_world_destroy(world);
}
""",
    )
    assert project.run() == "-1 1 3 4\n"
