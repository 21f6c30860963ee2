"""Shows Weft's handles, strings, lists, enums and entities in gdb. Load it with `gdb -x weft_gdb.py`.

It only reads memory and never calls the program, so it works on a core file and in the middle of a crash. It follows
the runtime's own structs, so use the copy that came with the runtime.
"""

from __future__ import annotations

import json
import re
import struct
from collections.abc import Callable, Iterator

import gdb
import gdb.printing

LONGEST_NAME = 200  # a variable that is not set yet can hold any length
NO_WORLD = "No world is in scope here. Name one, as in `weft entity hero, my_world`."
NO_DEBUG_INFO = "Weft's runtime has no debug information. Compile weft.c with -g, as `make DEBUG=1` does."


def type_names(value: gdb.Value) -> Iterator[str]:
    """The names of a value's typedefs from the outermost, and then that of its struct."""
    kind = value.type.unqualified()
    while kind.code == gdb.TYPE_CODE_TYPEDEF:
        yield kind.name or ""
        kind = kind.target().unqualified()
    yield kind.tag or ""


def has_members(value: gdb.Value, *names: str) -> bool:
    kind = value.type.strip_typedefs()
    return kind.code == gdb.TYPE_CODE_STRUCT and tuple(field.name for field in kind.fields()) == names


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size)) if size else b""


def byte_order() -> str:
    return "big" if "big" in gdb.execute("show endian", to_string=True) else "little"


def most_items() -> int:
    return gdb.parameter("print elements") or 1 << 62


def handle_parts(entity: gdb.Value) -> tuple[int, int]:
    return int(entity["index"]), int(entity["generation"])


class Formatter:
    """Spells values by their descriptors, as weft_value_format does."""

    def __init__(self, world: World | None) -> None:
        self._world = world
        self._order = byte_order()
        self._pointer_size = gdb.lookup_type("void").pointer().sizeof

    def number(self, address: int, size: int, signed: bool = False) -> int:
        return int.from_bytes(read(address, size), self._order, signed=signed)

    def value(self, kind: gdb.Value, address: int) -> str:
        shape, size = str(kind["kind"]).removeprefix("WEFT_KIND_"), int(kind["size"])
        if shape == "BOOL":
            return "true" if self.number(address, size) else "false"
        if shape in ("SIGNED", "UNSIGNED"):
            return str(self.number(address, size, shape == "SIGNED"))
        if shape in ("ENUM", "FLAGS"):
            return enum_text(kind, self.number(address, size, str(kind["element"]["kind"]) == "WEFT_KIND_SIGNED"))
        if shape == "FLOAT":
            return self._float(address, size)
        if shape == "ENTITY":
            return handle_text(self.number(address, 4), self.number(address + 4, 4), self._world)
        if shape == "STRUCT":
            return self.fields(kind, lambda at: address + int(kind["fields"][at]["offset"]))
        if shape == "OPAQUE":
            return f"<{label(kind)}>"
        count = int(kind["count"])
        if shape in ("STRING", "LIST"):
            address, count = self.number(address, self._pointer_size), self.number(address + self._pointer_size, 4)
        elif shape == "BOUNDED_LIST":
            count = min(count, self.number(address + int(kind["length_offset"]), 4))
        return self._text(address, count, shape) if shape.endswith("STRING") else self._items(kind, address, count)

    def fields(self, kind: gdb.Value, address_of: Callable[[int], int]) -> str:
        fields = (kind["fields"][at] for at in range(int(kind["field_count"])))
        spelt = (f"{label(field)}: {self.value(field['type'], address_of(at))}" for at, field in enumerate(fields))
        return "{" + ", ".join(spelt) + "}"

    def _float(self, address: int, size: int) -> str:
        """With the fewest digits that read back as the same number."""
        form = (">" if self._order == "big" else "<") + ("f" if size == 4 else "d")
        (number,) = struct.unpack(form, read(address, size))
        for digits in range(1, 10) if size == 4 else ():
            shorter = float(f"{number:.{digits}g}")
            if abs(shorter) < 3.4028235e38 and struct.pack(form, shorter) == struct.pack(form, number):
                return repr(shorter)
        return repr(number)

    def _text(self, address: int, count: int, shape: str) -> str:
        data = read(address, min(count, most_items()))
        shown = data.partition(b"\0")[0] if shape == "BOUNDED_STRING" else data
        return quoted(shown) + ("..." if len(shown) == len(data) < count else "")

    def _items(self, kind: gdb.Value, address: int, count: int) -> str:
        """`print elements` is shared out among the levels of nested arrays, so that a grid stays short."""
        item, index = kind["element"], kind["index_type"]
        most = max(most_items() // max(int(item["count"]), 1), 1)
        spelt = [self.value(item, address + at * int(item["size"])) for at in range(min(count, most))]
        if index:
            spelt = [f"{enum_text(index, at)}: {one}" for at, one in enumerate(spelt)]
        text = ", ".join(spelt + [f"... ({count} in all)"] * (count > most))
        return f"{{{text}}}" if index else f"[{text}]"


def label(descriptor: gdb.Value) -> str:
    return descriptor["label"]["name"].string()


def quoted(data: bytes) -> str:
    return json.dumps(data.decode("utf-8", "replace"), ensure_ascii=gdb.host_charset().upper() != "UTF-8")


def enum_text(kind: gdb.Value, number: int) -> str:
    mask = (1 << 8 * int(kind["size"])) - 1
    names = {
        int(kind["values"][at]["value"]) & mask: label(kind["values"][at]) for at in range(int(kind["value_count"]))
    }
    if str(kind["kind"]) != "WEFT_KIND_FLAGS":
        return names.get(number & mask, str(number))
    rest = number & ~sum(names)
    return " | ".join([name for bit, name in names.items() if number & bit] + [hex(rest)] * (rest != 0)) or "0"


def handle_text(index: int, generation: int, world: World | None) -> str:
    if generation == 0:
        return "null"
    text = f"{index}v{generation}"
    if world and not world.is_alive(index, generation):
        return f"{text} (dead)"
    name = world.name(index) if world else None
    return text if name is None else f"{text} {quoted(name)}"


class World:
    """Reads a world's store, as runtime/src/storage lays it out. An entity is given by the index of its handle."""

    INACTIVE, HIERARCHY, NAME = range(3)

    def __init__(self, address: int) -> None:
        try:
            self._state = gdb.Value(address).cast(gdb.lookup_type("struct world_state").pointer()).dereference()
        except gdb.error:
            raise gdb.GdbError(NO_DEBUG_INFO) from None
        self._store = self._state["store"]
        self._slots = self._store["entities"]["index"]

    def is_intact(self) -> bool:
        """A store and its state share a layout, which tells a world from what a stray pointer leads to."""
        layout = int(self._store["layout"])
        return layout != 0 and layout == int(self._state["layout"]["store"].address)

    def is_alive(self, index: int, generation: int) -> bool:
        slot = self._slots["slots"][index if index < int(self._slots["count"]) else 0]
        return int(slot["generation"]) == generation and int(slot["table"]) != 0

    def entities(self) -> Iterator[tuple[int, int]]:
        slots = ((index, self._slots["slots"][index]) for index in range(int(self._slots["count"])))
        return ((index, int(slot["generation"])) for index, slot in slots if int(slot["table"]) != 0)

    def name(self, index: int) -> bytes | None:
        if not self._has(index, self.NAME):
            return None
        text = gdb.Value(self._cell(index, self.NAME)).cast(gdb.lookup_type("struct weft_string").pointer())
        return read(int(text["text"]), min(int(text["length"]), LONGEST_NAME))

    def heading(self, index: int, generation: int) -> str:
        formatter, words = Formatter(self), [handle_text(index, generation, self)]
        for number, info in self._components(index):
            origin = str(info["component"]["origin"]).removeprefix("WEFT_ORIGIN_")
            if origin in ("PREFAB", "POOL"):
                words.append(f"{origin.lower()} {label(info['component'])}")
            elif info["state"]:
                value = formatter.value(info["type"], self._cell(index, number))
                words.append(f"scope {label(info['component'])} == {value}")
        words += ["inactive"] * self._has(index, self.INACTIVE)
        if self._has(index, self.HIERARCHY):
            node = self._cell(index, self.HIERARCHY)
            if parent_generation := formatter.number(node + 4, 4):
                words.append(f"child of {handle_text(formatter.number(node, 4), parent_generation, self)}")
        return ", ".join(words)

    def component_lines(self, index: int) -> Iterator[tuple[str, str]]:
        """The name of each component, and what follows it."""
        formatter = Formatter(self)
        for number, info in self._components(index):
            component, kind = info["component"], info["type"]
            if str(component["origin"]) != "WEFT_ORIGIN_SCHEMA":
                continue
            text = " (disabled)" if component["toggle"] and self._bit(index, int(info["disabled_id"])) else ""
            if kind and component["by_fields"]:
                text += ": " + formatter.fields(kind, lambda part, number=number: self._cell(index, number, part))
            elif kind:
                text += ": " + formatter.value(kind, self._cell(index, number))
            yield label(component), text

    def component_names(self, index: int) -> list[str]:
        infos = (info["component"] for _, info in self._components(index))
        return [label(component) for component in infos if str(component["origin"]) == "WEFT_ORIGIN_SCHEMA"]

    def resource_lines(self) -> Iterator[str]:
        for at in range(int(self._state["layout"]["singletons"]["count"])):
            singleton = self._state["singletons"][at]
            info = singleton["info"]
            if str(info["kind"]) in ("SINGLETON_RESOURCE", "SINGLETON_STATE"):
                value = Formatter(self).value(info["type"], int(singleton["value"])) if singleton["present"] else None
                yield f"{info['owner']['name'].string()}: {value or '(absent)'}"

    def _place(self, index: int) -> tuple[gdb.Value, int]:
        slot = self._slots["slots"][index]
        return self._store["tables"]["items"][int(slot["table"])], int(slot["row"])

    def _info(self, number: int) -> gdb.Value:
        return self._store["layout"]["components"][number]

    def _bit(self, index: int, number: int) -> bool:
        table, row = self._place(index)
        position, words = int(table["position"][number]), (int(table["capacity"]) + 63) // 64
        return position != 0 and int(table["bits"][(position - 1) * words + row // 64]) >> row % 64 & 1 == 1

    def _has(self, index: int, number: int) -> bool:
        if self._info(number)["sparse"]:
            return self._bit(index, number)
        return int(self._place(index)[0]["position"][number]) != 0

    def _components(self, index: int) -> Iterator[tuple[int, gdb.Value]]:
        numbers = range(int(self._store["layout"]["component_count"]))
        return ((number, self._info(number)) for number in numbers if self._has(index, number))

    def _cell(self, index: int, number: int, part: int = 0) -> int:
        """The address of a component's value, or with `layout: fields`, of one field."""
        info, sparse = self._info(number), self._store["components"][number]["sparse"]
        if info["sparse"]:
            column, row = sparse["columns"][part], int(sparse["rows"][index]) - 1
        else:
            table, row = self._place(index)
            column = table["columns"].address.cast(sparse["columns"].type)[int(table["position"][number]) + part]
        return int(column) + row * int(info["columns"][part]["size"])


def world_address(value: gdb.Value) -> int:
    """That of the world which a pointer to a world or to a context leads to, or zero. A world starts with its slots."""
    if value.type.strip_typedefs().code != gdb.TYPE_CODE_PTR or value.is_optimized_out:
        return 0
    target = value.type.strip_typedefs().target().strip_typedefs().unqualified()
    if target.tag == "weft_world":
        return int(value)
    is_context = re.search(r"_(ctx|param)$", target.tag or "") and "entities" in target
    return int(value["entities"]["index"]) if is_context else 0


def variables_in_scope() -> Iterator[gdb.Value]:
    """Those of the selected frame and its callers, innermost first, and then a global `world`."""
    frame = gdb.selected_frame() if gdb.selected_thread() else None
    while frame:
        block = frame.block() if frame.function() else None
        while block and not block.is_static and not block.is_global:
            yield from (symbol.value(frame) for symbol in block if symbol.is_variable or symbol.is_argument)
            block = None if block.function else block.superblock
        frame = frame.older()
    symbol = gdb.lookup_global_symbol("world") or gdb.lookup_static_symbol("world")
    if symbol and symbol.is_variable:
        yield symbol.value()


def find_world(expression: str = "") -> World:
    """Passes over variables that cannot be read, as those that are not set yet often cannot."""
    for value in [gdb.parse_and_eval(expression)] if expression.strip() else variables_in_scope():
        try:
            if (address := world_address(value)) and (world := World(address)).is_intact():
                return world
        except gdb.error:
            continue
    raise gdb.GdbError(f"`{expression.strip()}` does not point to a world." if expression.strip() else NO_WORLD)


# ---- Printers ----


class TextPrinter:
    def __init__(self, text: str) -> None:
        self._text = text

    def to_string(self) -> str:
        return self._text


class StringPrinter:
    def __init__(self, value: gdb.Value) -> None:
        self._value = value

    def to_string(self) -> object:
        text, length = self._value["text"], int(self._value["length"])
        return text.lazy_string(encoding="utf-8", length=length) if text and length else ""

    def display_hint(self) -> str:
        return "string"


class ItemsPrinter:
    """For a list or a span. A bounded list's spare items are left out."""

    def __init__(self, value: gdb.Value) -> None:
        self._items, self._count = value["items"], int(value["count"])
        kind = self._items.type.strip_typedefs()
        if kind.code == gdb.TYPE_CODE_ARRAY:
            self._count = min(self._count, kind.range()[1] + 1)

    def to_string(self) -> str:
        return f"{self._count} item{'' if self._count == 1 else 's'}"

    def children(self) -> Iterator[tuple[str, gdb.Value]]:
        return ((f"[{at}]", self._items[at]) for at in range(self._count))

    def display_hint(self) -> str:
        return "array"


def handle_printer(value: gdb.Value) -> TextPrinter:
    index, generation = handle_parts(value)
    try:
        return TextPrinter(handle_text(index, generation, find_world() if generation else None))
    except (gdb.error, gdb.GdbError):
        return TextPrinter(handle_text(index, generation, None))


def enum_descriptor(name: str) -> gdb.Value | None:
    symbol = gdb.lookup_global_symbol(f"{name}_type", gdb.SYMBOL_VAR_DOMAIN) if name else None
    kind = symbol.value() if symbol and symbol.is_variable else None
    if kind is None or "weft_type" not in type_names(kind) or str(kind["kind"])[10:] not in ("ENUM", "FLAGS"):
        return None
    return kind


class Printers(gdb.printing.PrettyPrinter):
    def __init__(self) -> None:
        super().__init__("weft")

    def __call__(self, value: gdb.Value) -> object:
        names = list(type_names(value))
        if value.type.strip_typedefs().code == gdb.TYPE_CODE_INT:
            kind = next(filter(None, map(enum_descriptor, names)), None)
            return None if kind is None or value.is_optimized_out else TextPrinter(enum_text(kind, int(value)))
        is_sequence = re.search(r"_(list\d*|span)$", names[-1]) and (
            has_members(value, "items", "count") or has_members(value, "items", "count", "capacity")
        )
        printer = {"weft_entity": handle_printer, "weft_string": StringPrinter}.get(names[-1])
        printer = ItemsPrinter if is_sequence else printer
        return printer(value) if printer and not value.is_optimized_out else None


# ---- Commands ----


class WeftCommand(gdb.Command):
    """Look into a world of Weft's. A WORLD is a weft_world * or a body's ctx; the default is the nearest in scope."""

    def __init__(self) -> None:
        super().__init__("weft", gdb.COMMAND_DATA, prefix=True)

    def invoke(self, argument: str, from_tty: bool) -> None:
        gdb.execute("help weft")


class WorldCommand(gdb.Command):
    def __init__(self, name: str) -> None:
        super().__init__(f"weft {name}", gdb.COMMAND_DATA, gdb.COMPLETE_EXPRESSION)

    def lines(self, argument: str) -> Iterator[str]:
        raise NotImplementedError

    def invoke(self, argument: str, from_tty: bool) -> None:
        try:
            for line in self.lines(argument):
                gdb.write(line + "\n")
        except gdb.error as error:
            raise gdb.GdbError(str(error)) from None


class EntityCommand(WorldCommand):
    """Show an entity with its components: weft entity HANDLE[, WORLD]
    HANDLE is an expression, or a handle as it is printed, such as 3v1."""

    def lines(self, argument: str) -> Iterator[str]:
        handle, world_expression = re.fullmatch(r"(.*?)(?:,([^,()]*))?", argument).groups("")
        if printed := re.fullmatch(r"\s*(\d+)v(\d+)\s*", handle):
            index, generation = int(printed[1]), int(printed[2])
        elif handle.strip() and "weft_entity" in type_names(value := gdb.parse_and_eval(handle)):
            index, generation = handle_parts(value)
        else:
            raise gdb.GdbError("Give a weft_entity, or a handle such as 3v1.")
        world = find_world(world_expression)
        if not world.is_alive(index, generation):
            yield handle_text(index, generation, world)
            return
        yield world.heading(index, generation)
        yield from (f"  {name}{text}" for name, text in world.component_lines(index))


class EntitiesCommand(WorldCommand):
    """List the entities, up to `print elements` of them: weft entities [WORLD]"""

    def lines(self, argument: str) -> Iterator[str]:
        world = find_world(argument)
        for shown, (index, generation) in enumerate(world.entities()):
            if shown == most_items():
                yield "..."
                return
            yield f"{world.heading(index, generation)}: {', '.join(world.component_names(index)) or 'no components'}"


class ResourcesCommand(WorldCommand):
    """Show the resources and states: weft resources [WORLD]"""

    def lines(self, argument: str) -> Iterator[str]:
        return find_world(argument).resource_lines()


gdb.printing.register_pretty_printer(None, Printers(), replace=True)
WeftCommand()
EntityCommand("entity")
EntitiesCommand("entities")
ResourcesCommand("resources")
