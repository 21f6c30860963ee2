"""Builds states and the tests on them, and the schedules of the systems that a change of state triggers."""

from __future__ import annotations

import re
from collections.abc import Iterable

from weft import model
from weft.check.scope import Scope, Symbol, check_former_names
from weft.check.values import Values
from weft.diagnostics import Note
from weft.load.nodes import Text
from weft.model import SCALARS, Schedule, State, StateTest, StateTrigger, System
from weft.parse import report_c_comment

_TEST = re.compile(r"\s*([A-Za-z]\w*(?:\.[A-Za-z]\w*)*)\s*(?:(==|!=)([^=&<>]*))?", re.A)
_TRIGGER_KEYS = ("on_exit", "on_enter")
_NOT_WHEN_TRIGGERED = {
    "schedule": "it runs in the middle of each change of state, whichever schedule asks for that",
    "interval": "it runs once for each change of state",
    "on_change": "move 'on_change' to a system that runs in a schedule",
}


class States:
    def __init__(self, scope: Scope, values: Values) -> None:
        self._scope = scope
        self._values = values
        self._diagnostics = scope.diagnostics
        self.schedules: dict[tuple[State, str], Schedule] = {}

    def state(self, symbol: Symbol) -> State | None:
        entries = symbol.body.table("values")
        within = self.under(symbol, "within")
        check_former_names(entries, self._diagnostics)
        if not entries:
            self._diagnostics.error(symbol.body.places["values"], f"{symbol} needs at least one value")
            return None
        values = tuple(
            model.EnumValue(name.value, body.doc, name.place, number, tuple(old.value for old in body.texts("was")))
            for number, (name, body) in enumerate(entries)
        )
        return State(**symbol.header, type=SCALARS["i32"], flags=False, values=values, was=symbol.was, within=within)

    def is_test(self, text: Text, owner: Symbol) -> bool:
        """Whether a test is meant for a state. So is a misspelt name before `==`, since a resource needs a field."""
        form = _TEST.fullmatch(text.value)
        if not (form and self._scope.symbols[State]):
            return False
        found = self._scope.candidates(form[1], owner.module, (State, model.Resource, model.Condition))
        return any(symbol.kind is State for symbol in found) if found else bool(form[2]) and "." not in form[1]

    def under(self, owner: Symbol, key: str) -> StateTest | None:
        text = owner.body.text(key)
        return self.test(text, key, owner) if text else None

    def test(self, text: Text, key: str, owner: Symbol) -> StateTest | None:
        form = _TEST.fullmatch(text.value)
        if not form or not form[2]:
            if not report_c_comment(text, self._diagnostics):
                fix = Note("write 'State == value', 'State == value | other' or 'State != value'")
                self._diagnostics.error(text.place, f"'{key}' takes a test on a state, and {text} is not one", fix)
            return None
        name = text.part(*form.span(1))
        state = self._scope.find(name, owner.module, f"{owner} tests", State)
        named = self._named_values(text.part(*form.span(3)), state, owner) if state else None
        if not (state and named):
            return None
        values = tuple(value for value in state.values if (value in named) == (form[2] == "=="))
        if not values:
            self._diagnostics.error(text.place, f"{text} never holds, since it rules out every value")
            return None
        spelt = f"{name.value} {form[2]} {' | '.join(value.name for value in named)}"
        return StateTest(state, values, spelt)

    def _named_values(self, text: Text, state: State, owner: Symbol) -> list[model.EnumValue]:
        """Returns none after an error."""
        errors = self._diagnostics.error_count
        bars = [-1, *(at for at, character in enumerate(text.value) if character == "|"), len(text.value)]
        words = [text.part(start + 1, end) for start, end in zip(bars, bars[1:])]
        if not all(word.value for word in words):
            fix = Note("name one value, or several with one '|' between each two")
            self._diagnostics.error(text.place, f"a value of '{state.name}' is missing here", fix)
            return []
        numbers = dict.fromkeys(self._values.read(word, state, 0, owner.module) for word in words)
        named = [value for value in state.values if value.value in numbers]
        return named if self._diagnostics.error_count == errors else []

    def scope(self, symbol: Symbol, sources: Iterable[model.Prefab | model.SystemSet]) -> StateTest | None:
        """Its own scope wins, and then that of the last of its bases or sets that has one."""
        inherited = [source.scope for source in sources if source.scope]
        return self.under(symbol, "scope") or (inherited[-1] if inherited else None)

    def trigger_keys(self, symbol: Symbol) -> list[str]:
        """Those of `on_exit` and `on_enter` that a system has on a state."""
        texts = ((key, symbol.body.text(key)) for key in _TRIGGER_KEYS)
        return [key for key, text in texts if text and self.is_test(text, symbol)]

    def triggers(self, symbol: Symbol, parent: System | None) -> tuple[StateTrigger, ...]:
        """A subsystem has its parent's."""
        keys, places = self.trigger_keys(symbol), symbol.body.places
        inherited = parent.state_triggers if parent else ()
        if keys and parent:
            fix = Note(f"leave '{keys[0]}' out to follow the parent, or order the two with 'after'")
            self._diagnostics.error(places[keys[0]], f"{symbol} runs with its parent, so no state can trigger it", fix)
        elif keys or inherited:
            on_fields = {key: "move it to a system that runs in a schedule" for key in _TRIGGER_KEYS if key not in keys}
            for key, remedy in {**_NOT_WHEN_TRIGGERED, **on_fields}.items():
                if key in symbol.body:
                    what = f"'{key}' on a resource" if key in on_fields else f"'{key}'"
                    text = f"{symbol} is triggered by a state, so it cannot have {what}"
                    self._diagnostics.error(places[key], text, Note(remedy))
        tests = ((key, self.under(symbol, key)) for key in keys)
        return inherited or tuple(StateTrigger(self._schedule(test.state, key), test) for key, test in tests if test)

    def _schedule(self, state: State, key: str) -> Schedule:
        made = Schedule(
            f"{key} {state.name}",
            state.module,
            "",
            state.place,
            builtin=False,
            phase=None,
            manual=False,
            executor="parallel",
            trigger=key,
        )
        return self.schedules.setdefault((state, key), made)
