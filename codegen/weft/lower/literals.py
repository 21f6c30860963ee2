"""Spells every C literal, initializer and comment. Text from a schema is escaped, so it never becomes code."""

from __future__ import annotations

import math
import re
import struct
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Union

from weft.model import Scalar

WIDTH = 120

_ESCAPES = {ord('"'): '\\"', ord("\\"): "\\\\", ord("\n"): "\\n", ord("\t"): "\\t"}


@dataclass(frozen=True)
class Braces:
    """An initializer list or, with a cast, a compound literal."""

    entries: tuple[tuple[str, Expression], ...]  # each a designator, which may be "", and a value
    cast: str = ""
    remark: str = ""  # becomes a comment above it, when it is an entry of another


Expression = Union[str, Braces]


def members(remark: str = "", /, **values: Expression | int | None) -> Braces:
    """Spells a struct's initializer, without the members that would be zero."""
    spelt = ((key, "true" if v is True else str(v) if isinstance(v, int) else v) for key, v in values.items() if v)
    return Braces(tuple((f".{key} = ", value) for key, value in spelt if value), remark=remark)


def array(element: str, items: Iterable[Expression]) -> Braces | None:
    """Spells a constant array as a compound literal. Returns None for an empty one."""
    entries = tuple(("", item) for item in items)
    return Braces(entries, cast=f"({element}[])") if entries else None


def initializer(value: Expression, column: int = 0, indent: int = 0) -> str:
    """Spells a value on one line if that fits from `column`, and otherwise with one entry on each line."""
    if isinstance(value, str):
        return value
    flat = _flat(value, WIDTH - column - 1)
    if flat is not None:
        return flat
    margin = " " * (indent + 4)
    if all(isinstance(entry, str) and not key for key, entry in value.entries) and len(value.entries) > 16:
        return f"{value.cast}{{\n{_fill([str(entry) for _, entry in value.entries], margin)}{' ' * indent}}}"
    lines = []
    for key, entry in value.entries:
        if isinstance(entry, Braces) and entry.remark:
            lines.append(comment(entry.remark, len(margin)))
        lines.append(f"{margin}{key}{initializer(entry, len(margin) + len(key), indent + 4)},")
    return "\n".join((value.cast + "{", *lines, " " * indent + "}"))


def _flat(value: Expression, width: int) -> str | None:
    if isinstance(value, str):
        return value if len(value) <= width else None
    parts = []
    width -= len(value.cast)
    for key, entry in value.entries:
        text = None if isinstance(entry, Braces) and entry.remark else _flat(entry, width - len(key) - 2)
        if text is None:
            return None
        parts.append(key + text)
        width -= len(parts[-1]) + 2
    return f"{value.cast}{{{', '.join(parts) or '0'}}}"


def _fill(items: list[str], margin: str) -> str:
    lines = [margin + items[0] + ","]
    for item in items[1:]:
        if len(lines[-1]) + len(item) + 2 > WIDTH:
            lines.append(margin + item + ",")
        else:
            lines[-1] += f" {item},"
    return "\n".join(lines) + "\n"


def number(scalar: Scalar, value: float) -> str:
    """Spells the exact value. An infinity needs <math.h>."""
    if scalar.kind == "bool":
        return "true" if value else "false"
    if scalar.kind == "float":
        return _real(value, single=scalar.size == 4)
    if scalar.kind == "unsigned":
        return f"UINT64_C({value})" if scalar.size == 8 else f"{value}U" if scalar.size == 4 else str(value)
    if scalar.size >= 4 and value == -(1 << 8 * scalar.size - 1):
        return f"INT{8 * scalar.size}_MIN"
    if scalar.size == 8:
        return f"-INT64_C({-value})" if value < 0 else f"INT64_C({value})"
    return str(value)


def _real(value: float, single: bool) -> str:
    if math.isinf(value):
        return ("-" if value < 0 else "") + ("HUGE_VALF" if single else "HUGE_VAL")
    if not single:
        return repr(float(value))
    # The fewest digits that give the same f32. Nine always do.
    shorter = (float(f"{value:.{digits}g}") for digits in range(1, 10))
    return repr(next(candidate for candidate in shorter if _rounds_to(candidate, value))) + "F"


def _rounds_to(candidate: float, single: float) -> bool:
    try:
        return all(
            struct.unpack("<f", struct.pack("<f", near))[0] == single
            for near in (math.nextafter(candidate, -math.inf), math.nextafter(candidate, math.inf))
        )
    except OverflowError:
        return False


def int64(value: int) -> str:
    """Spells any integer of up to 64 bits as an `int64_t` with the same bits."""
    signed = value - (1 << 64) if value >= 1 << 63 else int(value)
    return str(signed) if abs(signed) < 1 << 31 else number(Scalar("i64", "signed", 8), signed)


def string(text: str) -> str:
    """Spells UTF-8 text with ASCII escapes, so that no compiler's character set can change it."""
    data = text.encode()
    body = "".join(_ESCAPES.get(byte) or (chr(byte) if 32 <= byte < 127 else f"\\{byte:03o}") for byte in data)
    return '"' + re.sub(r"(?<=\?)\?", r"\\?", body) + '"'


def comment(text: str, indent: int = 0) -> str:
    """Spells a block comment without its last newline. Returns "" for no text."""
    lines: list[str] = []
    for line in text.strip().splitlines():
        line = "".join(c if c.isprintable() else " " for c in line).rstrip()
        line = re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?\?)(?=[=/'()!<>-])", " ", line)
        width = WIDTH - indent - 6
        lines += [line] if len(line) <= width else textwrap.wrap(line, width, break_on_hyphens=False)
    if not lines:
        return ""
    # A backslash that ends a line would join it to the next.
    lines[:-1] = [line + " *" if line.endswith("\\") else line for line in lines[:-1]]
    margin = " " * indent
    return "\n".join(f"{margin}{' *' if at else '/*'} {line}".rstrip() for at, line in enumerate(lines)) + " */"
