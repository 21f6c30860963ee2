"""Works out expressions such as `(WIDTH + 1) * 2`. Nothing is rounded, so no result depends on the machine.

Operators bind as in C. They wait on a stack, and not in recursive calls, so any nesting is safe.
"""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_05UP, Context, Decimal
from enum import IntEnum
from fractions import Fraction

from weft.diagnostics import Diagnostics, Note
from weft.load.nodes import Text
from weft.suggest import suggest

_SIGNS = "-+*/%&|^~()<>\N{MINUS SIGN}"
_OPERAND = rf"(?:[\d_.]+[eE][+-](?=\d))?[^{_SIGNS}]+"
_TOKEN = re.compile(rf"\s*(<<|>>|[A-Za-z]\w*\s*\(|[{_SIGNS}]|{_OPERAND})", re.A)
_BINDING = {"|": 1, "&": 2, "<<": 3, ">>": 3, "+": 4, "-": 4, "*": 5, "/": 5, "%": 5}
_UNARY_BINDING = 6
_FUNCTIONS = {"floor": math.floor, "ceil": math.ceil}
_ON_FRACTIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_ON_INTEGERS: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "&": operator.and_,
    "<<": operator.lshift,
    ">>": operator.rshift,
    "%": lambda a, b: a - b * math.trunc(Fraction(a, b)),
}
_MOST_DIGITS = 400  # before or after the point; an f64 needs fewer
# This keeps more digits than any tie between two floats has, and never rounds onto one.
_NEARLY_EXACT = Context(prec=1200, rounding=ROUND_05UP)


class Precision(IntEnum):
    """The widest float that went into a number."""

    NONE = 0
    F32 = 1
    F64 = 2


@dataclass(frozen=True)
class Number:
    value: int | Decimal  # an int if it is whole and no float went into it
    precision: Precision = Precision.NONE


@dataclass(frozen=True)
class _Term:
    """A part of the expression, with its value, which is None after an error."""

    start: int
    end: int
    value: Fraction | None = None
    precision: Precision = Precision.NONE

    @property
    def is_integer(self) -> bool:
        return self.value is not None and self.value.denominator == 1 and not self.precision


@dataclass(frozen=True)
class _Waiting:
    """An operator, or with a `binding` of zero, an open parenthesis and the function before it."""

    word: str
    start: int
    binding: int


def is_compound(word: str) -> bool:
    """Whether there is an operator or a parenthesis in it. The sign in `1e-3` is neither."""
    return not re.fullmatch(rf"(?:{_OPERAND})?", word, re.A)


class Expression:
    """`read` gives the value of one number or name, or None after it has reported an error."""

    def __init__(self, text: Text, read: Callable[[Text], Number | None], diagnostics: Diagnostics) -> None:
        self._text = text
        self._read = read
        self._diagnostics = diagnostics
        self._terms: list[_Term] = []
        self._waiting: list[_Waiting] = []

    def value(self) -> Number | None:
        """Returns None after an error."""
        wants_number = True
        for token in _TOKEN.finditer(self._text.value.rstrip()):
            word, start = token[1].strip().replace("\N{MINUS SIGN}", "-"), token.start(1)
            if word in ("^", "<", ">"):
                fix = Note("the operators are + - * / % << >> & | and ~; a power of two is '1 << n'")
                self._diagnostics.error(self._part(start, token.end()).place, f"'{word}' is not an operator", fix)
                return None
            if not (self._take_number if wants_number else self._take_operator)(word, start, token.end()):
                return None
            wants_number = word in _BINDING or word == "~" or word.endswith("(")
        end = len(self._text.value)
        if wants_number:
            self._terms.append(self._operand(end, end))
        self._reduce(1)
        if self._waiting:
            start = self._waiting[-1].start
            self._diagnostics.error(self._part(start, end).place, "this '(' is never closed")
            return None
        result = self._terms[0]
        if result.value is None:
            return None
        if result.is_integer:
            return Number(int(result.value))
        return Number(_NEARLY_EXACT.divide(result.value.numerator, result.value.denominator), result.precision)

    def _part(self, start: int, end: int) -> Text:
        return self._text.part(start, end)

    def _take_number(self, word: str, start: int, end: int) -> bool:
        if word in ("+", "-", "~"):
            self._waiting.append(_Waiting(word, start, _UNARY_BINDING))
        elif word.endswith("("):
            name = self._part(start, end - 1)
            if name.value and name.value not in _FUNCTIONS:
                self._diagnostics.error(name.place, f"{name} is not a function", *suggest(name.value, _FUNCTIONS))
                return False
            self._waiting.append(_Waiting(name.value, start, 0))
        elif word in _BINDING or word == ")":
            self._diagnostics.error(self._part(start, end).place, f"a number is missing before this '{word}'")
            return False
        else:
            self._terms.append(self._operand(start, end))
        return True

    def _take_operator(self, word: str, start: int, end: int) -> bool:
        place = self._part(start, end).place
        if word not in _BINDING and word != ")":
            self._diagnostics.error(place, f"an operator is missing before {self._part(start, end)}")
            return False
        self._reduce(_BINDING.get(word, 1))
        if word != ")":
            self._waiting.append(_Waiting(word, start, _BINDING[word]))
        elif self._waiting:
            opening, inner = self._waiting.pop(), self._terms.pop()
            if opening.word and inner.value is not None:
                self._push(opening.start, end, Fraction(_FUNCTIONS[opening.word](inner.value)))
            else:
                self._terms.append(_Term(opening.start, end, inner.value, inner.precision))
        else:
            self._diagnostics.error(place, "this ')' closes nothing")
            return False
        return True

    def _operand(self, start: int, end: int) -> _Term:
        text = self._part(start, end)
        number = self._read(text)
        if number is None:
            return _Term(start, end)
        value = number.value
        if isinstance(value, Decimal) and value and (value.is_infinite() or abs(value.adjusted()) > _MOST_DIGITS):
            self._diagnostics.error(text.place, f"{text} is beyond the range of f64, so it has no place in arithmetic")
            return _Term(start, end)
        return _Term(start, end, Fraction(value or 0), number.precision)

    def _reduce(self, binding: int) -> None:
        """Applies the waiting operators that bind at least so tightly."""
        while self._waiting and self._waiting[-1].binding >= binding:
            sign, right = self._waiting.pop(), self._terms.pop()
            if sign.binding == _UNARY_BINDING:
                self._push(sign.start, right.end, self._unary(sign.word, right), right.precision)
            else:
                left = self._terms.pop()
                precision = max(left.precision, right.precision)
                self._push(left.start, right.end, self._binary(sign.word, left, right), precision)

    def _push(self, start: int, end: int, value: Fraction | None, precision: Precision = Precision.NONE) -> None:
        term, text = _Term(start, end, value, precision), self._part(start, end)
        if value and term.is_integer and not -(2**63) <= value < 2**64:
            fix = Note("for a float, write one of its numbers with a point")
            self._diagnostics.error(text.place, f"{text} overflows 64 bits", fix)
            term = _Term(start, end)
        elif value and not Fraction(1, 10**_MOST_DIGITS) < abs(value) < 10**_MOST_DIGITS:
            self._diagnostics.error(text.place, f"{text} is beyond the range of f64")
            term = _Term(start, end)
        self._terms.append(term)

    def _unary(self, word: str, term: _Term) -> Fraction | None:
        if term.value is None or (word == "~" and not self._suits(word, term)):
            return None
        return {"+": term.value, "-": -term.value, "~": -term.value - 1}[word]

    def _binary(self, word: str, left: _Term, right: _Term) -> Fraction | None:
        suited = [word in _ON_FRACTIONS or self._suits(word, term) for term in (left, right)]
        if left.value is None or right.value is None or not all(suited):
            return None
        second = self._part(right.start, right.end)
        if word in ("/", "%") and right.value == 0:
            self._diagnostics.error(second.place, f"this divides by {second}, which is zero")
        elif word in ("<<", ">>") and not 0 <= right.value <= 63:
            self._diagnostics.error(second.place, f"a shift is by 0 to 63 bits, and {second} is not")
        elif word in _ON_FRACTIONS:
            return Fraction(_ON_FRACTIONS[word](left.value, right.value))
        else:
            return Fraction(_ON_INTEGERS[word](int(left.value), int(right.value)))
        return None

    def _suits(self, word: str, term: _Term) -> bool:
        """Checks one side of an operator that takes only integers."""
        if term.value is None:
            return False
        text = self._part(term.start, term.end)
        if word == "|" and not (term.is_integer and term.value >= 0):
            self._diagnostics.error(text.place, f"'|' joins whole numbers that are not negative, not {text}")
            return False
        if not term.is_integer:
            self._diagnostics.error(text.place, f"'{word}' takes integers, and {text} is not one")
        return term.is_integer
