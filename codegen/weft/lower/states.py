"""Lowers states, each to the header of an enum with the functions that read and change it."""

from __future__ import annotations

from dataclasses import replace

from weft import model
from weft.lower import data, names, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import members

_SUFFIXES = "state get enter scope enter_handle queue_enter scope_handle queue_scope"


def state(builder: ModuleBuilder, item: model.State) -> None:
    by = names.owner(item)
    view = data.enum_view(builder, item)
    vars(view.n).update(vars(builder.claims.required(names.stem(item), by, _SUFFIXES)))
    traits = frozenset(("inner",) if item.within else ())
    builder.add_public(names.header(item), by, "state.h", (), replace(view, traits=traits), required=True)
    mark = members(label=tables.label_of(item), type=f"&{names.table(item)}", origin="WEFT_ORIGIN_RUNTIME")
    table = members(mark=mark, within=tables.state_test(item.within))
    builder.tables += [tables.enum_type(item), tables.define("weft_state", names.state_table(item), table)]
