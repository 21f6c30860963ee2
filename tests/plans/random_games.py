"""Makes a schema and bodies from a seed.

Each body folds all that it may read into `h`, and lets `h` decide all that it writes, queues and emits. So two runs
that differ in any order that matters soon differ in their worlds.
The handle `e` depends on all that is read in the same way.
"""

import random
from dataclasses import dataclass, field

DATA = ("A", "B", "C", "D", "E", "F")
TAGS = ("Red", "Blue")
RESOURCES = ("P", "Q", "R")
EVENTS = ("Ping", "Pong")
FIELDS = {"v": "u32", "to": "entity"}
VALUE = "{.v = h, .to = e}"
HALF = f"(game_Half){{.b = {VALUE}}}"
MIX = """\
#pragma once
#include <stdint.h>

static inline uint32_t mix(uint32_t h, uint32_t value) {
    h = (h ^ value) * 2654435761U;
    return h ^ (h >> 15);
}
"""


@dataclass
class Body:
    keys: dict = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)
    reached: set[str] = field(default_factory=set)

    def declare(self, group: str, key: str, name: str) -> None:
        self.keys.setdefault(group, {}).setdefault(key, []).append(name)


def take(v: str, to: str) -> str:
    return f"h = mix(h, {v}); e = h % 3 == 0 ? {to} : e;"


def put(v: str, to: str) -> str:
    return f"{take(v, to)} if (h % 4 != 0) {{ {v} = h; {to} = e; }}"


class Game:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        self.tangle = (1, 0.3, 0.6)[seed % 3]  # how often a system does what keeps it out of a tile
        kinds = ({}, {}, {"layout": "fields"}, {"layout": "fields"}, {"storage": "sparse"})
        self.components = {name: {"fields": FIELDS, **self.dice.choice(kinds)} for name in DATA}
        self.components["F"]["toggle"] = True
        self.components |= {"Red": {}, "Blue": {"storage": "table"}}
        self.files = {"systems/mix.h": MIX}
        self.systems: dict[str, dict] = {}
        for number in range(24):
            self.add_system(f"s{number}")
        self.files["systems/lucky.c"] = (
            '#include "game/systems/lucky.h"\n'
            "static inline bool game_lucky(const game_lucky_ctx *ctx) {\n"
            "    WEFT_EACH(game_lucky_q, it, ctx) {\n"
            f"        return {self.member('it', 'B', 'v', looped=True)} % 3 != 0;\n"
            "    }\n    return true;\n}\n"
        )

    def schema(self) -> dict:
        visible = ("next_schedule", "next_phase", "next_frame")
        return {
            "project": "game",
            "components": self.components,
            "resources": {name: {"fields": {**FIELDS, "on": "bool = true"}} for name in RESOURCES},
            "events": {name: {"fields": FIELDS, "visible": self.dice.choice(visible)} for name in EVENTS},
            "prefabs": {"Whole": {"components": list(DATA)}, "Half": {"components": [*DATA[:3], "Red"]}},
            "conditions": {"lucky": {"queries": {"q": {"read": "B"}}}},
            "systems": self.systems,
        }

    def chance(self, odds: float) -> bool:
        return self.dice.random() < odds

    def by_fields(self, name: str) -> bool:
        return "layout" in self.components[name]

    def member(self, row: str, name: str, part: str, looped: bool) -> str:
        if looped and self.by_fields(name):
            return f"(*{row}.{name.lower()}.{part})"
        return f"{row}.{name.lower()}->{part}"

    def reach(self, body: Body, most: int) -> list[str]:
        """Picks components for a further query or lookup. Reaching one with `layout: fields` twice may be an error."""
        free = [name for name in DATA if not (self.by_fields(name) and name in body.reached)]
        names = self.dice.sample(free, min(len(free), self.dice.randint(1, most)))
        body.reached.update(names)
        return names

    def query(self, body: Body, row: str, looped: bool) -> tuple[dict, list[str]]:
        terms: dict = {}
        lines = [f"e = h % 2 == 0 ? {row}.entity : e;"]
        names = self.reach(body, 3)
        for name in names:
            role = self.dice.choice(("read", "read", "write", "write", "optional", "optional_write"))
            terms.setdefault(role, []).append(name)
            use = put if "write" in role else take
            line = use(self.member(row, name, "v", looped), self.member(row, name, "to", looped))
            present = f"{row}.{name.lower()}" + (".v" if looped and self.by_fields(name) else "")
            lines.append(f"if ({present}) {{ {line} }}" if "optional" in role else line)
        if self.chance(0.5):
            terms[self.dice.choice(("with", "without"))] = self.dice.choice(TAGS)
        watchable = [name for name in terms.get("read", []) + terms.get("write", []) if name in "ADF"]
        if watchable and self.chance(0.3 * self.tangle):
            terms[self.dice.choice(("changed", "changed", "any_changed", "added"))] = watchable
        if self.chance(0.1):
            terms["entities"] = self.dice.choice(("inactive", "all"))
        if "F" in terms.get("read", []) + terms.get("write", []) and self.chance(0.3):
            terms["components"] = self.dice.choice(("disabled", "all"))
        return terms, lines

    def add_reads(self, body: Body, name: str, each: bool) -> None:
        """Adds reads beyond the row. They are rare in `each` systems, so that many of those stay row-local."""
        odds = 0.15 * self.tangle if each else 0.6
        if self.chance(odds):
            terms, lines = self.query(body, "it", looped=True)
            body.keys["queries"] = {"q": terms}
            leave = "break;" if each else ""
            body.lines.append(f"WEFT_EACH(game_{name}_q, it, ctx) {{ {' '.join(lines)} {leave} }}")
        if self.chance(odds):
            event = self.dice.choice(EVENTS)
            body.declare("events", "read", event)
            span = f"ctx->events.{event.lower()}"
            first = f"{span}.count - ({span}.count != 0)" if each else "0"
            taken = take(f"{span}.items[i].v", f"{span}.items[i].to")
            body.lines.append(f"for (size_t i = {first}; i < {span}.count; i++) {{ {taken} }}")
        for component in self.reach(body, 1) if self.chance(odds * 1.5) else ():
            writes = self.chance(0.3)
            body.declare("lookups", "write" if writes else "read", component)
            c_name, handle = f"game_{component}", component.lower()
            found = f"{c_name}_lookup(ctx->lookup.{handle}, e, &seen)"
            body.lines.append(f"{{ {c_name} seen; if ({found}) {{ {take('seen.v', 'seen.to')} }} }}")
            if writes:
                body.lines.append(f"{c_name}_store(ctx->store.{handle}, e, ({c_name}){VALUE});")
        if self.chance(odds * 2):
            resource, writes = self.dice.choice(RESOURCES), self.chance(0.2 if each else 0.7)
            body.declare("resources", "write" if writes else "read", resource)
            at = f"ctx->res.{resource.lower()}->"
            body.lines.append(
                f"{put(at + 'v', at + 'to')} {at}on = h % 4 != 1;" if writes else take(at + "v", at + "to")
            )

    def add_effects(self, body: Body, each: bool) -> None:
        component, tag, event = self.dice.choice(DATA), self.dice.choice(TAGS), self.dice.choice(EVENTS)
        c, t = component.lower(), tag.lower()
        effects = (
            ("events", "emit", event, f"game_{event}_emit(ctx->emit.{event.lower()}, (game_{event}){VALUE})"),
            ("commands", "add", component, f"game_{component}_queue_add(ctx->add.{c}, e, (game_{component}){VALUE})"),
            ("commands", "add", tag, f"game_{tag}_queue_add(ctx->add.{t}, e)"),
            ("commands", "remove", component, f"game_{component}_queue_remove(ctx->remove.{c}, e)"),
            ("commands", "remove", tag, f"game_{tag}_queue_remove(ctx->remove.{t}, e)"),
            ("commands", "enable", "F", "game_F_queue_enable(ctx->enable.f, e, h % 2 == 0)"),
            ("commands", "spawn", "Half", f"e = game_Half_queue_spawn(ctx->spawn.half, &(game_Half){{.a = {VALUE}}})"),
            ("commands", "spawn_late", "Half", f"game_Half_queue_spawn_late(ctx->spawn_late.half, &{HALF})"),
            ("commands", "destroy", None, "weft_queue_destroy(ctx->destroy, e)"),
            ("commands", "activate", None, "weft_queue_set_active(ctx->activate, e, h % 2 == 0)"),
        )
        for group, key, name, call in self.dice.sample(effects, self.dice.randint(0, 3)):
            if key == "spawn" and not self.chance(self.tangle):
                continue
            if name:
                body.declare(group, key, name)
            else:
                body.keys.setdefault(group, {})[key] = True
            body.lines.append(f"h = mix(h, 1); if (h % {101 if each else 3} == 0) {{ {call}; }}")
        if self.chance(0.05 if each else 1):
            body.keys["local"] = {"sum": "u32"}
            body.lines.append("ctx->local->sum = mix(ctx->local->sum, h);")

    def add_reduction(self, body: Body) -> None:
        owner, operator = self.dice.choice(DATA + RESOURCES), self.dice.choice(("sum", "min", "max"))
        body.declare("reduce", operator, f"{owner}.v")
        entity = "e, " if owner in DATA else ""
        body.lines.append(f"game_{owner}_v_{operator}(ctx->{operator}.{owner.lower()}.v, {entity}h);")

    def placement(self) -> dict:
        keys: dict = {"schedule": self.dice.choice(("update", "update", "update", "fixed_update"))}
        peers = [name for name, system in self.systems.items() if system["schedule"] == keys["schedule"]]
        resource = self.dice.choice(RESOURCES)
        choices = {
            "run_if": self.dice.choice((f"{resource}.on", "lucky")),
            "on_change": f"{resource}.v",
            "interval": 0.03,
            "priority": self.dice.randint(-1, 1),
            "serial": True,
            "main_thread": True,
        } | ({self.dice.choice(("after", "parent")): self.dice.choice(peers)} if peers else {})
        odds = {"run_if": 0.25, "on_change": 0.05, "serial": 0.05, "main_thread": 0.05}
        keys |= {key: value for key, value in choices.items() if self.chance(odds.get(key, 0.12))}
        if "main_thread" in keys:
            keys.pop("serial", None)
        return keys

    def add_system(self, name: str) -> None:
        body = Body(self.placement())
        each = not self.chance(0.25 * self.tangle)
        last: list[str] = []
        if each:
            body.keys["each"], last = self.query(body, "row", looped=False)
            body.lines += last
        self.add_reads(body, name, each)
        self.add_effects(body, each)
        if self.chance(0.3 * self.tangle):
            self.add_reduction(body)
        self.systems[name] = body.keys
        row = f", game_{name}_row row" if each else ""
        self.files[f"systems/{name}.c"] = "\n    ".join(
            (
                f'#include "game/systems/{name}.h"\n#include "mix.h"\n'
                f"static inline void game_{name}(const game_{name}_ctx *ctx{row}) {{",
                f"uint32_t h = mix({len(self.systems)}, (uint32_t)ctx->time.frame);",
                "weft_entity e = weft_entity_null();",
                *(["h = mix(h, row.entity.index);"] if each else []),
                *body.lines,
                *last,
                "(void)h; (void)e;\n}\n",
            )
        )
