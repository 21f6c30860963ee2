"""tools/setup, on a pretend machine whose package manager and Pythons are scripts."""

import shutil

import pytest

from support.builds import link_programs, script
from support.programs import ROOT

WORKING_PYTHON = 'echo "$0"'


@pytest.fixture
def machine(shell):
    """Root on Debian. The `python3` on PATH is not the system's, neither has a package, and pip finds no index."""
    shutil.copytree(ROOT / "tools", shell.root / "tools")
    link_programs(shell.programs, "cat", "chmod", "cp", "dirname", "env", "mkdir", "mv", "rm")
    script(shell.root / "working", WORKING_PYTHON)
    script(shell.programs / "id", "echo 0")
    script(shell.programs / "sudo", 'exec "$@"')
    script(shell.programs / "python3", "exit 1")
    script(shell.programs / "apt-get", 'echo "$*" >>apt.log; [ "$1" = update ] || cp working system-python')
    shell.env |= {"PATH": str(shell.programs), "WEFT_SYSTEM_PYTHON": str(shell.root / "system-python")}
    return shell


def set_up_generator(machine, *options):
    return machine("tools/setup", *options, "--python", "./python", "generator").stdout


def test_debians_packages_serve_when_another_python_is_first_on_path(machine):
    assert "Installing PyYAML Jinja2" in set_up_generator(machine)
    assert machine.read("apt.log").endswith(" python3-yaml python3-jinja2\n")
    assert machine("./python").stdout == f"{machine.root}/system-python\n"


def test_what_is_there_is_left_alone(machine):
    script(machine.programs / "python3", WORKING_PYTHON)
    assert set_up_generator(machine) == ""
    assert machine("./python").stdout == f"{machine.programs}/python3\n"


def test_ordinary_user_gets_a_virtual_environment(machine):
    script(machine.programs / "id", "echo 1000")
    script(machine.programs / "python3", '[ "$2" = venv ] && mkdir -p "$3/bin" && cp working "$3/bin/python"')
    assert "pip install" in set_up_generator(machine)
    assert machine("./python").stdout == f"{machine.root}/.venv/bin/python\n"
    assert not (machine.root / "apt.log").exists()


def test_ordinary_user_with_no_index_falls_back_on_sudo(machine):
    script(machine.programs / "id", "echo 1000")
    assert "+ sudo env DEBIAN_FRONTEND=noninteractive apt-get install" in set_up_generator(machine)
    assert machine("./python").stdout == f"{machine.root}/system-python\n"


def busy_apt(machine, refusals, complaint):
    """An apt-get whose every command first fails that many times."""
    script(machine.programs / "sleep", "echo slept >>sleep.log")
    refuse = f'[ "$(cat "$1.tries")" = {"x" * (refusals + 1)} ] || {{ echo "E: {complaint}" >&2; exit 100; }}'
    script(
        machine.programs / "apt-get", f'printf x >>"$1.tries"; {refuse}; [ "$1" = update ] || cp working system-python'
    )


def test_another_apt_is_waited_for(machine):
    busy_apt(machine, 2, "Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 7 (apt)")
    assert set_up_generator(machine).count("Another apt holds the lock") == 4
    assert machine("./python").stdout == f"{machine.root}/system-python\n"


@pytest.mark.parametrize(("complaint", "waits"), [("Could not get lock", 240), ("Unable to locate package", 0)])
def test_endless_lock_or_other_failure_ends_with_apts_words(machine, complaint, waits):
    busy_apt(machine, 1000, complaint)
    machine.write("sleep.log", "")
    result = machine("tools/setup", "cmake", ok=False)
    assert result.returncode != 0
    assert f"E: {complaint}" in result.stderr
    assert machine.read("sleep.log").count("slept") == waits


def test_dry_run_prints_the_commands_and_changes_nothing(machine):
    before = set(machine.root.rglob("*"))
    output = set_up_generator(machine, "--dry-run") + machine("tools/setup", "--dry-run", "sdl2", "entt").stdout
    for words in ("python3-jinja2", "libsdl2-dev", "+ micromamba create"):
        assert words in output
    assert set(machine.root.rglob("*")) == before


def test_machine_with_no_package_manager_is_told_what_to_install(machine):
    (machine.programs / "apt-get").unlink()
    result = machine("tools/setup", "cmake", ok=False)
    assert result.returncode == 1
    assert "install cmake yourself" in result.stderr


def test_unknown_need_is_a_wrong_call(machine):
    result = machine("tools/setup", "sdl9", ok=False)
    assert result.returncode == 2
    assert "'sdl9' is not a need" in result.stderr
