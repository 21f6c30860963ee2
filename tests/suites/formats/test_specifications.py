"""A second reader of the stored files, written from the manual alone.

It shows that the manual's pages specify the files, and that the files have everything that the pages list.
"""

import json
import re
import struct
import zlib
from collections import defaultdict
from pathlib import Path

from support.programs import ROOT

KEPT = Path(__file__).parent / "release_1_1"
CHECKPOINT = ROOT / "tests/suites/compatibility/regions/checkpoint_1"
GOLDEN = 0x9E3779B97F4A7C15


def listed(page, heading, item):
    """What matches `item` in the first column of the table whose first heading is given."""
    table = (ROOT / "docs" / page).read_text(encoding="utf-8").partition(f"\n| {heading} |")[2].partition("\n\n")[0]
    return {found for row in table.splitlines()[2:] for found in re.findall(item, row.split("|")[1])}


def words(data):
    return [int.from_bytes(data[at : at + 8], "little") for at in range(0, len(data), 8)]


def mixed(number):
    number = number * GOLDEN % 2**64
    return number ^ number >> 32


class Reader:
    def __init__(self, data, seen):
        self.data, self.seen = data, seen

    def take(self, size):
        assert size <= len(self.data)
        taken, self.data = self.data[:size], self.data[size:]
        return taken

    def fixed(self, size):
        return int.from_bytes(self.take(size), "little")

    def note(self, what, value):
        self.seen[what].add(value)
        return value


class Save(Reader):
    def many(self, item):
        return [item() for _ in range(self.fixed(4))]

    def u32(self):
        return self.fixed(4)

    def text(self):
        text = self.take(self.u32())
        assert self.take(1) == b"\0"
        return text

    def key(self):
        self.note("keys", f"{self.fixed(1):x}")
        return self.text(), self.text(), self.text()

    def set(self):
        return sum(count for _, count in self.many(lambda: (self.u32(), self.u32())))

    def type(self):
        return self.types[self.u32()]

    def definition(self):
        """Returns a function that reads a value of the type."""
        kind = self.note("kinds", self.fixed(1))
        self.note("type names", self.text())
        if kind in (6, 7):
            integer = self.type()
            self.many(lambda: (self.text(), integer()))
            return integer
        if kind == 8:
            fields = self.many(lambda: (self.text(), self.type()))
            return lambda: [field() for _, field in fields] or self.take(1)
        if kind in (9, 11):
            item, count = self.type(), self.u32() if kind == 9 else None
            return lambda: [item() for _ in range(count or self.u32())]
        if kind == 10:
            return self.text
        size = {1: 1, 5: 8}.get(kind) or self.fixed(1)
        return lambda: self.take(size)

    def component(self):
        self.key()
        index = self.u32()
        self.many(self.u32)
        count, _disabled = self.set(), self.set()
        self.many(lambda: (self.key(), self.set()))
        return [self.types[index]() for _ in range(count) if index != 0xFFFFFFFF]

    def channel(self):
        _key, event, _published, _first = self.key(), self.type(), self.u32(), self.u32()
        self.many(lambda: (self.key(), self.u32()))
        self.many(event)

    def read(self):
        assert zlib.crc32(self.data[:-4]) == int.from_bytes(self.data[-4:], "little")
        length = len(self.data)
        magic, version, _game_version, stated = struct.unpack("<8sIIQ", self.take(24))
        assert (magic, version, stated) == (b"\x89WEFT\r\n\x1a", 1, length)
        self.types = []
        sections = {
            "PROJ": self.text,
            "TYPE": lambda: self.many(lambda: self.types.append(self.definition())),
            "ENTS": lambda: [self.many(self.u32) for _ in range(3)],
            "LINK": lambda: self.many(lambda: (self.type(), self.u32(), self.note("policies", self.fixed(1)))),
            "SAPP": self.text,
            "COMP": self.component,
            "CELL": lambda: (self.key(), self.many(self.type())),
            "CHAN": self.channel,
            "TMPL": lambda: Save(self.take(len(self.data)), self.seen).read(),
        }
        rest = Reader(self.data[:-4], self.seen)
        while rest.data:
            tag = self.note("sections", rest.take(4).decode())
            self.data = rest.take(rest.fixed(8))
            sections[tag]()
            assert self.data == b""


class Recording(Reader):
    def number(self):
        byte = self.fixed(1)
        return byte if byte < 128 else byte - 128 + 128 * self.number()

    def text(self):
        return self.take(self.number() + 1)[:-1].decode()

    def name(self):
        return [None, *self.names][self.number()]

    def checked(self, size, checksum_size):
        data = self.take(size)
        checksum = size
        for word in words(data):
            checksum = mixed(checksum ^ word)
        assert self.fixed(checksum_size) == checksum % 256**checksum_size
        return data

    def state(self, size):
        self.take(8)
        Save(self.take(size - 8), self.seen).read()

    def parts(self, label):
        while label():
            self.value()

    def value(self):
        followed_by = {
            **dict.fromkeys((0, 1, 2), lambda: None),
            **dict.fromkeys((3, 4), self.number),
            5: lambda: self.take(4),
            6: lambda: self.take(8),
            7: lambda: (self.number(), self.number()),
            8: self.text,
            9: self.name,
            10: lambda: (list(iter(self.name, None)), self.number()),
            11: lambda: self.parts(self.name),
            12: lambda: self.parts(self.number),
            13: lambda: [self.value() for _ in range(self.number())],
        }
        followed_by[self.note("tags", self.fixed(1))]()

    def step(self):
        verb = self.note("verbs", self.name())
        if verb is None:
            self.state(self.fixed(4))
            return
        flags = self.fixed(1)
        self.seen["flags"] |= {flag for flag in (1, 2, 4, 8, 16) if flags & flag}
        for flag, part in ((1, self.name), (2, self.name), (4, self.number), (4, self.number)):
            if flags & flag:
                part()
        count = self.number() if flags & 8 else 1
        for _ in range(count if flags & 16 else 0):
            if verb in ("set_components", "remove_components"):
                self.name()
            self.value()

    def frame(self):
        self.take(8)
        names = Recording(self.take(self.number()), self.seen)
        while names.data:
            self.names.append(names.text())
        while self.data:
            self.step()

    def read(self):
        rest = Recording(self.data, self.seen)
        assert rest.take(12) == b"\x89WREC\r\n\x1a\1\0\0\0"
        while rest.data:
            kind, length = struct.unpack("<cI", rest.checked(5, 3))
            self.data = rest.checked(length, 4)
            if self.note("chunks", kind.decode()) == "F":
                self.frame()
                continue
            self.checked(16, 4)
            self.names = []
            if kind == b"S":
                self.state(len(self.data))
            assert self.data == b""


def test_saves_have_every_section_key_and_kind_of_type():
    seen = defaultdict(set)
    for name in ("world.save", "atlas.save"):
        Save((KEPT / name).read_bytes(), seen).read()
    assert seen["sections"] == listed("save-format.md", "Tag", r"[A-Z]{4}")
    assert seen["keys"] == listed("save-format.md", "Kind (hex)", r"\d+")
    assert seen["kinds"] == set(map(int, listed("save-format.md", "Kind | Type", r"\d+")))
    assert seen["policies"] == {1, 2, 3}
    assert b"[]" in seen["type names"]


def test_recording_has_every_chunk_verb_and_value():
    seen = defaultdict(set)
    Recording((KEPT / "run.rec").read_bytes(), seen).read()
    assert seen["chunks"] == listed("recording-format.md", "Kind", r"`(\w)`")
    assert seen["verbs"] == {None, *listed("recording-format.md", "Verbs", r"\w+")}
    assert seen["flags"] == set(map(int, listed("recording-format.md", "Flag", r"\d+")))
    assert seen["tags"] == set(map(int, listed("recording-format.md", "Tag", r"\d+")))


def test_checkpoint_has_the_digests_of_its_saves():
    def digest(data):
        total = len(data)
        for word in words(data + b"\0"):
            total = mixed(total + word + 1)
        return total

    manifest = (CHECKPOINT / "manifest").read_bytes()
    _magic, version, letter, count, *rest = words(manifest)
    assert (manifest[:8], version, count, rest[-1]) == (b"WEFTREGN", 1, 4, digest(manifest[:-8]))
    assert struct.unpack_from("<QQdd", manifest, 32) == (2, True, 0, 20)
    saves = [(CHECKPOINT / f"{'ab'[letter]}-{number}.save").read_bytes() for number in range(count)]
    assert rest[12:-1] == [digest(save) for save in saves]
    seen = defaultdict(set)
    for save in saves:
        Save(save, seen).read()
    assert seen["keys"] <= listed("save-format.md", "Kind (hex)", r"\d+")


def test_scenes_have_every_key():
    def keys(entity):
        return set(entity).union(*map(keys, entity.get("children", ())))

    scenes = [
        json.loads(path.read_bytes()) for path in (KEPT / "camp.json", ROOT / "tests/suites/scene/v1/harbour.json")
    ]
    assert {key for scene in scenes for key in scene} == listed("scenes.md", "Key of the file", r"[\w$]+")
    used = {key for scene in scenes for entity in scene["entities"] for key in keys(entity)}
    assert used == listed("scenes.md", "Key of an entity", r"\w+")
