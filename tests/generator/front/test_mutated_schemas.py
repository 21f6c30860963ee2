"""However a valid file is damaged, reading it ends in a model or in messages that point into it."""

import re

import pytest
from front_support import SAMPLES, attempt, write_files
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

pytestmark = pytest.mark.usefixtures("in_tmp_path")

QUICK = settings(
    max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
TEXTS = [sample.read_text(encoding="utf-8") for sample in SAMPLES]
WORD = re.compile(r"[\w.]+")
ODD_WORDS = ["", "~", "[]", "{}", "[[a]]", "{a: b}", "-1", "0", "1e999", "''", "a.b.c.d", "list", "=", "x[", "u8[9]"]
ODD_BYTES = [*(bytes([byte]) for byte in b"\t\n\r\0\xff :,-?!&*#|>%@`'\"\\[]{}=."), b"\n---\n", b"<<: ", b"\xc2\x85"]


def read_damaged(data):
    write_files({"game.yaml": data, "clock.yaml": (SAMPLES[0].parent / "clock.yaml").read_bytes()})
    schema, diagnostics = attempt("game.yaml")
    assert (schema is None) == (": error: " in diagnostics.format())
    for item in diagnostics.items:
        assert item.place.line <= len(data.splitlines()) + 1


@QUICK
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True))
def test_damaged_bytes_never_crash(text, random):
    data = text.encode()
    for _ in range(random.randint(1, 3)):
        at = random.randrange(len(data))
        data = data[:at] + random.choice(ODD_BYTES) + data[at + random.choice([0, 1, 20]) :]
    read_damaged(data)


@QUICK
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True))
def test_swapped_words_never_crash(text, random):
    """Leaves keys alone, so that most mutants get past the parser and reach the checker."""
    values = [word for word in WORD.finditer(text) if not text.startswith(":", word.end())]
    chosen = sorted(random.sample(values, random.randint(1, 4)), key=lambda word: -word.start())
    for word in chosen:
        other = random.choice(ODD_WORDS) if random.random() < 0.2 else random.choice(values)[0]
        text = text[: word.start()] + other + text[word.end() :]
    read_damaged(text.encode())


@QUICK
@given(st.sampled_from(TEXTS), st.randoms(use_true_random=True))
def test_moved_lines_never_crash(text, random):
    lines = text.splitlines(keepends=True)
    moved = lines.pop(random.randrange(len(lines)))
    if random.random() < 0.5:
        lines.insert(random.randrange(len(lines)), moved)
    read_damaged("".join(lines).encode())
