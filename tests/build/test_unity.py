"""Weft's sources compile in one file with each other, and with a game's."""

import re

from support.builds import NEW_PROJECT_OUTPUT
from support.programs import ROOT

IMPORTS = f"imports: [{', '.join(f'weft.{path.parent.name}' for path in sorted(ROOT.glob('modules/*/schema.yaml')))}]"


def test_runtime_scene_library_modules_and_game_compile_as_one_file(game):
    game.write("schema/imports.yaml", IMPORTS)
    game("make", "generate")
    others = [path for pattern in ("generated/*.c", "systems/*.c", "main.c") for path in game.root.glob(pattern)]
    others[:0] = [game.root / f"generated/{name}/weft_{name}.c" for name in ("group", "record", "regions")]
    # The runtime comes first, since it chooses what the C library's headers declare.
    sources = dict.fromkeys([game.root / "generated/weft.c", game.root / "generated/scene/weft_scene.c", *others])
    game.write("all.c", "".join(f'#include "{path}"\n' for path in sources))
    game("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", "-Igenerated", "-fsyntax-only", "all.c")


def test_built_in_bodies_leave_every_unprefixed_name_to_the_game():
    declared = re.compile(
        r"^static [^(=]*?(\w+)(?:\(|\[| =)|^\} (\w+);|^typedef .* (\w+);|^#define (\w+)", re.MULTILINE
    )
    names = set()
    for path in ROOT.glob("modules/*/systems/*.c"):
        text = path.read_text(encoding="utf-8")
        names |= {"".join(groups) for groups in declared.findall(text)}
        names |= set(
            re.findall(r"\b[A-Z]\w+", " ".join(re.findall(r"^enum \{(.*?)\}", text, re.MULTILINE | re.DOTALL)))
        )
    assert "weft_collision_push_back" in names
    assert [name for name in names if not name.lower().startswith("weft_")] == []


def test_cmake_unity_build_runs_though_the_game_uses_the_runtimes_static_names(game):
    game.write("schema/imports.yaml", IMPORTS)
    game.write("systems/move.c", game.read("systems/move.c") + "enum { min_size, round_up, wrap };\n")
    output = game.cmake_and_run("-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0")
    assert output.endswith(NEW_PROJECT_OUTPUT)
    assert list(game.root.glob("cmake-build/**/game_systems.dir/Unity/*.o"))
