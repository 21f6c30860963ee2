"""Lowers `run_if`, `run_unless`, `on_change`, `on_enter` and `on_exit` to weft_condition tables."""

from __future__ import annotations

from weft.lower import names, tables
from weft.lower.literals import Braces, int64, members, string
from weft.model import Condition, Declaration, Equals, ResourcePath, RunCondition, StateTest, System


def _on_path(check: str, path: ResourcePath, value: int = 0, negated: bool = False, remark: str = "") -> Braces:
    table, home = names.stem(path.resource, "type"), path.resource.module
    for field in path.path:
        table = names.type_table(field.type, home)
        home = field.type.module if isinstance(field.type, Declaration) else home
    steps = [field.name for field in path.path]
    return members(
        remark,
        check=f"WEFT_CHECK_{check}",
        negated=negated,
        resource=f"&{names.table(path.resource)}",
        path=string(".".join((path.resource.name, *steps))),
        type=f"&{table}",
        offset=f"offsetof({names.stem(path.resource)}, {'.'.join(steps)})" if steps else None,
        value=int64(value) if value else None,
    )


def run_condition(item: RunCondition) -> Braces:
    test, negated = item.test, not item.expected
    if isinstance(test, Equals):
        return _on_path("EQUAL", test.field, test.value, negated, item.text)
    if isinstance(test, StateTest):
        return members(item.text, check="WEFT_CHECK_STATE", negated=negated, test=tables.state_test(test))
    if isinstance(test, Condition):
        return members(item.text, check="WEFT_CHECK_BODY", negated=negated, body=f"&{names.table(test)}")
    return _on_path("PRESENT", ResourcePath(test, (), item.place), 0, negated, item.text)


def triggers(system: System) -> tuple[list[Braces], list[str]]:
    """Returns the tables of a system's triggers, and the headers that they need."""
    found = [("CHANGE", path, 0) for path in system.on_change]
    for check, state in (("ENTER", system.on_enter), ("EXIT", system.on_exit)):
        if state:
            found.append((check, state.field, state.value))
    return [_on_path(*trigger) for trigger in found], [names.header(path.resource) for _, path, _ in found]
