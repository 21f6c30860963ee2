"""The record of which names release 1.0.0 generates. Nothing is ever added here.

A schema that needs one of these names twice is refused. Every other generated name is newer than some valid schema, so
`claims.py` leaves it out wherever a schema needs it for something else.
"""

from __future__ import annotations

from typing import Union

from weft import model
from weft.lower import names, tables

# What a group of names is generated for. A string stands for something that is no object of the model.
Subject = Union[model.Declaration, model.Module, model.Hook, model.EnumValue, model.Type, str]

ITSELF = "stem"  # in a list of suffixes, the name that has none

_VALUE = "stem type initial default "
_QUERY = "row batch fill begin next next_batch next_item get count first rows "
_SUFFIXES: dict[type | str, str] = {
    model.Constant: "stem",
    model.EnumValue: "stem",
    model.Enum: "stem type default name",
    model.Struct: _VALUE,
    model.Extern: _VALUE,
    model.Array: "type",
    model.String: "type",
    model.Event: _VALUE + "event span send send_many recent clear emit_handle emit emit_many clear_handle queue_clear",
    model.Prefab: _VALUE
    + "prefab spawn spawn_many reserve set remove first next count is spawn_handle queue_spawn queue_spawn_many "
    + "queue_reserve add_handle queue_add queue_add_if_absent remove_handle queue_remove",
    model.Pool: "pool acquire release available acquire_handle queue_acquire queue_available release_handle "
    + "queue_release",
    model.Condition: "stem ctx entry body",
    model.Hook: "stem ctx entry body",
    model.Schedule: "schedule",
    model.SystemSet: "set",
    model.SubApp: "app",
    "top-level query": _QUERY + "query",
    "context query": _QUERY + "handle",
    "query table": "query",
    "computation": "stem entry",
    "module hook": "stem entry",
}

# The members that Weft itself puts beside those that a schema names.
ROW_MEMBERS = "entity active enabled"
BATCH_MEMBERS = "count entities"
_CONTEXT_MEMBERS = """
    time entities heap local tasks world res queries entered left lookup store events emit spawn acquire release add
    remove insert enable clear_events create clone destroy clear activate rename reparent clear_world trim call exit
    main
"""
_EVENTS_MEMBERS = "created destroyed added removed inserted"

_HEADER_TEMPLATES = """
    body.h component.h constants.h enum.h event.h extern.h list.h param.h pool.h prefab.h project.h query.h resource.h
    struct.h
"""


def suffixes(subject: Subject) -> list[str]:
    """Some depend on the subject's keys: `pointer` would be a new name for a component with `layout: fields`."""
    if isinstance(subject, model.Component):
        found = _component(subject)
    elif isinstance(subject, model.Enum):
        found = _SUFFIXES[model.Enum]
    elif isinstance(subject, model.List):
        found = _list(subject)
    elif isinstance(subject, model.Resource):
        found = _VALUE + "resource_info resource read insert insert_handle queue_insert callback relay subscribe"
        if subject.optional:
            found += " remove remove_handle queue_remove"
    elif isinstance(subject, model.System):
        found = "stem ctx entry system row loop" if subject.each else "stem ctx entry system"
    elif isinstance(subject, model.Param):
        found = "param computation" if subject.computed else "param"
    elif isinstance(subject, model.Module):
        found = "module" if subject.stubs else "module schema world_create"
    else:
        found = _SUFFIXES.get(subject if isinstance(subject, str) else type(subject), "")
    return found.split()


def _component(item: model.Component) -> str:
    found = "component has set add_if_absent remove value count lookup_handle lookup add_handle queue_add "
    found += "queue_add_if_absent remove_handle queue_remove "
    if item.toggle:
        found += "enable enabled enable_handle queue_enable lookup_enabled "
    if not item.is_tag:
        found += _VALUE + "get get_or_add gather scatter store_handle store "
        found += "fields const_fields fields_at const_fields_at" if item.layout == "fields" else "pointer at"
    return found


def _list(kind: model.List) -> str:
    plain_items = not tables.owns(kind.of) and not names.is_c_array(kind.of)
    if kind.max is None:
        return "stem type of push insert put erase assign clear" + (" resize edit" if plain_items else "")
    return "stem type push erase" if plain_items else "stem type"


def context_members(path: tuple[str, ...]) -> str:
    """Weft's own members of a context or a param, or of the struct at `path` inside one."""
    if path in ((), ("main",)):
        return _CONTEXT_MEMBERS
    return _EVENTS_MEMBERS if path == ("events",) else ""


def has_file(path: str, template: str, module: model.Module) -> bool:
    return template in _HEADER_TEMPLATES.split() or path in (f"{module.name}.c", f"{module.name}_plan.c")
