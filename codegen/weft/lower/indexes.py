"""Lowers an index to its table, and to the typed functions that search it."""

from __future__ import annotations

from weft import model
from weft.lower import names, queries, spaces, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import Braces, array, comment, members, string
from weft.lower.views import Definition, IndexView


def key_fields(key: tuple[model.FieldPath, ...]) -> Braces | None:
    fields = [
        members(
            path=string(one.member),
            type=f"&{names.type_table(one.type, one.home)}",
            offset=f"offsetof({names.stem(one.component)}, {one.member})",
        )
        for one in key
    ]
    return array("const weft_index_field", fields)


def _table(item: model.Index, n: names.Symbols) -> Definition:
    value = members(
        label=tables.label_of(item),
        component=f"&{names.table(item.component)}",
        fields=key_fields(item.key),
        field_count=len(item.key),
        query=f"&{n.index_query}",
        **spaces.table_members(item),
    )
    return tables.define("weft_index", n.index, value)


def _by_value(item: model.Index, n: names.Symbols) -> IndexView:
    parameters, addresses = [], []
    for number, one in enumerate(item.key, 1):
        unique = sum(other.path[-1].name == one.path[-1].name for other in item.key) == 1
        name = f"key{'' if unique else number}_{one.path[-1].name}"
        is_text = isinstance(one.item_type, model.String)
        parameters.append(f"const char *{name}" if is_text else names.declare(one.item_type, one.home, name))
        addresses.append(name if is_text else f"&{name}")
    doc = item.doc or f"Finds entities by {', '.join(map(str, item.key))}."
    return IndexView(n, comment(doc), ", ".join(parameters), ", ".join(addresses))


def index(builder: ModuleBuilder, item: model.Index) -> None:
    by = names.owner(item)
    includes = map(names.header, item.query.read)
    if item.space:
        n = spaces.symbols(builder, item)
        builder.add_public(names.header(item), by, "space.h", includes, spaces.view(builder, item, n), required=True)
    else:
        n = builder.claims.required(names.stem(item), by, "index index_query index_handle lookup find")
        builder.add_public(names.header(item), by, "index.h", includes, _by_value(item, n), required=True)
    builder.tables += [queries.table(item.query, n.index_query, item.name, static=True), _table(item, n)]
