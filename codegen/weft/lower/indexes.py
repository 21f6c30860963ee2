"""Lowers an index to its table, and to the typed functions that search it."""

from __future__ import annotations

from weft import model
from weft.lower import names, queries, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import array, comment, members, string
from weft.lower.views import Definition, IndexView


def _table(item: model.Index, n: names.Symbols) -> Definition:
    fields = [
        members(
            path=string(one.member),
            type=f"&{names.type_table(one.type, one.home)}",
            offset=f"offsetof({names.stem(one.component)}, {one.member})",
        )
        for one in item.key
    ]
    value = members(
        label=tables.label_of(item),
        component=f"&{names.table(item.component)}",
        fields=array("const weft_index_field", fields),
        field_count=len(fields),
        query=f"&{n.index_query}",
    )
    return tables.define("weft_index", n.index, value)


def index(builder: ModuleBuilder, item: model.Index) -> None:
    by = names.owner(item)
    n = builder.claims.required(names.stem(item), by, "index index_query index_handle lookup find")
    parameters, addresses = [], []
    for number, one in enumerate(item.key, 1):
        unique = sum(other.path[-1].name == one.path[-1].name for other in item.key) == 1
        name = f"key{'' if unique else number}_{one.path[-1].name}"
        is_text = isinstance(one.item_type, model.String)
        parameters.append(f"const char *{name}" if is_text else names.declare(one.item_type, one.home, name))
        addresses.append(name if is_text else f"&{name}")
    doc = item.doc or f"Finds entities by {', '.join(map(str, item.key))}."
    view = IndexView(n, comment(doc), ", ".join(parameters), ", ".join(addresses))
    builder.add_public(names.header(item), by, "index.h", [names.header(item.component)], view, required=True)
    builder.tables += [queries.table(item.query, n.index_query, item.name, static=True), _table(item, n)]
