"""A game in a process of its own, and a client that talks to it as `weft dev` does."""

import json
import os
import socket
import subprocess
import time

PATIENCE = 120


class RefusedError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]
        self.status = error.get("data", {}).get("status")


class Game:
    def __init__(self, program, folder, *arguments, **settings):
        self.folder = folder
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.settimeout(PATIENCE)
        self.listener.bind(str(folder / "socket"))
        self.listener.listen()
        environment = {f"WEFT_INSPECTOR_{name.upper()}": str(value) for name, value in settings.items()}
        environment["WEFT_INSPECTOR_SOCKET"] = str(folder / "socket")
        self.process = subprocess.Popen(
            [program, *arguments], env=os.environ | environment, stdout=subprocess.PIPE, text=True
        )
        self.accept()

    def accept(self):
        self.socket = self.listener.accept()[0]
        self.socket.settimeout(PATIENCE)
        self.lines = self.socket.makefile("rb")

    def hang_up(self):
        self.lines.close()
        self.socket.close()

    def close(self):
        self.hang_up()
        self.listener.close()
        (self.folder / "socket").unlink()
        self.process.kill()
        self.process.communicate()

    def exit(self):
        """Returns what the game printed. It fails if the world is not sound."""
        self("game.exit")
        printed = self.process.communicate(timeout=PATIENCE)[0]
        assert self.process.returncode == 0
        return printed

    def reply(self):
        return json.loads(self.lines.readline())

    def exchange(self, line):
        self.socket.sendall(line + b"\n")
        return self.reply()

    def __call__(self, method, **params):
        params = {name.removesuffix("_"): value for name, value in params.items()}
        reply = self.exchange(request(method, **params))
        assert (reply["jsonrpc"], reply["id"]) == ("2.0", 1)
        if "error" in reply:
            raise RefusedError(reply["error"])
        return reply["result"]

    def error(self, method, **params):
        """The code and the message with which a request fails."""
        try:
            result = self(method, **params)
        except RefusedError as refusal:
            return refusal.code, str(refusal)
        raise AssertionError(f"{method} gave {result}")

    def wait_for(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds(status := self("status")):
            assert time.monotonic() < deadline, status
            time.sleep(0.001)
        return status

    def step(self, count=1, unit="frame"):
        self("time.step", count=count, unit=unit)
        return self.wait_for(lambda status: status["paused"])

    def trace(self, **params):
        self("why.trace", **params)
        return self.wait_for(lambda status: not status["tracing"])

    def spawn(self, prefab=None, components=None, **params):
        entity = self("entity.spawn", prefab=prefab, **params)["entity"]
        for component, value in (components or {}).items():
            self("component.add", entity=entity, component=component, value=value)
        return entity

    def get(self, entity, path):
        return self("value.get", entity=entity, path=path)["value"]

    def set(self, entity, path, value):
        return self("value.set", entity=entity, path=path, value=value)["value"]

    def list(self, **params):
        return [row["entity"] for row in self("entities.list", **params)["rows"]]

    def hash(self):
        return self("world.hash")["hash"]

    def chore(self, chore, entity=None):
        """Has the host do something, and steps over the frame that follows."""
        self.set(None, "Host", {"chore": chore, "entity": entity})
        self.step()


def request(method, /, **params):
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).encode()
