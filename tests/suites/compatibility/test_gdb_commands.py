"""The script for gdb, added after release 1.0. tests/build/test_gdb.py checks what it prints."""

from support.programs import run


def test_the_copied_runtime_has_the_script_with_its_commands_and_printers(project):
    project.write("schema.yaml", "project: game")
    project.call_weft("generate", "schema.yaml", "--out", "gen", "--stubs", "systems", "--with-runtime")
    commands = ("-ex", "complete weft ", "-ex", "info pretty-printer global weft")
    said = run("gdb", "--batch", "--nx", "-x", "gen/weft_gdb.py", *commands, cwd=project.root).stdout
    assert {"weft entity", "weft entities", "weft resources", "  weft"} <= set(said.splitlines())
