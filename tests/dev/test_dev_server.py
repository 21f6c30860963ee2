"""Who may use the server of `weft dev`, and what it does with each kind of request."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from support.dev import Dev, Refusal, copy_of_project
from support.programs import ROOT

STATUS = b'{"jsonrpc": "2.0", "id": 1, "method": "status"}'
SET_GRAVITY = b'{"jsonrpc": "2.0", "id": 1, "method": "value.set", "params": {"path": "Physics.gravity", "value": 3}}'


@pytest.fixture(scope="module")
def dev(built_dev_project, tmp_path_factory):
    with Dev(copy_of_project(built_dev_project, tmp_path_factory.mktemp("served"))) as started:
        yield started.running()


def post(dev, body):
    return json.loads(dev.request("POST", "/rpc", body)[1])


def assert_game_runs_on(dev):
    frame = dev.call("status")["frame"]
    dev.wait(lambda: dev.call("status")["frame"] > frame)


def test_address_sets_a_cookie_that_admits_the_browser(dev):
    response, _ = dev.request("GET", f"/?token={dev.token}", headers={})
    assert (response.status, response.getheader("Location")) == (303, "/")
    cookie, *attributes = response.getheader("Set-Cookie").split("; ")
    assert cookie == f"weft_dev_{dev.port}={dev.token}"
    assert {"HttpOnly", "SameSite=Strict"} <= set(attributes)

    as_the_page = {"Cookie": cookie, "Origin": f"http://127.0.0.1:{dev.port}"}
    assert json.loads(dev.request("POST", "/rpc", STATUS, as_the_page)[1])["result"]["project"] == "game"


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Authorization": "Bearer wrong"},
        {"Authorization": "Bearer caf\xe9"},
        {"Authorization": "Basic {token}"},
        {"Cookie": "weft_dev_{port}=wrong"},
        {"Cookie": "weft_dev_1={token}"},
        {"Cookie": "weft_dev_{port}={token}", "Origin": "http://other.example"},
        {"Cookie": "weft_dev_{port}={token}", "Origin": "http://127.0.0.1:1"},
        {"Cookie": "weft_dev_{port}={token}", "Origin": "null"},
        {"Authorization": "Bearer {token}", "Host": "other.example:{port}"},
        {"Authorization": "Bearer {token}", "Host": "127.0.0.1"},
    ],
    ids=str,
)
def test_other_sites_and_users_are_refused(dev, headers):
    filled = {name: value.format(token=dev.token, port=dev.port) for name, value in headers.items()}
    assert dev.request("POST", "/rpc", SET_GRAVITY, filled)[0].status == 403
    assert dev.request("GET", "/", headers=filled)[0].status == 403
    assert dev.value("Physics.gravity") == "10"


def test_token_in_an_address_serves_only_to_get_the_cookie(dev):
    assert dev.request("POST", f"/rpc?token={dev.token}", STATUS, {})[0].status == 403
    response, text = dev.request("GET", "/?token=stale", headers={})
    assert (response.status, response.getheader("Set-Cookie")) == (403, None)
    assert b"Open the address that `weft dev` printed" in text


def test_server_listens_on_loopback_and_the_games_socket_is_private(dev):
    sockets = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    listening = [row[1] for row in sockets if row[3] == "0A" and row[1].endswith(f":{dev.port:04X}")]
    assert listening == [f"0100007F:{dev.port:04X}"]

    variables = Path(f"/proc/{dev.game_pid}/environ").read_text().split("\0")
    (path,) = (
        Path(variable.partition("=")[2]) for variable in variables if variable.startswith("WEFT_INSPECTOR_SOCKET=")
    )
    assert path.parent.stat().st_mode & 0o777 == 0o700


@pytest.mark.parametrize(("name", "kind"), [("index.html", "text/html"), ("rpc.js", "text/javascript")])
def test_page_is_served_under_a_strict_policy(dev, name, kind):
    response, body = dev.request("GET", f"/{name}")
    assert body == (ROOT / "codegen/weft/dev/page" / name).read_bytes()
    assert response.getheader("Content-Type").startswith(kind)
    policy = response.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy


@pytest.mark.parametrize("path", ["/missing.js", "/../server.py", "/..%2Fserver.py", "/%00"])
def test_nothing_but_the_page_is_served(dev, path):
    assert dev.request("GET", path)[0].status == 404


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"", -32700),
        (b"\xff", -32700),
        (b"[" * 100_000, -32700),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "status", "params": {"x": NaN}}', -32700),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "status", "params": {"x": 1e999}}', -32700),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "status", "params": {"x": "\\ud800"}}', -32700),
        (b"[" + STATUS + b"]", -32600),
        (b'{"id": 1, "method": "status"}', -32600),
        (b'{"jsonrpc": "2.0", "id": [], "method": "status"}', -32600),
        (STATUS + b" " * (1 << 20), -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "dev.nothing"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "nothing\\n"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "dev.restart", "params": {"carry": 1}}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "dev.restart", "params": {"cary": true}}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "dev.status", "params": []}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "dev.open", "params": {"path": "missing.rec"}}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "dev.open", "params": {"path": "\\u0000"}}', -32602),
    ],
    ids=lambda value: repr(value)[-40:],
)
def test_bad_request_gets_its_error_and_changes_nothing(dev, body, code):
    assert post(dev, body)["error"]["code"] == code
    assert dev.call("dev.status")["run"] == 1
    assert_game_runs_on(dev)


def test_huge_request_is_refused_unread_and_a_half_sent_one_holds_up_nothing(dev):
    head = f"POST /rpc HTTP/1.1\r\nHost: 127.0.0.1:{dev.port}\r\nAuthorization: Bearer {dev.token}\r\nContent-Length: "
    with socket.create_connection(("127.0.0.1", dev.port)) as huge:
        huge.sendall(f"{head}{1 << 40}\r\n\r\n".encode())
        assert any(b"at most 1048576 bytes" in part for part in iter(lambda: huge.recv(4096), b""))
    with socket.create_connection(("127.0.0.1", dev.port)) as half:
        half.sendall(f"{head}{len(SET_GRAVITY)}\r\n\r\n".encode() + SET_GRAVITY[:-1])
        assert_game_runs_on(dev)
    assert_game_runs_on(dev)
    assert dev.value("Physics.gravity") == "10"


def test_clients_that_use_the_same_ids_each_get_their_own_replies(dev):
    def ask(number):
        return post(dev, json.dumps({"jsonrpc": "2.0", "id": "mine", "method": f"method{number}"}).encode())

    with ThreadPoolExecutor(8) as tabs:
        for number, reply in enumerate(tabs.map(ask, range(64))):
            assert reply["id"] == "mine"
            assert f"'method{number}'" in reply["error"]["message"]


def test_request_without_an_id_is_carried_out_and_gets_no_reply(dev):
    response, body = dev.request("POST", "/rpc", b'{"jsonrpc": "2.0", "method": "time.pause"}')
    assert (response.status, body) == (204, b"")
    assert dev.call("status")["paused"]
    dev.call("time.resume")


def test_games_refusal_is_passed_on(dev):
    with pytest.raises(Refusal, match="Physics"):
        dev.value("Physics.levity")


def test_notes_hold_the_docs_and_the_plan(dev):
    notes = dev.call("schema.notes")
    assert notes["docs"] == {"game.Position": "Metres; y is up.", "game.Velocity": "Metres a second."}
    assert notes["plan"] == json.loads(dev.shell.call_weft("plan", "schema", "--format", "json").stdout)
