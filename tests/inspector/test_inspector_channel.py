"""The socket and the envelope: whatever the client does, the game neither stalls nor stops."""

import os
import socket
from pathlib import Path

import pytest

from inspector.inspected import request
from support.programs import C_FLAGS, run, runtime_object

MIB = 1 << 20


def test_lines_that_are_not_requests(paused):
    for line, code, answered in [
        (b"{", -32700, None),
        (b"\xff\0", -32700, None),
        (b"[" * 5000, -32700, None),
        (b'{"id": 1, "id": 2}', -32700, None),
        (b"[" + request("status") + b"]", -32600, None),
        (b"7", -32600, None),
        (b'{"id": 4, "method": "status"}', -32600, 4),
        (b'{"jsonrpc": "2.0", "id": [], "method": "status"}', -32600, None),
        (b'{"jsonrpc": "2.0", "id": "a", "method": "%n"}', -32601, "a"),
        (b'{"jsonrpc": "2.0", "id": 5, "method": "status", "params": []}', -32602, 5),
    ]:
        reply = paused.exchange(line)
        assert (reply["error"]["code"], reply["id"]) == (code, answered), line


def test_a_refusal_has_the_worlds_status(paused):
    assert paused.exchange(request("entity.get", entity="9v1"))["error"]["data"] == {"status": "stale entity"}


def test_blank_lines_and_notifications_get_no_reply(paused):
    paused.socket.sendall(b'\n \r\n{"jsonrpc": "2.0", "method": "entity.spawn"}\r\n{"jsonrpc": "2.0", "method": "x"}\n')
    assert paused("status")["entities"] == 1


def test_a_huge_request_is_refused_before_it_ends(paused):
    assert "result" in paused.exchange(request("status").ljust(MIB))
    assert paused.exchange(request("status").ljust(MIB + 1))["error"]["code"] == -32600
    paused.socket.sendall(b"x" * (MIB + 1))
    assert paused.reply() == {
        **{"jsonrpc": "2.0", "id": None},
        "error": {"code": -32600, "message": "a request may have at most 1048576 bytes"},
    }
    paused.socket.sendall(b"x" * (20 * MIB) + b"\n")
    assert paused("status")["paused"]


def test_a_huge_reply_becomes_an_error(paused):
    entity = paused.spawn(name="\1" * 150_000)
    for _ in range(19):
        paused.spawn(clone=entity)
    code, message = paused.error("entities.list")
    assert (code, "would pass 16 MiB" in message) == (-32000, True)
    assert len(paused.list(limit=1)) == 1


def wait_until_it_grows(recording):
    """Shows that the game runs, without asking it."""
    run("sh", "-c", f'until [ "$(wc -c <"$0")" -gt {recording.stat().st_size + 200} ]; do sleep 0.01; done', recording)


def test_the_game_runs_while_a_request_is_half_sent(paused, folder):
    paused("time.resume")
    paused.socket.sendall(request("status")[:20])
    wait_until_it_grows(folder / "run.rec")
    assert paused.exchange(request("status")[20:])["result"]["frame"] > 2


def test_the_game_runs_while_replies_are_not_read(paused, folder):
    paused.spawn(name="x" * 900_000)
    paused("time.resume")
    paused.socket.sendall((request("entities.list") + b"\n") * 22)
    wait_until_it_grows(folder / "run.rec")
    assert [paused.reply()["result"]["total"] for _ in range(22)] == [1] * 22


@pytest.mark.parametrize("where", ["present", "past", "inside", "inside the past"])
def test_when_the_client_goes_the_game_plays_on_from_the_present(paused, folder, where):
    raider = paused.spawn("Raider")
    paused.step(5)
    paused.set(raider, "Health.points", 77)
    if "past" in where:
        paused("time.seek", position=2)
    if "inside" in where:
        paused.step(unit="system")
    paused("why.watch", entity=raider, path="Position.x", pause=True)
    paused.socket.sendall(request("schema.get") + b"\n" + request("entity.destroy", entity=raider))
    paused.hang_up()
    paused.accept()
    assert not paused.wait_for(lambda status: status["frame"] > 8)["paused"]
    assert (paused.get(raider, "Health.points"), paused("why.list")) == (77, {"watches": []})


def test_a_client_that_closes_its_own_half_gets_its_answers(paused):
    paused.socket.sendall((request("status") + b"\n") * 3)
    paused.socket.shutdown(socket.SHUT_WR)
    assert len(paused.lines.readlines()) == 3
    paused.hang_up()


def test_exit_from_the_past_leaves_in_the_present(paused):
    paused.step(5)
    paused("time.seek", position=2)
    assert paused.exit().startswith("frame 5,")


def refusal(built, path):
    return run(built.root / "a.out", env={"WEFT_INSPECTOR_SOCKET": str(path)}).stdout


def test_without_a_socket_nothing_is_attached(built):
    assert refusal(built, "") == "not attached: \n"


@pytest.mark.parametrize("mode", [0o750, 0o701, 0o1777])
def test_a_folder_that_others_can_reach_is_refused(built, folder, mode):
    folder.chmod(mode)
    assert "its folder is open to other users" in refusal(built, folder / "socket")


def test_other_unsafe_places_are_refused(built, folder):
    (folder / "link").symlink_to(folder)
    assert "its folder is a link or a file" in refusal(built, folder / "link/socket")
    assert "its folder does not exist" in refusal(built, folder / "none/socket")
    assert "too long for a socket" in refusal(built, folder / ("x" * 200))


def test_a_folder_of_another_user_is_refused(built, folder, tmp_path):
    """Only root can give a folder away, so the game is told that it is somebody else."""
    (tmp_path / "other.c").write_text(f"unsigned geteuid(void) {{ return {os.geteuid() + 1}; }}\n")
    run("cc", "-shared", "-fPIC", "other.c", "-o", "other.so", cwd=tmp_path)
    settings = {"WEFT_INSPECTOR_SOCKET": str(folder / "socket"), "LD_PRELOAD": str(tmp_path / "other.so")}
    said = run(built.root / "a.out", env={**settings, "ASAN_OPTIONS": "verify_asan_link_order=0"}).stdout
    assert "its folder belongs to another user" in said


def test_a_folder_that_is_opened_up_later_gets_no_connection(paused, folder):
    folder.chmod(0o777)
    paused.hang_up()
    paused.listener.settimeout(0.6)
    with pytest.raises(socket.timeout):
        paused.accept()
    folder.chmod(0o700)
    paused.listener.settimeout(None)
    paused.accept()
    assert paused("status")["frame"] > 0


def test_a_release_build_holds_none_of_it(built):
    flags = os.environ.get("INSPECTOR_CFLAGS", "").split()
    inputs = [Path(__file__).with_name("host.c"), *built.root.glob("*.o"), runtime_object(*flags)]
    run("cc", *C_FLAGS, *flags, "-O1", "-Igen", *inputs, "-pthread", "-lm", "-o", "release", cwd=built.root)
    for word in (b"weft_inspector", b"WEFT_INSPECTOR_SOCKET", b"jsonrpc", b"weft_record_start", b"libjansson"):
        assert word in (built.root / "a.out").read_bytes()
        assert word not in (built.root / "release").read_bytes()
