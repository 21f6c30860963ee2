"""Arithmetic is exact, is rounded once, and may stand wherever a number does."""

import math
import struct

import pytest
from front_support import accepted, errors

COMMON = "enums: {Layer: {flags: true, values: [a, b, c]}}\nconstants:\n  W: 64\n  G: f32 = 9.5\n  FAR: inf\n"


def single(number):
    return struct.unpack("f", struct.pack("f", number))[0]


@pytest.mark.parametrize(
    ("text", "type", "value"),
    [
        ("2 + 3 * 4", "i32", 14),
        ("(2 + 3) * 4", "i32", 20),
        ("10 - 3 - 2", "i32", 5),
        ("W/4/2", "i32", 8),
        ("W-1", "i32", 63),
        ("2*-W", "i32", -128),
        ("- -W", "i32", 64),
        ("\N{MINUS SIGN}W \N{MINUS SIGN} 1", "i32", -65),
        ("0xE-3", "i32", 11),
        ("1e-3*2", "f64", 0.002),
        ("1 << 2 + 1", "i32", 8),
        ("1 | 6 & 3", "i32", 3),
        ("-9 >> 1", "i32", -5),
        ("-7 % 3", "i32", -1),
        ("7 % -3", "i32", 1),
        ("0xFF & ~Layer.b", "i32", 253),
        ("-Layer.c", "i32", -4),
        ("1 << 31", "i64", 2**31),
        ("(1 << 63) - 1 + (1 << 63)", "u64", 2**64 - 1),
        ("1 / 3 * 3", "i32", 1),
        ("floor(-7 / 2)", "i32", -4),
        ("ceil (G) * g.W", "i32", 640),
        ("1 / 60", "f64", 1 / 60),
        ("0.1 + 0.2", "f64", 0.3),
        ("2.0 * 2", "f64", 4.0),
        ("G / 3", "f32", single(9.5 / 3)),
        ("G * 0.5", "f64", 4.75),
        ("-G", "f64", -9.5),
        ("-FAR", "f64", -math.inf),
        ("f32 = 1 + 1 / (1 << 24) + 1e-300", "f32", 1 + 2**-23),
        ("(" * 400 + "W" + ")" * 400, "i32", 64),
        ("-" * 900 + "W", "i32", 64),
    ],
    ids=lambda value: str(value)[:24],
)
def test_expression_has_its_exact_value_and_type(text, type, value):
    constant = accepted(f'{COMMON}  X: "{text}"').constants[-1]
    assert (constant.type.name, constant.value) == (type, value)


def test_sum_that_cancels_is_positive_zero():
    assert math.copysign(1, accepted("constants: {X: -1.0 + 1}").constants[0].value) == 1


def test_arithmetic_stands_wherever_a_number_does():
    schema = accepted("""
constants: {N: 4}
enums: {E: {values: {a: N * 2}}}
components:
  C:
    align: N * 4
    fields:
      grid: u8[N + 1][N * N] = N - 1
      x: f32
      y: f32
      name: {type: string, max: N * 8 - 1}
resources: {R: {fields: {level: i32}}}
events: {Hit: {max_backlog: N << 2}}
prefabs: {P: {components: {C: {x: N / 8}}}}
pools: {p: {prefab: P, size: N * 3}}
indexes: {near: {of: [C.x, C.y], radius: N / 2, wrap: N * 10}}
systems: {s: {interval: 1 / N, priority: 1 - N, run_if: R.level == 1 << N}}
""")
    component, system, space = schema.components[0], schema.systems[0], schema.indexes[0].space
    grid = component.fields[0]
    assert (grid.type.count, grid.type.of.count, grid.default[4][15]) == (5, 16, 3)
    assert (schema.enums[0].values[0].value, component.align, component.fields[3].type.max) == (8, 16, 31)
    assert (schema.events[0].max_backlog, schema.prefabs[0].parts[0].value[1], schema.pools[0].size) == (16, 0.5, 12)
    assert (space.radius, space.wrap) == (2, (40, 40))
    assert (system.interval, system.priority, system.run_conditions[0].test.value) == (0.25, -3, 16)


def test_constants_that_square_one_another_overflow_once():
    chain = "".join(f"  C{n + 1}: C{n} * C{n}\n" for n in range(30))
    assert errors(f"constants:\n  C0: 2\n{chain}") == ["'C5 * C5' overflows 64 bits"]


def test_longest_chain_of_deepest_expressions_is_worked_out():
    chain = "".join(f"  C{n}: {'(' * 400}C{n + 1} + 1{')' * 400}\n" for n in range(31))
    assert accepted(f"constants:\n{chain}  C31: 0").constants[0].value == 31
