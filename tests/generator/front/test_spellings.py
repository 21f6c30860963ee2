"""Files that differ only in how they were typed or saved give the same model, and values are exact."""

import codecs
import dataclasses
import itertools
import json
import math
import struct
from pathlib import Path

import pytest
import yaml
from front_support import SAMPLES, accepted, attempt, errors, names, write_files

from weft.diagnostics import Place

pytestmark = pytest.mark.usefixtures("in_tmp_path")

CLEAN = SAMPLES[1].read_text(encoding="utf-8").replace("Metres", "M\u00e8tres \U0001f3af")

SAME = {
    "utf_8_mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "utf_16_le": codecs.BOM_UTF16_LE + CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "utf_16_be": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf_32": CLEAN.encode("utf-32"),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "trailing_tabs": CLEAN.replace("\n", "\t \t\n"),
    "tabs_between_words": CLEAN.replace(": ", ":\t").replace(" = ", "\t=\t"),
    "comments_after_tabs": CLEAN.replace("\n", "\t# note\n\t# more\n"),
    "no_last_newline": CLEAN.rstrip(),
    "leading_dashes": "---\n" + CLEAN,
    "trailing_dashes": CLEAN + "---\n",
    "directive_and_dots": "%YAML 1.2\n---\n" + CLEAN + "...\n",
    "several_documents": CLEAN.replace("\nsystems:", "\n---\nsystems:"),
    "single_names": CLEAN.replace("[Score]", "Score").replace("[move]", "move"),
    "c_types": CLEAN.replace("f32", "float").replace("i32", "int").replace("u32", "uint32_t"),
    "empty_braces_and_nulls": CLEAN.replace("  Stunned:", "  Stunned: {}").replace("Enemy:\n", "Enemy: null\n"),
    "long_fields": CLEAN.replace("i32 = 30", "{type: i32, default: 30}"),
    "json": json.dumps(yaml.safe_load(CLEAN), indent=2),
    "sorted_out_by_a_yaml_library": yaml.safe_dump(yaml.safe_load(CLEAN), sort_keys=False),
}


def plain(value):
    """A model as data that compares by value, without its places."""
    if dataclasses.is_dataclass(value) and not isinstance(value, Place):
        return {field.name: plain(getattr(value, field.name)) for field in dataclasses.fields(value)}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return None if isinstance(value, (Place, Path)) else value


@pytest.mark.parametrize("variant", SAME)
def test_variant_reads_as_the_clean_file(variant):
    assert SAME[variant] != CLEAN
    write_files({"clean.yaml": CLEAN, "variant.yaml": SAME[variant]})
    schema, diagnostics = attempt("variant.yaml")
    assert diagnostics.format() == ""
    assert plain(schema) == plain(attempt("clean.yaml")[0])


def default(field, before=""):
    return accepted(f"{before}\ncomponents:\n  C:\n    fields:\n      f: {field}").components[0].fields[0].default


def f32(bits):
    return struct.unpack("<f", struct.pack("<I", bits))[0]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("f32 = 1", 1.0),
        ("f64 = 1e-3", 0.001),
        ("f32 = -.5", -0.5),
        ("f32 = 1.0f", 1.0),
        ("f32 = 2.", 2.0),
        ("f32 = 0.1", f32(0x3DCCCCCD)),
        ("f32 = 3.4028235e38", f32(0x7F7FFFFF)),
        ("f32 = 1e-45", f32(1)),
        ("f32 = 16777217", 16777216.0),
        # Just above a tie between two floats, and exactly on it once rounded to a double.
        ("f32 = 1.000000059604644775390625000001", f32(0x3F800001)),
        ("f32 = -0", -0.0),
        ("f64 = -.inf", -math.inf),
        ("f64 = 1_000.5", 1000.5),
        ("f32", 0.0),
        ("u8 = 0xFF", 255),
        ("u8 = 0b101", 5),
        ("u16 = 0o17", 15),
        ("i32 = 1_000", 1000),
        ("i32 = +7", 7),
        ("u32 = 7u", 7),
        ("i64 = -9223372036854775808", -(2**63)),
        ("u64 = 18446744073709551615", 2**64 - 1),
        ("unsigned int = 3", 3),
        ("bool = True", True),
        ("entity = null", 0),
        ("string = no", "no"),
        ("string = 010", "010"),
        ("string = a=b", "a=b"),
        ("string = http://a/*b*/", "http://a/*b*/"),
        ('string = " a\\n"', " a\n"),
        ("u8[3] = 7", (7, 7, 7)),
        ("u8[2][3] = [1, [2, 3, 4]]", ((1, 1, 1), (2, 3, 4))),
        ("{type: list, of: string, default: [on, null]}", ("on", "null")),
    ],
)
def test_default_is_exact(field, value):
    assert repr(default(field)) == repr(value)


@pytest.mark.parametrize(
    "field",
    [
        "i8 = -129",
        "i32 = 1e3",
        "i32 = 1.0",
        "i32 = -010",
        "i32 = 0x",
        "i32 = 1__0",
        "i32 = \u0661",
        "i32 = true",
        "f32 = 3.4028236e38",
        "f64 = 1e999999",
        "f64 = 1e9999999",
        "f32 = .nan",
        "bool = 1",
        f"u64 = {'9' * 5000}",
    ],
    ids=lambda field: field[:20],
)
def test_inexact_default_is_refused(field):
    assert len(errors(f"components:\n  C:\n    fields:\n      f: {field}")) == 1


def test_words_that_yaml_would_convert_stay_names():
    words = ["on", "off", "no", "Null", "y", "yes", "True"]
    schema = accepted(f"enums: {{E: {{values: [{', '.join(words)}]}}}}\nstructs: {{S: {{fields: {{on: E = no}}}}}}")
    assert names(schema.enums[0].values) == words
    assert (names(schema.structs[0].fields), schema.structs[0].default) == (["on"], (2,))


@pytest.mark.parametrize("text", ["*/", "a\\", "??/", "{{ x }}", "\"'", "%s", "\u4e2d\u6587", "a\tb", "a\u2028b\x85c"])
def test_awkward_text_is_kept(text):
    quoted = "'" + text.replace("'", "''") + "'"
    schema = accepted(f"structs: {{S: {{doc: {quoted}, fields: {{s: {{type: string, default: {quoted}}}}}}}}}")
    assert (schema.structs[0].doc, schema.structs[0].default) == (text, (text,))


def test_block_text_may_hold_tabs():
    assert accepted("doc: |\n  Call:\n  \tstep();\n").root.doc == "Call:\n\tstep();"


def test_unicode_separators_do_not_shift_lines():
    write_files({"game.yaml": "project: g\ndoc: a\u2028b\nwrong: 1"})
    assert str(attempt("game.yaml")[1].items[0].place) == "game.yaml:3:1"


def text_default(written):
    return default(f"\n        type: string\n        default: {written}")


@pytest.mark.parametrize("header", ["|", "|-", "|+", ">", ">-", "|2"])
def test_block_text_keeps_the_blanks_that_yaml_keeps(header):
    for lines in itertools.product(["a", "\ta", "a\t", "a ", "\t", "", "\t# b"], repeat=2):
        written = header + "".join(f"\n          {line}" for line in lines) + "\n"
        assert text_default(written) == yaml.safe_load(f"        default: {written}")["default"], written


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ('"a\\\tb"', "a\tb"),
        ('"a\\\t\n          b"', "a\t b"),
        ('"a\\ \n          b"', "a  b"),
        ("'a\t\n\t\n          \tb'", "a\nb"),
        ("a\tb\t", "a\tb"),
    ],
)
def test_quoted_and_plain_text_keep_the_blanks_that_yaml_keeps(written, text):
    assert text_default(written) == text


def test_block_text_may_be_indented_with_a_tab_where_its_spaces_are_too_few():
    assert text_default("|\n        \tjump\n        \t\tduck\n") == "jump\n\tduck\n"


def test_long_blank_line_does_not_set_the_indentation_of_block_text():
    assert text_default("|\n          \n             \n          jump\n") == "\n   \njump\n"


GOODS = """
enums: {Good: {values: {gold: 1, wood: 0}}, Side: {values: [left, right]}}
structs: {Offer: {fields: {price: u8 = 9, gold: u8}}}"""


@pytest.mark.parametrize(
    ("kind", "written", "value"),
    [
        ("u8[Good]", "3", (3, 3)),
        ("u8[Good]", "{}", (0, 0)),
        ("u8[g.Good]", "{gold: 3}", (0, 3)),
        ("u8[Good][2]", "{wood: [1, 2]}", ((1, 2), (0, 0))),
        ("u8[2][Good]", "[{gold: 1}, 2]", ((0, 1), (2, 2))),
        ("u8[Side][Good]", "{right: {gold: 1}}", ((0, 0), (0, 1))),
        ("u8[Side][Good]", "{gold: 1}", ((0, 1), (0, 1))),
        ("u8[Good][Good]", "{gold: 1}", ((0, 0), (1, 1))),
        ("Offer[Good]", "{price: 1}", ((1, 0), (1, 0))),
        ("Offer[Good]", "{gold: {gold: 2}}", ((9, 0), (9, 2))),
    ],
)
def test_default_of_an_indexed_array_goes_by_name(kind, written, value):
    assert default(f"{{type: '{kind}', default: {written}}}", GOODS) == value


def test_constant_still_gives_the_count_when_an_enum_has_its_name():
    assert default("u8[Good]", f"{GOODS}\nconstants: {{Good: 3}}") == (0, 0, 0)
