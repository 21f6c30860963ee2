"""The page says what has become of the game, and picks up again."""

import os
import signal

import pytest


def test_crashed_game_opens_its_recording(page, dev, ball):
    page.go(f"entities?entity={ball}")
    for frame in "123":
        page.click("Step one frame (.)")
        page.lists(".frame", frame)
    x = dev.call("value.get", entity=ball, path="Position.x")["value"]
    os.kill(dev.game_pid, signal.SIGKILL)
    page.sees("The game has crashed.", "[role=alert]")
    page.sees("SIGKILL", "[role=alert]")

    page.driver.refresh()
    page.click("Open its recording")
    page.sees("Paused", ".condition")
    page.holds("Position.x", x)
    page.lists(".banner")


def test_game_that_has_exited_is_restarted(page, dev):
    dev.call("game.exit")
    page.sees("The game has exited.")
    page.sees("Ship", ".stale")
    page.click("Restart the game")
    page.sees("Running", ".condition")
    page.lists(".stale")

    dev.stop()
    page.sees("weft dev does not answer.", "[role=alert]")


@pytest.mark.dev_options(timeout=2)
def test_game_in_a_debugger_is_waited_for(page, dev):
    os.kill(dev.game_pid, signal.SIGSTOP)
    try:
        page.sees("The game does not answer.")
    finally:
        os.kill(dev.game_pid, signal.SIGCONT)
    page.lists(".banner")
    page.click("Ship", ".line .name")
    page.holds("Name", "Ship")


def test_two_windows_follow_each_other(page, dev, ball):
    first = page.driver.current_window_handle
    page.go(f"entities?entity={ball}")
    page.holds("Position.y", "20")
    page.driver.switch_to.new_window("window")
    try:
        page.driver.get(f"{dev.address}#entities?entity={ball}")
        page.enter("Position.y", "7")
        second = page.driver.current_window_handle
        page.driver.switch_to.window(first)
        page.holds("Position.y", "7")
        page.click("Undo")
        page.driver.switch_to.window(second)
        page.holds("Position.y", "20")
    finally:
        for window in set(page.driver.window_handles) - {first}:
            page.driver.switch_to.window(window)
            page.driver.close()
        page.driver.switch_to.window(first)


def test_build_error_and_losses_of_a_new_schema_are_shown(page, dev, sample):
    page.go(f"entities?entity={sample}")
    page.enter("Sample.byte", "5")
    dev.wait(lambda: dev.call("status")["undo"])
    dev.shell.edit("schema/samples.yaml", "debt: i64", "owed: <i64>")
    page.sees("The build failed.", "[role=alert]")
    page.sees("<i64>", "[role=alert] pre")

    dev.shell.edit("schema/samples.yaml", "<i64>", "i64 = 12")
    page.sees("Sample.debt", ".losses")
    page.holds("Sample.owed", "12")
    page.holds("Sample.byte", "5")
    page.click("Dismiss", ".banner button")
    page.lists(".banner")
