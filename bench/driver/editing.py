"""Times live editing, as a user meets it: `weft dev` with its defaults, on a copy of the colony."""

import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from http.client import HTTPConnection
from os import environ
from pathlib import Path
from typing import Any

Status = dict[str, Any]

# The file, and a pattern after which a text goes. Its number is new each time, so no compiler's cache can help.
EDITS = {
    "body": ("systems/fight.c", r"row\) {\n", "    if (ctx->time.frame == {}U) {{\n        return;\n    }}\n"),
    "schema": ("schema/war.yaml", r"\n  Health:\n(?:.*\n)*?    fields:\n", "      added: u64 = {}\n"),
}


def seconds_to_apply(folder: Path, kind: str) -> float:
    """From writing the file until the game answers with the new code in it. Build files stay in `folder`."""
    shutil.copytree("examples/colony", folder, dirs_exist_ok=True)
    name, pattern, text = EDITS[kind]
    source = folder / name
    original = source.read_text()
    edited, count = re.subn(pattern, lambda found: found[0] + text.format(time.time_ns()), original, count=1)
    assert count, f"{name} no longer has the text that the benchmark edits"
    source.touch()

    command = [sys.executable, "-m", "weft", "dev", "--", "--headless", "4000000000"]
    environment = environ | {"PYTHONPATH": str(Path("codegen").resolve()), "MAKEFLAGS": ""}
    with subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as dev:
        try:
            assert dev.stdout
            address = re.search(r"//(.*)/\?token=(.*)", dev.stdout.readline())
            assert address, "weft dev printed no address"
            connection = HTTPConnection(address[1])
            _wait(connection, address[2], lambda status: status["run"] == 1)
            began = time.perf_counter()
            source.write_text(edited)
            wanted = (1, 1) if kind == "body" else (2, 0)
            _wait(connection, address[2], lambda status: (status["run"], status["build"]["swaps"]) == wanted)
            return time.perf_counter() - began
        finally:
            dev.terminate()
            dev.communicate()


def _wait(connection: HTTPConnection, token: str, condition: Callable[[Status], bool]) -> None:
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "dev.status"})
    while True:
        connection.request("POST", "/rpc", request, {"Authorization": f"Bearer {token}"})
        status = json.load(connection.getresponse())["result"]
        assert status["build"]["state"] != "failed" and status["game"] not in ("exited", "crashed"), status
        if status["game"] == "running" and condition(status):
            return
        time.sleep(0.02)
