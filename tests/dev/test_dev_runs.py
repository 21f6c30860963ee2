"""How `weft dev` starts a game, what it says when that ends or stalls, and that it leaves nothing behind."""

import os
import shutil
import signal
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from support.builds import script
from support.dev import Refusal, wait_until
from support.programs import ROOT

NO_GAME = -32002


def state_becomes(dev, state):
    return dev.wait_for_status(lambda status: status["game"] == state)


def refusal_of(dev, method):
    with pytest.raises(Refusal) as refused:
        dev.call(method)
    return refused.value


def processes_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if (process / "cwd").readlink() == folder:
                found.append(int(process.name))
    return found


def pause_after_frames(dev, count):
    """Returns the frame and the hash."""
    dev.wait(lambda: dev.call("status")["frame"] >= count)
    return dev.call("time.pause")["frame"], dev.call("world.hash")


def test_recording_of_a_crash_opens_from_the_page_and_from_the_command_line(dev, start_dev):
    frame, world = pause_after_frames(dev, 5)
    os.kill(dev.game_pid, signal.SIGSEGV)
    status = state_becomes(dev, "crashed")
    assert "SIGSEGV" in status["detail"]
    refusal = refusal_of(dev, "status")
    assert (refusal.code, str(refusal)) == (NO_GAME, status["detail"])
    dev.wait(lambda: f"weft dev --open {os.path.relpath(status['recording'], dev.shell.root)}" in dev.output)

    dev.call("dev.restart")
    dev.running(2).call("dev.open")
    opened = dev.running(3).call("status")
    assert (opened["paused"], opened["frame"], dev.call("world.hash")) == (True, frame, world)
    assert dev.call("time.seek", position=2)["frame"] == 2
    dev.stop()

    again = start_dev(dev.shell, "--open", status["recording"]).running()
    assert (again.call("status")["paused"], again.call("world.hash")) == (True, world)


def test_crash_is_carried_on_from_the_recording_that_the_page_has_started(dev):
    dev.call("time.record", path="mine.rec")
    dev.call("value.set", path="Physics.gravity", value=0.5)
    pause_after_frames(dev, dev.call("status")["frame"] + 1)
    os.kill(dev.game_pid, signal.SIGKILL)
    assert Path(state_becomes(dev, "crashed")["recording"]).name == "mine.rec"
    dev.call("dev.restart", carry=True)
    assert dev.running(2).value("Physics.gravity") == "0.5"


def test_restart_starts_afresh_or_carries_the_world(dev):
    dev.call("value.set", path="Physics.gravity", value=3)
    _, world = pause_after_frames(dev, 2)
    dev.call("dev.restart", carry=True)
    assert dev.running(2).call("world.hash") == world
    dev.call("dev.restart")
    assert dev.running(3).value("Physics.gravity") == "10"

    for run in range(4, 9):
        dev.call("dev.restart")
        dev.running(run)
    assert len(list(dev.shell.root.glob("build/recordings/*.rec"))) == 5
    assert set(processes_in(dev.shell.root)) == {dev.process.pid, dev.game_pid}


def test_stopped_game_is_reported_and_picked_up_again(dev_project, start_dev):
    dev = start_dev(dev_project, timeout=0.3).running()
    os.kill(dev.game_pid, signal.SIGSTOP)
    assert refusal_of(dev, "time.pause").code == NO_GAME
    assert "debugger" in state_becomes(dev, "unresponsive")["detail"]
    assert "debugger" in str(refusal_of(dev, "status"))

    dev_project.edit("systems/move.c", "+=", "-=")
    dev.wait(lambda: "the new code waits for the game to answer" in dev.output)
    os.kill(dev.game_pid, signal.SIGCONT)
    dev.swapped()
    assert state_becomes(dev, "running")["run"] == 1

    os.kill(dev.game_pid, signal.SIGSTOP)
    state_becomes(dev, "unresponsive")
    dev.call("dev.restart")
    assert set(processes_in(dev.running(2).shell.root)) == {dev.process.pid, dev.game_pid}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
def test_signal_leaves_no_process_and_no_stray_file(dev_project, start_dev, tmp_path, number):
    script(dev_project.root / "play", "trap '' TERM\nsleep 1000 &\nbuild/dev/game")
    script(dev_project.root / "slow", "make --silent\nif [ -e hang ]; then touch hanging; sleep 1000; fi")
    dev_project.env["TMPDIR"] = str(tmp_path / "t")
    (tmp_path / "t").mkdir()
    dev = start_dev(dev_project, "--build", "./slow", "--", "./play").running()
    dev_project.edit("systems/move.c", "+=", "-=")
    dev.swapped()
    dev_project.write("hang", "")
    dev_project.edit("systems/move.c", "-=", "+=")
    dev.wait((dev_project.root / "hanging").exists)

    assert dev.stop(number) == 0
    wait_until(lambda: not processes_in(dev_project.root))
    assert [*(tmp_path / "t").iterdir(), *dev_project.root.glob("build/dev/.*")] == []


def test_game_does_not_outlive_a_weft_dev_that_is_killed(dev_project, start_dev, tmp_path):
    dev_project.env["TMPDIR"] = str(tmp_path)
    start_dev(dev_project).running().stop(signal.SIGKILL)
    wait_until(lambda: not processes_in(dev_project.root))


def test_command_may_be_make_run(dev_project, start_dev):
    dev = start_dev(dev_project, "--no-record", "--paused", "--", "make", "run").running()
    status = dev.call("status")
    assert (status["paused"], status["frame"], status["timeline"]) == (True, 0, None)
    dev_project.edit("systems/move.c", "+=", "-=")
    dev.swapped()
    assert dev.call("dev.status")["run"] == 1
    assert "no run has been recorded" in str(refusal_of(dev, "dev.open"))


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["./missing"], "cannot start './missing': no such file or directory"),
        (["true"], "the game exited without connecting; it must be built with -DWEFT_INSPECTOR"),
        (["sh", "-c", "exit 3"], "the game exited with status 3"),
    ],
)
def test_command_that_is_no_game_is_explained(dev_project, start_dev, command, cause):
    dev = start_dev(dev_project, "--build", "", "--", *command)
    assert state_becomes(dev, "exited")["detail"].startswith(cause)
    dev.wait(lambda: cause in dev.output)


def test_port_that_is_taken_is_named(dev):
    result = dev.shell.call_weft("dev", "--port", str(dev.port), ok=False)
    assert result.returncode == 1
    assert result.stderr.startswith(f"127.0.0.1:{dev.port}: error: address already in use\n")


@pytest.mark.parametrize(
    ("files", "arguments", "message"),
    [
        ([], [], "this folder has neither schema/ nor schema.yaml"),
        (["schema.yaml"], [], "this folder has neither a Makefile nor a host such as main.c"),
        (["schema.yaml", "Makefile"], [], "Makefile: error: this ignores WEFT_DEV"),
        (["schema.yaml", "CMakeLists.txt"], [], "a project that is built with CMake must give --build"),
        (["main.c"], ["--schema", "rules"], "rules: error: no such file or directory"),
        (["schema.yaml", "main.c"], ["--watch", "main.c"], "main.c: error: this is not a folder"),
        (["schema.yaml", "main.c"], ["--recordings", "main.c/runs"], "main.c: error: this is not a folder"),
        (["schema.yaml", "main.c"], ["--build", ""], "with an empty --build, give the command"),
        (["schema.yaml", "main.c"], ["--build", "'make"], "no closing quotation"),
        (["schema.yaml", "main.c"], ["--port", "70000"], "'70000' is not a number from 0 to 65535"),
        (["schema.yaml", "main.c"], ["--timeout", "0"], "'0' is not a number of seconds above zero"),
        (["schema.yaml", "main.c"], ["--open"], "build/recordings: error: no run has been recorded here"),
        (["schema.yaml", "main.c"], ["--open", "a.rec"], "a.rec: error: there is no such recording"),
    ],
)
def test_wrong_call_names_its_cause_and_writes_nothing(project, files, arguments, message):
    for name in files:
        project.write(name, "")
    assert message in project.call_weft("dev", *arguments, ok=False).stderr
    assert sorted(path.name for path in project.root.iterdir()) == sorted(files)


def test_only_dev_needs_the_extra(dev_project):
    without = "import sys; sys.modules.update(aiohttp=None, watchdog=None); import weft.__main__"
    dev_project.env["PYTHONPATH"] = str(ROOT / "codegen")
    dev_project(sys.executable, "-c", without, "check", "schema")
    result = dev_project(sys.executable, "-c", without, "dev", ok=False)
    assert result.returncode == 1
    assert result.stderr.startswith("weft dev: error: this needs aiohttp and watchdog, which Python cannot find\n")


def test_release_build_holds_none_of_the_inspector(dev_project):
    dev_project("make", "CFLAGS=-O1", "build/main.o")
    assert "inspector" not in dev_project("nm", "build/main.o").stdout
    commands = dev_project("make", "--dry-run").stdout
    assert not any(word in commands for word in ("inspector", "INSPECTOR", "record", "jansson", "-fPIC", ".so"))


def test_make_dev_opens_an_example(shell, start_dev):
    settings = ("NAME=composed", f"BUILD={shell.programs.parent / 'build'}", "OPTIONS=--paused --timeout=60")
    dev = start_dev(shell, command=["make", "-C", str(ROOT), "dev", *settings]).running()
    assert dev.call("status")["project"] == "village"
    dev.call("time.step", count=3)
    dev.wait(lambda: dev.call("status")["frame"] == 3)
    assert dev.call("code.files")["library"].endswith("/dev/examples/composed/libbodies.so")
    dev.call("game.exit")
    assert state_becomes(dev, "exited")["detail"] == "the game exited with status 0"


def test_copy_of_the_colony_is_swapped_and_restarted(shell, start_dev, built_dev_project):
    shell.call_weft("init", ".", "--example", "colony")
    shutil.rmtree(shell.root / "generated")
    for compiled_runtime in ("generated", "build/dev/generated"):
        shutil.copytree(built_dev_project.root / compiled_runtime, shell.root / compiled_runtime)
    shell.env["SDL_VIDEODRIVER"] = "dummy"
    dev = start_dev(shell, "--", "--threads", "2").running()
    dev.call("event.send", event="Pressed", value={"button": "new_game"})
    dev.wait(lambda: dev.value("Chronicle.steps") > 2)

    shell.edit("systems/keep_chronicle.c", "ctx) {\n", "ctx) {\n    ctx->res.chronicle->raids = 77;\n")
    dev.wait(lambda: dev.value("Chronicle.raids") == 77)
    assert dev.call("dev.status")["run"] == 1

    before = dev.call("time.pause")
    shell.write("schema/weather.yaml", "resources: {Weather: {fields: {rain: u8 = 5}}}")
    after = dev.running(2).call("status")
    assert [after[key] for key in ("paused", "frame", "entities")] == [True, before["frame"], before["entities"]]
    assert (dev.value("Weather.rain"), dev.value("Chronicle.raids")) == (5, 77)
