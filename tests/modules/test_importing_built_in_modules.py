"""The built-in modules as a new project meets them."""

import pytest

from support.programs import ROOT, Project, run

MODULES = sorted(path.parent.name for path in ROOT.glob("modules/*/schema.yaml"))

CREATE = """
    #include "game.h"
    #include <stdio.h>

    static void tell(void *user, const char *message) {
        (void)user;
        puts(message);
    }

    int main(void) {
        weft_world *world = game_world_create(&(weft_config){.threads = 1, .on_mistake = tell});
        puts(world ? "made" : "refused");
        weft_world_destroy(world);
    }
"""


@pytest.mark.parametrize("module", MODULES)
def test_module_stands_alone_and_each_of_its_headers_is_cxx(project: Project, module: str) -> None:
    assert project.generate(f"{{project: game, imports: weft.{module}}}").stderr == ""
    project.compile(*(f"gen/{path.name}" for path in project.root.glob(f"gen/weft_{module}*.c")), compiler="clang")
    units = []
    for header in ROOT.glob(f"modules/{module}/systems/*.h"):
        units.append(f"{header.stem}.cpp")
        project.write(units[-1], f'#include "{header.name}"\n')
    project.write("host.cpp", '#include "game.h"\n')
    project.compile("host.cpp", *units, compiler="c++")


def test_modules_keep_no_state_of_their_own_and_call_only_exact_maths(project: Project) -> None:
    project.generate("{project: game, imports: [weft.shooter, weft.collision]}")
    bodies = sorted(project.root.glob("gen/weft_*_*.c"))
    run("cc", "-std=c11", "-c", "-fno-builtin", f"-I{ROOT}/runtime/include", "-Igen", *bodies, cwd=project.root)
    symbols = [line.split()[-2:] for line in run("nm", "-A", *project.root.glob("*.o")).stdout.splitlines()]
    assert [name for kind, name in symbols if kind in "bBC"] == []
    called = {name for kind, name in symbols if kind == "U" and not name.startswith(("weft_", "_", "mem", "str"))}
    functions = ("fabs", "floor", "fmod", "frexp", "ldexp", "rint", "sqrt")
    exact = {name + suffix for name in functions for suffix in ("", "f")}
    assert called - exact == {"snprintf"}


@pytest.mark.parametrize(
    ("declaration", "holder"),
    [
        ("prefabs: {Rock: {components: [Lifetime]}, Nest: {components: {Spawner: {profile: {source: Rok}}}}}", "Nest"),
        (
            "prefabs: {Rock: {components: [Lifetime]}}\n"
            "resources: {Waves: {fields: {all: {type: list, of: Profile, default: [{source: Rock}, {source: Rok}]}}}}",
            "Waves",
        ),
    ],
)
def test_wrong_name_in_the_schema_stops_the_world_being_made(project: Project, declaration: str, holder: str) -> None:
    project.generate(f"project: game\nimports: weft.spawn\n{declaration}\n")
    project.write("main.c", CREATE)
    message, outcome = project.run().splitlines()
    assert message.startswith(f"{holder} spawns 'Rok', which is not a prefab or a pool. There are: Rock")
    assert outcome == "refused"
