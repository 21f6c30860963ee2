"""Reads the tests that decide whether a system runs: `run_if`, `run_unless`, `on_change`, `on_enter`, `on_exit`."""

from __future__ import annotations

import re
from typing import cast

from weft import model
from weft.check.scope import Scope, Symbol
from weft.check.states import States
from weft.check.values import Values
from weft.diagnostics import Note
from weft.load.nodes import Text
from weft.model import Condition, Equals, Resource, ResourcePath, RunCondition
from weft.parse import report_c_comment

_PATH = r"[A-Za-z]\w*(?:\.[A-Za-z]\w*)*"
_TEST = re.compile(rf"\s*({_PATH})\s*(?:(==|!=)((?:[^=&<>]|<<|>>|&(?!&))+))?", re.A)


class RunConditions:
    def __init__(self, scope: Scope, values: Values, states: States) -> None:
        self._scope = scope
        self._values = values
        self._states = states
        self._diagnostics = scope.diagnostics

    def run_conditions(self, owner: Symbol) -> tuple[RunCondition, ...]:
        keys = [key for key in owner.body.values if key in ("run_if", "run_unless")]
        found = [self._run_condition(key, text, owner) for key in keys for text in owner.body.texts(key)]
        return tuple(run_condition for run_condition in found if run_condition)

    def watched(self, owner: Symbol) -> tuple[ResourcePath, ...]:
        paths = []
        for text in owner.body.texts("on_change"):
            if re.fullmatch(_PATH, text.value, re.A):
                paths.append(self._path(text, owner))
            else:
                fix = Note("write 'Resource' or 'Resource.field', and several as a list")
                self._diagnostics.error(text.place, f"'on_change' cannot watch {text}", fix)
        return tuple(path for path in paths if path)

    def transition(self, owner: Symbol, key: str) -> Equals | None:
        text = owner.body.text(key)
        if text is None or key in self._states.trigger_keys(owner):
            return None
        form = _TEST.fullmatch(text.value)
        if not form or form[2] != "==":
            self._diagnostics.error(text.place, f"'{key}' takes a state, written as 'Resource.field == value'")
            return None
        path = self._path(text.part(*form.span(1)), owner)
        return self._equals(path, text.part(*form.span(3)), owner) if path else None

    def _run_condition(self, key: str, text: Text, owner: Symbol) -> RunCondition | None:
        if self._states.is_test(text, owner):
            found = self._states.test(text, key, owner)
            return RunCondition(found, key == "run_if", f"{key}: {found.text}", text.place) if found else None
        form = _TEST.fullmatch(text.value)
        if not form:
            if not report_c_comment(text, self._diagnostics):
                forms = Note("write 'Resource.field', 'Resource.field == value' or '!= value', or a list of such tests")
                rest = Note("for anything else, declare a condition with a C body under 'conditions'")
                self._diagnostics.error(text.place, f"{text} is not a test", forms, rest)
            return None
        subject = text.part(*form.span(1))
        value = text.part(*form.span(3)) if form[2] else None
        test: Equals | Resource | Condition | None
        if not value and self._scope.head_length(subject, owner.module, Resource, Condition) == len(subject.value):
            test = self._whole(subject, owner)
        else:
            path = self._path(subject, owner)
            test = self._equals(path, value, owner) if path else None
        spelt = f"{subject.value} {form[2]} {value.value}" if value else subject.value
        return (
            RunCondition(test, (key == "run_if") == (form[2] != "!="), f"{key}: {spelt}", text.place) if test else None
        )

    def _whole(self, name: Text, owner: Symbol) -> Resource | Condition | None:
        found = self._scope.find(name, owner.module, f"{owner} tests", Resource, Condition)
        if isinstance(found, Resource) and not found.optional:
            fix = Note(f"test one of its fields, as in '{name.value}.field', or give it 'optional: true'")
            self._diagnostics.error(name.place, f"the resource {name} is always present, so this tests nothing", fix)
        return cast("Resource | Condition | None", found)

    def _path(self, text: Text, owner: Symbol) -> ResourcePath | None:
        head = self._scope.head_length(text, owner.module, Resource, Condition)
        resource = self._scope.find(text.part(0, head), owner.module, f"{owner} tests", Resource)
        if resource is None:
            return None
        path = self._values.field_path(text, head, resource)
        return None if path is None else ResourcePath(resource, path, text.place)

    def _equals(self, path: ResourcePath, value: Text | None, owner: Symbol) -> Equals | None:
        name, type = (path.path[-1].name, path.path[-1].type) if path.path else (path.resource.name, None)
        kind = type.kind if isinstance(type, model.Scalar) else "enum" if isinstance(type, model.Enum) else None
        if type is None or kind not in ("bool", "signed", "unsigned", "enum"):
            fix = Note("for anything else, declare a condition with a C body under 'conditions'")
            self._diagnostics.error(path.place, f"a test needs a bool, an integer or an enum, and '{name}' is not", fix)
            return None
        if value:
            return Equals(path, cast(int, self._values.read(value, type, 0, owner.module)))
        if kind != "bool":
            self._diagnostics.error(path.place, f"'{name}' is not a bool", Note("compare it, with '==' or '!='"))
        return Equals(path, True)
