"""Runs `weft dev` on a real project, and talks to it as the page does."""

from __future__ import annotations

import http.client
import json
import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from support.builds import Shell
from support.programs import ROOT, WEFT, environment

T = TypeVar("T")

# Long enough for a machine that is busy with other tests.
LIMIT_SECONDS = 300


class Refusal(Exception):
    """A reply that holds an error."""

    def __init__(self, error: dict[str, Any]) -> None:
        super().__init__(error["message"])
        self.code = error["code"]


def wait_until(condition: Callable[[], T | None]) -> T:
    """Returns the condition's first true result. The longer that takes, the less often it asks."""
    began = time.monotonic()
    while not (result := condition()):
        waited = time.monotonic() - began
        assert waited < LIMIT_SECONDS, "the wait was in vain"
        time.sleep(min(0.02 + waited / 4, 0.25))
    return result


def build_for_dev(top: Path, overlay: Path | None = None) -> Shell:
    """Makes a project with `weft init`, copies the files of `overlay` over it, and builds it as `weft dev` would."""
    shell = Shell(top / "my game", top / "bin")
    shell.root.mkdir()
    shell.provide_weft()
    shell.call_weft("init", ".")
    if overlay:
        shutil.copytree(overlay, shell.root, dirs_exist_ok=True, copy_function=shutil.copyfile)
    shell("make", "WEFT_DEV=1")
    return shell


def copy_of_project(built: Shell, top: Path) -> Shell:
    """The copy keeps the times of its files, and so is built too."""
    return Shell(shutil.copytree(built.root, top / built.root.name), built.programs)


class Dev:
    """A running `weft dev`. `address` is what it printed for a browser, and `output` all that it has printed.

    A game counts as unresponsive only after `timeout` seconds, which is long so that a busy machine fails no test.
    """

    def __init__(self, shell: Shell, *arguments: str, timeout: float = 60, command: Sequence[str] = ()) -> None:
        self.shell = shell
        self._log = tempfile.NamedTemporaryFile(prefix="weft-dev-log-")  # noqa: SIM115
        self.process = subprocess.Popen(
            command or [*WEFT, "dev", f"--timeout={timeout}", *arguments],
            cwd=shell.root,
            env=environment(shell.env if command else shell.env | {"PYTHONPATH": str(ROOT / "codegen")}),
            stdin=subprocess.DEVNULL,
            stdout=self._log,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )

    def __enter__(self) -> Dev:
        try:
            found = self.wait(lambda: re.search(r"http://127\.0\.0\.1:(\d+)/\?token=(\S+)\n", self.output))
        except BaseException:
            self.stop()
            raise
        self.address, self.port, self.token = found[0].strip(), int(found[1]), found[2]
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        with self._log:
            assert "Traceback" not in self.output, self.output

    def stop(self, number: int = signal.SIGINT) -> int:
        """Signals its process group, as a terminal does."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, number)
        return self.process.wait(LIMIT_SECONDS)

    @property
    def output(self) -> str:
        return Path(self._log.name).read_text(errors="replace")

    @property
    def game_pid(self) -> int:
        return int(re.findall(r"running as process (\d+)", self.output)[-1])

    def request(
        self, method: str, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> tuple[http.client.HTTPResponse, bytes]:
        """Sends the token unless other headers are given."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=LIMIT_SECONDS)
        try:
            sent = {"Authorization": f"Bearer {self.token}"} if headers is None else headers
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            return response, response.read()
        finally:
            connection.close()

    def call(self, method: str, **params: object) -> Any:
        """Returns the result, or raises `Refusal`."""
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
        reply = json.loads(self.request("POST", "/rpc", body)[1])
        if "error" in reply:
            raise Refusal(reply["error"])
        return reply["result"]

    def wait(self, condition: Callable[[], T | None]) -> T:
        """Returns the condition's first true result."""

        def unless_ended() -> T | None:
            assert self.process.poll() is None, "weft dev has ended"
            return condition()

        try:
            return wait_until(unless_ended)
        except AssertionError as error:
            raise AssertionError(f"{error}\n{self.output}") from None

    def wait_for_status(self, condition: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        """Returns the first result of `dev.status` that meets the condition."""
        return self.wait(lambda: condition(status := self.call("dev.status")) and status)

    def running(self, run: int = 1) -> Dev:
        """Waits until that run or a later one answers, and no build is under way."""

        def is_settled(status: dict[str, Any]) -> bool:
            if status["run"] == 0:
                assert status["game"] == "starting" and status["build"]["state"] != "failed", status
            return status["game"] == "running" and status["run"] >= run and status["build"]["state"] == "idle"

        self.wait_for_status(is_settled)
        return self

    def swapped(self, count: int = 1) -> None:
        """Waits until the bodies have been swapped so often, and no build is under way."""
        self.wait_for_status(lambda status: status["build"]["swaps"] >= count and status["build"]["state"] == "idle")

    def failed_build(self) -> str:
        """Waits until a build has failed, and returns its output."""
        return self.wait_for_status(lambda status: status["build"]["state"] == "failed")["build"]["output"]

    def value(self, path: str, entity: str | None = None) -> Any:
        return self.call("value.get", path=path, **({"entity": entity} if entity else {}))["value"]


DevStarter = Callable[..., Dev]
