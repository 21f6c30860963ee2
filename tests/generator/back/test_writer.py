"""What a run does to the output folder and to the user's files."""

import errno
import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from support.programs import C_FLAGS, ROOT, WEFT, Project, run
from weft.render import CONTRACT

SCHEMA = """
project: game
components:
  Position: {fields: {x: f32}}
  Health: {fields: {points: i32}}
systems:
  move: {each: {write: Position}}
  heal: {each: {write: Health}}
"""
RENAMED = SCHEMA.replace("heal:", "mend:").replace("Health", "Life")
MODULE = """
project: physics
components:
  Body: {fields: {ids: {type: list, of: u8}}}
systems:
  fall: {each: {write: Body}}
"""


def rewritten_by(weft, schema):
    for path in Path("gen").rglob("*"):
        os.utime(path, (1, 1))
    weft.generate(schema)
    return {name for name in weft.tree("gen") if Path("gen", name).stat().st_mtime != 1}


def bodies_using(files):
    """The bodies that a build would compile again, by the compiler's own list of their includes."""
    needs = {
        path.stem: run("cc", *C_FLAGS, "-Igen", "-MM", path).stdout.split() for path in Path("systems").glob("*.c")
    }
    return {body for body, headers in needs.items() if any(f"gen/{name}" in headers for name in files)}


def test_output_is_the_same_under_any_seed_folder_and_locale(weft, tmp_path):
    samples = ROOT / "tests/generator/front/samples"
    trees = []
    for folder, seed, locale in (("a", "1", "C"), ("deep/with space/b", "2", "C.UTF-8")):
        project = Project(tmp_path / folder)
        for sample in samples.glob("*.yaml"):
            project.write(sample.name, sample.read_text(encoding="utf-8").replace("doc: Falls.", "doc: 落ちる"))
        command = ("generate", project.root / "everything.yaml", "--out", "gen", "--stubs", project.root / "systems")
        run(*WEFT, *command, cwd=project.root, env={"PYTHONHASHSEED": seed, "LC_ALL": locale, "PYTHONUTF8": "0"})
        trees.append(weft.tree(project.root))
    assert trees[0] == trees[1]


def test_editing_a_comment_rewrites_nothing(weft):
    weft.generate(SCHEMA)
    assert rewritten_by(weft, "# A remark.\n" + SCHEMA) == set()


@pytest.mark.parametrize(
    ("old", "new", "rebuilt"),
    [
        ("components:", "components:\n  Armour: {fields: {points: i32}}", set()),
        ("points: i32", "points: i64", {"heal"}),
        ("systems:", "systems:\n  first: {exclusive: true}", {"first"}),
        ("move: {", "move: {after: heal, ", set()),
    ],
)
def test_an_edit_reaches_only_the_bodies_that_use_it(weft, old, new, rebuilt):
    weft.generate(SCHEMA)
    changed = rewritten_by(weft, SCHEMA.replace(old, new))
    assert changed
    assert bodies_using(changed) == rebuilt


def test_renaming_removes_stale_files_and_keeps_the_users(weft, project):
    weft.generate(SCHEMA)
    project.write("gen/game/notes.txt", "mine")
    project.write("systems/helpers.c", "int helper;")
    project.write("systems/move.c", project.read("systems/move.c") + "/* edited */")
    before = weft.tree("systems")
    outcome = weft.generate(RENAMED)
    assert outcome.err == (
        "systems/heal.c: warning: the schema no longer has a body called 'heal'\n"
        "note: it is left alone and no longer built; delete it, or move its code to the body that replaced it\n"
    )
    assert weft.tree("systems").items() > before.items()
    assert set(weft.tree("gen/game")) == {
        "Life.h",
        "Position.h",
        "notes.txt",
        "systems/mend.h",
        "systems/move.h",
    }
    assert "heal" not in project.read("gen/sources.mk") + project.read("gen/sources.cmake")


def test_emptied_folders_go_with_their_stale_files(weft):
    weft.generate(SCHEMA, "--with-runtime")
    weft.generate("project: other")
    assert {path.name for path in Path("gen").iterdir() if path.is_dir()} == set()


def test_damaged_manifest_reaches_nothing_outside(weft, project):
    weft.generate(SCHEMA)
    outside = project.write("keep.txt", "mine")
    project.write("gen/weft.manifest", project.read("gen/weft.manifest") + f"../keep.txt\n{outside}\n\ngame\n")
    weft.generate()
    assert project.read("keep.txt") == "mine"


def test_lost_manifest_does_not_block_a_run(weft):
    weft.generate(SCHEMA)
    Path("gen/weft.manifest").unlink()
    weft.generate(SCHEMA.replace("i32", "i64"))
    assert b"int64_t points" in weft.tree("gen")["game/Health.h"]


@pytest.mark.parametrize("obstacle", ["gen/game.c", "gen/game.c/inside"])
def test_users_file_is_never_replaced(weft, project, obstacle):
    project.write(obstacle, "mine")
    assert weft.generate(SCHEMA, ok=False).err == (
        "gen/game.c: error: Weft did not write this, and will not replace it\n"
        "note: move it away, or choose another folder for --out\n"
    )
    assert weft.tree().keys() == {obstacle, "schema.yaml"}


def test_bad_schema_leaves_the_old_output(weft):
    weft.generate(SCHEMA)
    before = weft.tree("gen")
    weft.generate(RENAMED + "  Life_get: {}", ok=False)
    assert weft.tree("gen") == before


def sabotage(monkeypatch, method, nth, action):
    """Calls `action` before the nth call of a method of Path."""
    original, calls = getattr(Path, method), []

    def call(path, *arguments):
        calls.append(path)
        if len(calls) == nth:
            action(path)
        return original(path, *arguments)

    monkeypatch.setattr(Path, method, call)


def fill_disk(path):
    raise OSError(errno.ENOSPC, "No space left on device", str(path))


@pytest.mark.parametrize(
    ("method", "nth"), [("write_bytes", 1), ("write_bytes", 5), *(("replace", n) for n in (1, 4, 9))]
)
def test_failed_write_leaves_the_old_output(weft, monkeypatch, method, nth):
    weft.generate(SCHEMA)
    before = weft.tree("gen")
    sabotage(monkeypatch, method, nth, fill_disk)
    assert ": error: no space left on device\n" in weft.generate(RENAMED, ok=False).err
    assert weft.tree("gen") == before


@pytest.fixture
def interruptible():
    """Turns SIGINT back on, since a shell starts background jobs with it ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("interruptible")
def test_interrupt_leaves_the_old_output_or_the_new(weft, monkeypatch):
    weft.generate(RENAMED)
    new = weft.tree("gen")
    weft.generate(SCHEMA)
    old = weft.tree("gen")
    for method, expected in (("write_bytes", old), ("replace", new)):
        sabotage(monkeypatch, method, 3, lambda _: signal.raise_signal(signal.SIGINT))
        assert weft.generate(RENAMED, ok=False).status == 130
        assert weft.tree("gen") == expected


def test_check_names_what_is_out_of_date_and_writes_nothing(weft, project):
    weft.generate(SCHEMA)
    assert weft.generate(None, "--check").err == ""
    Path("gen/game/Health.h").unlink()
    Path("systems/move.c").unlink()
    project.write("gen/old.c", "")
    project.write("gen/weft.manifest", project.read("gen/weft.manifest") + "old.c\n")
    before = weft.tree()
    assert weft.generate(None, "--check", ok=False).err == (
        "gen/game/Health.h: error: this file is missing\n"
        "gen/weft.manifest: error: this file is out of date\n"
        "gen/old.c: error: this file is no longer generated\n"
        "systems/move.c: error: this stub is missing\n"
    )
    assert weft.tree() == before


def test_modules_files_do_not_depend_on_who_imports_it(weft, project):
    project.write("lib/physics.yaml", MODULE)
    trees = []
    for root in ("project: one", "project: two\nsystems: {push: {each: {write: Body}, before: fall}}"):
        weft.generate(root + "\nimports: lib/physics.yaml")
        trees.append({name: text for name, text in weft.tree("gen").items() if name.startswith("physics")})
    assert trees[0] == trees[1]
    assert trees[0].keys() >= {"physics.c", "physics.h", "physics/systems/fall.h"}


def test_make_and_cmake_read_the_same_lists(weft, project):
    project.write("lib/physics.yaml", MODULE)
    weft.generate(SCHEMA + "imports: lib/physics.yaml")
    project.write("Makefile", "include gen/sources.mk\nall: ; @echo $(WEFT_SOURCES) $(WEFT_STUBS) $(WEFT_OUTPUTS)")
    project.write("show.cmake", 'include(gen/sources.cmake)\nmessage("${WEFT_SOURCES};${WEFT_STUBS};${WEFT_OUTPUTS}")')
    expected = [
        "game.c",
        "game_plan.c",
        "physics.c",
        "../lib/systems/fall.c",
        "move.c",
        "heal.c",
        *sorted(weft.tree("gen")),
    ]
    assert run("make", "-s").stdout.split() == expected
    assert run("cmake", "-P", "show.cmake").stderr.strip().split(";") == expected


def test_depfile_makes_make_follow_imports(weft, project):
    module = project.write("my lib/physics.yaml", MODULE)
    weft.generate("{project: game, imports: my lib/physics.yaml}", "--depfile", "build/game.d")
    assert "templates/body.h.j2" in project.read("build/game.d")
    project.write("rule.mk", "build/game.d: ; @echo again\n$(eval $(file <build/game.d))")
    assert run("make", "-s", "-f", "rule.mk").stdout == ""
    later = Path("build/game.d").stat().st_mtime + 1
    os.utime(module, (later, later))
    assert run("make", "-s", "-f", "rule.mk").stdout == "again\n"
    module.unlink()
    assert run("make", "-s", "-f", "rule.mk").stdout == "again\n"


def test_another_runtime_version_asks_for_regeneration(weft, project):
    weft.generate(SCHEMA, "--with-runtime")
    contract = project.read("gen/weft/contract.h")
    assert f"#define WEFT_CONTRACT {CONTRACT}\n" in contract
    project.write("gen/weft/contract.h", re.sub(r"(define WEFT_CONTRACT) \d+", rf"\1 {CONTRACT + 1}", contract))
    for source in ("gen/game.c", "systems/move.c"):
        result = run("cc", "-std=c11", "-Igen", "-fsyntax-only", source, ok=False)
        assert result.returncode != 0
        assert "Regenerate it with `weft generate`" in result.stderr


@pytest.fixture
def builtin_module(project, monkeypatch):
    """Stands in for the built-in modules, so that these tests do not follow their contents."""
    project.write("builtin/drift/schema.yaml", MODULE.replace("physics", "weft_drift"))
    project.write("builtin/drift/systems/fall.c", '#include "vectors.h"\n')
    project.write("builtin/drift/systems/vectors.h", "/* Shared by the module's bodies. */\n")
    monkeypatch.setattr("weft.check.modules.builtin_folder", lambda: project.root / "builtin")


@pytest.mark.usefixtures("builtin_module")
def test_builtin_bodies_are_copied_so_that_no_list_leads_outside(weft, project):
    weft.generate("{project: game, imports: weft.drift}")
    assert project.read("gen/weft_drift_fall.c") == project.read("builtin/drift/systems/fall.c")
    assert project.read("gen/vectors.h") == project.read("builtin/drift/systems/vectors.h")
    assert '#include "vectors.h"' in project.read("gen/weft_drift.h")
    assert "weft_drift_fall.c" in project.read("gen/sources.mk")
    assert "builtin" not in project.read("gen/sources.mk")


@pytest.mark.usefixtures("builtin_module")
def test_project_named_like_a_copied_file_is_refused(weft):
    assert weft.generate("project: vectors\nimports: weft.drift", ok=False).err == (
        "schema.yaml:1:10: error: 'vectors.h' is the name of both a generated file and a file that comes with Weft\n"
        "project: vectors\n"
        "         ^~~~~~~\n"
        "note: choose another project prefix\n"
    )


def test_imported_bodies_are_reached_from_a_root_that_has_none(weft, project):
    project.write("lib/physics.yaml", MODULE)
    weft.generate("{project: game, imports: lib/physics.yaml}")
    assert "../lib/systems/fall.c" in project.read("gen/sources.mk")
    assert Path("systems/../lib/systems/fall.c").is_file()


def convert_to_crlf(folder):
    for path in filter(Path.is_file, Path(folder).rglob("*")):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))


def test_checkout_with_crlf_line_ends_is_up_to_date_until_the_schema_changes(weft):
    weft.generate(SCHEMA, "--with-runtime")
    convert_to_crlf(".")
    checked_out = weft.tree()
    weft.generate(None, "--with-runtime", "--check")
    weft.generate(None, "--with-runtime")
    assert weft.tree() == checked_out
    complaints = weft.generate(RENAMED, "--with-runtime", "--check", ok=False).err
    assert "gen/game.h: error: this file is out of date" in complaints
    assert "gen/game/Health.h: error: this file is no longer generated" in complaints
    assert "Position.h" not in complaints


def test_copies_have_lf_line_ends_when_weft_itself_has_crlf(weft, tmp_path_factory, monkeypatch):
    weft.generate(SCHEMA, "--with-runtime")
    expected = weft.tree("gen")
    shutil.rmtree("gen")
    runtime = shutil.copytree(ROOT / "runtime", tmp_path_factory.mktemp("crlf") / "runtime")
    convert_to_crlf(runtime)
    monkeypatch.setattr("weft.output.data_folder", lambda _: runtime)
    weft.generate(None, "--with-runtime")
    assert weft.tree("gen") == expected


def test_make_reads_source_lists_with_crlf_line_ends(weft, project):
    weft.generate(SCHEMA)
    convert_to_crlf("gen")
    project.write("Makefile", "include gen/sources.mk\nall: ; @echo $(addsuffix !,$(WEFT_STUBS))\n")
    assert sorted(run("make", "-s").stdout.split()) == ["heal.c!", "move.c!"]
