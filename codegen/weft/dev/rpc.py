"""JSON-RPC 2.0, with the limits and error codes of docs/inspector-protocol.md."""

from __future__ import annotations

import json
import math
from typing import Any

Json = dict[str, Any]

MAX_REQUEST = 1 << 20
MAX_REPLY = 16 << 20

NOT_JSON = -32700
NOT_A_REQUEST = -32600
NO_SUCH_METHOD = -32601
BAD_PARAMS = -32602
REFUSED = -32000
BUSY = -32001
NO_GAME = -32002


class RpcError(Exception):
    def __init__(self, code: int, message: str, data: object = None) -> None:
        super().__init__(message)
        self.code = code
        self.data = data

    def as_json(self) -> Json:
        return {"code": self.code, "message": str(self)} | ({} if self.data is None else {"data": self.data})


class NoGame(RpcError):
    """There is no game, or it does not answer."""

    def __init__(self, cause: str) -> None:
        super().__init__(NO_GAME, cause)


def too_long() -> RpcError:
    return RpcError(NOT_A_REQUEST, f"a request may have at most {MAX_REQUEST} bytes")


def parse_request(body: bytes) -> Json:
    try:
        request = json.loads(body, parse_float=_finite, parse_constant=_finite)
    except (ValueError, RecursionError) as error:
        raise RpcError(NOT_JSON, f"the request is not JSON: {error}") from None
    if not isinstance(request, dict):
        raise RpcError(NOT_A_REQUEST, "a request is one JSON object, and batches are refused")
    if request.get("jsonrpc") != "2.0" or not isinstance(request.get("method"), str):
        raise RpcError(NOT_A_REQUEST, 'a request has "jsonrpc": "2.0" and a string as its "method"')
    if isinstance(request.get("id"), (bool, list, dict)):
        raise RpcError(NOT_A_REQUEST, 'an "id" is a string, a number or null')
    return request


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a finite number; give it as a string")
    return number


def request_line(number: int, method: str, params: object) -> bytes:
    request = {"jsonrpc": "2.0", "id": number, "method": method} | ({} if params is None else {"params": params})
    try:
        line = json.dumps(request, ensure_ascii=False, separators=(",", ":")).encode()
    except (ValueError, RecursionError) as error:
        raise RpcError(NOT_JSON, f"the request cannot be passed on: {error}") from None
    if len(line) > MAX_REQUEST:
        raise too_long()
    return line + b"\n"
