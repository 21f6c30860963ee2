"""Reads numbers exactly, in the spellings that people use, and the constants and arithmetic that stand for them."""

from __future__ import annotations

import math
import re
import struct
from decimal import Decimal
from typing import cast

from weft.check.arithmetic import Expression, Number, Precision, is_compound
from weft.check.scope import Scope, Symbol
from weft.diagnostics import Note
from weft.load.nodes import Text
from weft.model import SCALARS, Constant, Enum, Module, Scalar
from weft.parse import BOOLS, report_c_comment
from weft.suggest import suggest

C_SPELLINGS = {
    "float": "f32",
    "double": "f64",
    "int": "i32",
    "unsigned": "u32",
    "unsigned int": "u32",
    "short": "i16",
    "unsigned short": "u16",
    "long long": "i64",
    "unsigned long long": "u64",
    "signed char": "i8",
    "unsigned char": "u8",
    "_Bool": "bool",
    "weft_entity": "entity",
    **{f"int{bits}_t": f"i{bits}" for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": f"u{bits}" for bits in (8, 16, 32, 64)},
}
SCALAR_NAMES = {**SCALARS, **{spelling: SCALARS[name] for spelling, name in C_SPELLINGS.items()}}

_DIGITS = "[0-9]+(?:_[0-9]+)*"
_INTEGER = re.compile(rf"([+-]?(?:0x[0-9a-f]+(?:_[0-9a-f]+)*|0b[01]+(?:_[01]+)*|0o[0-7]+|{_DIGITS}))u?l{{0,2}}", re.I)
_REAL = re.compile(rf"([+-]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:e[+-]?[0-9]{{1,6}})?)f?", re.I | re.A)
_INFINITY = re.compile(r"([+-]?)\.?inf(?:inity)?", re.I | re.A)
_CONSTANT = re.compile(r"(-?)\s*[A-Za-z][\w.]*", re.A)
_LONGEST = 1000  # characters; Python refuses to convert much longer integers


def integer_range(type: Scalar) -> tuple[int, int]:
    bits = 8 * type.size
    return (0, 2**bits - 1) if type.kind == "unsigned" else (-(2 ** (bits - 1)), 2 ** (bits - 1) - 1)


def scalar_named(name: Text) -> Scalar | None:
    return SCALAR_NAMES.get(" ".join(name.value.split()))


def split_default(text: Text) -> tuple[Text, Text | None]:
    """Returns the two sides of `type = default`."""
    at = text.value.find("=")
    return (text.part(0, len(text.value)), None) if at < 0 else (text.part(0, at), text.part(at + 1, len(text.value)))


class Numbers:
    """Each method gives None after an error. `module` is where the text was written."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._diagnostics = scope.diagnostics

    def scalar(self, text: Text, type: Scalar, module: Module) -> bool | int | float | None:
        if type.kind == "bool":
            return self._bool(text, module)
        if type.kind == "float":
            return self.real(text, type, module)
        if type.kind != "entity":
            return self.integer(text, *integer_range(type), type.name, module)
        if text.value in ("0", "null"):
            return 0
        self._diagnostics.error(text.place, "an entity always starts as null", Note("leave the value out"))
        return None

    def integer(self, text: Text, low: int, high: int, what: str, module: Module) -> int | None:
        number = self._number(text, module)
        if number is None:
            return None
        computed = _is_expression(text)
        if isinstance(number.value, Decimal):
            notes = [Note("'/' keeps the fraction: round with 'floor(...)' or 'ceil(...)'")] if computed else []
            self._diagnostics.error(text.place, f"{what} takes an integer, and {text} is not one", *notes)
        elif not low <= number.value <= high:
            notes = [Note(f"it comes to {number.value}")] if computed else []
            self._diagnostics.error(text.place, f"{text} is outside the range of {what}, {low} to {high}", *notes)
        else:
            return number.value
        return None

    def real(self, text: Text, type: Scalar, module: Module) -> float | None:
        number = self._number(text, module)
        if number is None:
            return None
        exact = Decimal(number.value)
        value = float(exact) if type.size == 8 else _nearest_f32(exact)
        if math.isinf(value) and exact.is_finite():
            self._diagnostics.error(text.place, f"{text} is too large for {type.name}", Note("infinity is 'inf'"))
        elif exact and not value:
            self._diagnostics.error(text.place, f"{text} is too small for {type.name}, which would hold 0")
        else:
            return -0.0 if not value and text.value.startswith("-") and not _is_expression(text) else value
        return None

    def constant(self, symbol: Symbol) -> Constant | None:
        text, stated = symbol.body.text_or_short("value"), symbol.body.text("type")
        assert text is not None
        left, right = split_default(text)
        if right and not stated:
            stated, text = left, right
        type = scalar_named(stated) if stated else self._inferred_type(text, symbol.module)
        if stated and (type is None or type.kind == "entity"):
            notes = suggest(stated.value, [name for name in SCALARS if name != "entity"])
            self._diagnostics.error(stated.place, f"a constant is a number or a bool, not {stated}", *notes)
            return None
        value = self.scalar(text, type, symbol.module) if type else None
        return None if type is None or value is None else Constant(**symbol.header, type=type, value=value)

    def enum_behind(self, text: Text, module: Module) -> Enum | None:
        """Returns the enum of which a valid number names a value, directly or through constants."""
        word = text.value.strip()
        if enums := self._scope.candidates(word.rpartition(".")[0], module, [Enum]):
            return cast(Enum, enums[0].value)
        if constants := self._scope.candidates(word, module, [Constant]):
            left, right = split_default(cast(Text, constants[0].body.text_or_short("value")))
            return self.enum_behind(right or left, constants[0].module)
        return None

    def _inferred_type(self, text: Text, module: Module) -> Scalar | None:
        if text.value in BOOLS:
            return SCALARS["bool"]
        if self._scope.candidates(text.value, module, [Constant]):
            other = self._scope.find(text, module, "", Constant)
            return other.type if other else None
        number = self._number(text, module)
        if number is None:
            return None
        if isinstance(number.value, Decimal):
            return SCALARS["f32" if number.precision is Precision.F32 else "f64"]
        return SCALARS["i32" if -(2**31) <= number.value < 2**31 else "i64" if number.value < 2**63 else "u64"]

    def _bool(self, text: Text, module: Module) -> bool | None:
        if text.value in BOOLS:
            return BOOLS[text.value]
        if self._scope.candidates(text.value, module, [Constant]):
            constant = self._scope.find(text, module, "", Constant)
            if constant is None:
                return None
            if isinstance(constant.value, bool):
                return constant.value
        if not report_c_comment(text, self._diagnostics):
            self._diagnostics.error(text.place, f"a bool is true or false, not {text}")
        return None

    def _number(self, text: Text, module: Module) -> Number | None:
        if len(text.value) > _LONGEST:
            self._diagnostics.error(text.place, f"a number or an expression can have at most {_LONGEST} characters")
            return None
        word = text.value.strip().replace("\N{MINUS SIGN}", "-")
        integer = _INTEGER.fullmatch(word)
        if integer and re.match(r"[+-]?0[0-9_]", word):
            fix = Note(_without_leading_zero(word))
            self._diagnostics.error(text.place, f"the leading zero makes {text} octal in C, but not in all YAML", fix)
            return None
        if integer:
            return Number(int(integer[1], 0))
        if real := _REAL.fullmatch(word):
            return Number(Decimal(real[1].replace("_", "")), Precision.F32 if word[-1] in "fF" else Precision.F64)
        if infinity := _INFINITY.fullmatch(word):
            return Number(Decimal(infinity[1] + "inf"), Precision.F64)
        name = _CONSTANT.fullmatch(word)
        if word.lower().lstrip("+-.") == "nan":
            self._diagnostics.error(text.place, "a value cannot be NaN, whose bits differ between machines")
        elif name and not self._scope.candidates(word.lstrip("- ").rpartition(".")[0], module, [Enum]):
            return self._named_number(text, bool(name[1]), module)
        elif report_c_comment(text, self._diagnostics):
            return None
        elif is_compound(word):
            return Expression(text, lambda part: self._number(part, module), self._diagnostics).value()
        elif self._scope.candidates(word.rpartition(".")[0], module, [Enum]):
            value = self._enum_number(text, module)
            return None if value is None else Number(value)
        else:
            fix = Note("write one number, such as 12, -0.5, 1e-3, 0xFF or 1_000, or a constant's name")
            self._diagnostics.error(text.place, f"{text} is not a number", fix)
        return None

    def _enum_number(self, text: Text, module: Module) -> int | None:
        """Reads a value such as `Layer.enemy`, which lets a game name the bits of a module's plain integer."""
        dot = text.value.rindex(".")
        enum = self._scope.find(text.part(0, dot), module, "", Enum)
        if enum is None:
            return None
        name, values = text.part(dot + 1, len(text.value)), {one.name: one.value for one in enum.values}
        if name.value not in values:
            self._diagnostics.error(name.place, f"'{enum.name}' has no value {name}", *suggest(name.value, values))
        return values.get(name.value)

    def _named_number(self, text: Text, negated: bool, module: Module) -> Number | None:
        name = text.part(negated, len(text.value))
        constant = self._scope.find(name, module, "", Constant, what="a number or a constant")
        if constant is None:
            return None
        if isinstance(constant.value, bool):
            self._diagnostics.error(name.place, f"the constant {name} is a bool, not a number")
            return None
        value = -constant.value if negated else constant.value
        if isinstance(value, int):
            return Number(value)
        # A constant that is only another's negative is an f64, as it was in release 1.0.
        return Number(Decimal(value), Precision.F32 if constant.type.size == 4 and not negated else Precision.F64)


def _is_expression(text: Text) -> bool:
    """Whether there is more to it than one number or name and its sign."""
    return is_compound(text.value.strip().lstrip("+-\N{MINUS SIGN}"))


def _without_leading_zero(word: str) -> str:
    octal = re.fullmatch(r"([+-]?)0[0_]*([0-7][0-7_]*)", word)
    return f"drop the zero, or write octal as '{octal[1]}0o{octal[2]}'" if octal else "drop the zero"


def _nearest_f32(exact: Decimal) -> float:
    """Rounds once, as a C compiler does. Going through the nearest double could land on a tie and round twice."""
    double = float(exact)
    if math.isfinite(double) and Decimal(double) != exact and not struct.pack("<d", double)[0] & 1:
        double = math.nextafter(double, math.inf if exact > Decimal(double) else -math.inf)
    try:
        return float(struct.unpack("<f", struct.pack("<f", double))[0])
    except OverflowError:
        return math.copysign(math.inf, double)
