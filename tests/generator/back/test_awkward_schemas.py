"""Whatever names, docs and defaults a schema has, it is refused with a place or it compiles without warnings."""

import json
import math
import re
import struct
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from support.programs import C_FLAGS, Project, run
from weft.lower import literals
from weft.model import SCALARS


def quick(examples):
    return settings(
        max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )


WORDS = """
    Entity entity Count count items value row ctx world time index at i first picked bindings columns fields handle
    HPBar HpBar Foo Foo_get foo_row on off no Null y T t_t main update each q param list default_ initial res local heap
    queries source cursor batch x X_1 a_b A_B unused active enabled size game game_Foo GAME_FOO Created remove exit
"""
NAMES = st.sampled_from(WORDS.split())
PIECES = [
    "*/",
    "/*",
    "//",
    "\\",
    "??/",
    "??",
    "?",
    "{{ x }}",
    "{%",
    '"',
    "'",
    "%s",
    "汉字",
    "\n",
    " ",
    "*",
    "/",
    "7",
    "\t",
]
TEXT = st.lists(st.sampled_from([*PIECES, "\u202e", "\r", "\x1b", "é", "a, b" * 20]), max_size=6).map("".join)
SIMPLE = st.one_of(
    st.sampled_from(["bool = true", "entity", "u8 = 255", "i8 = -128", "i32 = -2147483648", "u32 = 0xFFFFFFFF"]),
    st.sampled_from(["i64 = -9223372036854775808", "u64 = 18446744073709551615", "f32 = 1e-45", "f64 = -0.0"]),
    st.sampled_from(["f32 = 3.4028235e38", "f32 = -.inf", "f64 = 5e-324", "f32[2][2] = [[0, 0], [0, 1]]", "string[2]"]),
).map(lambda text: dict(zip(("type", "default"), text.split(" = "))))
ITEMS = st.sampled_from(
    ["u8", "string", "entity", "f32[2][3]", {"type": "string", "max": 3}, {"type": "list", "of": "i16"}]
)
FIELD = st.one_of(
    SIMPLE.map(lambda field: {**field, "default": [[0, 0], [0, 1]]} if "][" in field["type"] else field),
    st.fixed_dictionaries({"type": st.just("string"), "default": TEXT, "doc": TEXT}, optional={"max": st.just(600)}),
    st.fixed_dictionaries({"type": st.just("list"), "of": ITEMS}, optional={"max": st.just(2), "count": st.just(2)}),
    st.fixed_dictionaries({"type": st.just("list"), "of": st.just("string"), "default": st.lists(TEXT, max_size=2)}),
)
# Most mistakes in a field's name are refused before lowering, which would leave too little to compile.
MEMBERS = st.sampled_from([word for word in WORDS.split() if word.islower()])
FIELDS = st.dictionaries(MEMBERS, FIELD, min_size=1, max_size=3)
COMPUTED = st.dictionaries(MEMBERS, SIMPLE.filter(lambda field: "[" not in field["type"]), min_size=1, max_size=2)
STORAGE = st.sampled_from([{}, {"storage": "sparse"}, {"layout": "fields"}, {"toggle": True, "align": 32}])


@st.composite
def schemas(draw):
    enum, first, second, tag, resource, event, prefab, system, top_query, param = draw(
        st.lists(NAMES, min_size=10, max_size=10, unique=True)
    )

    def record(**more):
        return {"doc": draw(TEXT), "fields": draw(FIELDS), **more}

    def query():
        roles = draw(
            st.lists(
                st.sampled_from(["read", "write", "optional", "optional_write"]), min_size=2, max_size=2, unique=True
            )
        )
        match_modes = draw(st.sampled_from([{}, {"entities": "all", "components": "all"}]))
        return {"doc": draw(TEXT), roles[0]: first, roles[1]: second, "without": tag, **match_modes}

    return {
        "project": draw(st.sampled_from(["game", "g", "Game", "a_b", "row"])),
        "doc": draw(TEXT),
        "enums": {enum: {"doc": draw(TEXT), "values": draw(st.lists(NAMES, min_size=1, max_size=2, unique=True))}},
        "components": {first: record(**draw(STORAGE)), second: record(**draw(STORAGE), hooks=["clone"]), tag: {}},
        "resources": {resource: record()},
        "events": {event: record()},
        "prefabs": {prefab: {"doc": draw(TEXT), "components": [first, second, tag]}},
        "queries": {top_query: query()},
        "params": {param: {"doc": draw(TEXT), "resources": {"write": resource}, "computed": draw(COMPUTED)}},
        "systems": {
            system: {
                "doc": draw(TEXT),
                "each": query(),
                "use": param,
                "local": draw(FIELDS),
                "events": {"read": event, "emit": event},
                "commands": {"spawn": prefab, "add": [first, prefab]},
            }
        },
    }


def test_schema_is_refused_with_a_place_or_compiles(weft, tmp_path):
    compiled = []

    @quick(25)
    @given(schemas())
    def attempt(schema):
        project = Project(Path(tempfile.mkdtemp(dir=tmp_path)))
        path = project.write("schema.yaml", json.dumps(schema, indent=1))
        outcome = weft("generate", path, "--out", project.root / "gen", "--stubs", project.root / "systems")
        if outcome.status:
            assert re.search(r"schema\.yaml:\d+:\d+: error: ", outcome.err)
            return
        project.compile()
        project.compile(project.write("host.cpp", f'#include "{schema["project"]}.h"\n'), compiler="c++")
        compiled.append(schema)

    attempt()
    assert len(compiled) >= 10


@quick(300)
@given(TEXT)
@example("ends with\\\n/ a backslash\\")
def test_comment_is_one_comment(text):
    comment = literals.comment(text)
    assert bool(comment) == bool(text.strip())
    if comment:
        assert (comment.rfind("/*", 0, -2), comment.find("*/", 2)) == (0, len(comment) - 2)
        assert not re.search(r"\\\s*\n|\?\?/", comment)


def test_defaults_reach_c_bit_for_bit(project):
    floats = [0.1, -0.0, 1e-45, 3.4028235e38, 16777217.0, 1 / 3, 7.038531e-26, math.inf, 1e22]
    singles = [struct.unpack("f", struct.pack("f", value))[0] for value in floats]
    texts = [*PIECES, "".join(PIECES), "é7", "???/"]
    cases = [
        *(("float", literals.number(SCALARS["f32"], value), struct.pack("f", value)) for value in singles),
        *(("double", literals.number(SCALARS["f64"], value), struct.pack("d", value)) for value in (*floats, 5e-324)),
        *(
            ("int64_t", literals.int64(value), struct.pack("Q", value % 2**64))
            for value in (-(2**63), 2**64 - 1, 2**31)
        ),
        *(("char", literals.string(text), text.encode() + b"\0") for text in texts),
    ]
    shown = "".join(f"    {{ const {kind} v[] = {{{text}}}; show(v, sizeof v); }}\n" for kind, text, _ in cases)
    project.write(
        "main.c",
        "#include <math.h>\n#include <stdint.h>\n#include <stdio.h>\n"
        "static void show(const void *p, size_t n) {\n"
        '    for (size_t i = 0; i < n; i++) { printf("%02x", ((const unsigned char *)p)[i]); }\n'
        '    puts("");\n'
        f"}}\nint main(void) {{\n{shown}}}\n",
    )
    run("cc", *C_FLAGS, "main.c", "-o", "show", cwd=project.root)
    assert run(project.root / "show").stdout.split() == [data.hex() for _, _, data in cases]
