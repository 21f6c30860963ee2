"""Lowers queries: their tables, their rows, and the functions that iterate over them.

A query's terms start with its columns, in the order of `columns`, so column c is bound at `bindings[1 + c]`.
"""

from __future__ import annotations

from dataclasses import dataclass

from weft import model
from weft.lower import names, released, tables
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import Braces, array, comment, members, string
from weft.lower.names import Owner
from weft.lower.views import Definition, Member, QueryView, Struct
from weft.model import Component, Query

_MATCH_MODES = {"inactive": "WEFT_MATCH_OFF", "disabled": "WEFT_MATCH_OFF", "all": "WEFT_MATCH_ALL"}
_FUNCTIONS = "row batch fill begin next next_batch next_item get count first rows"


@dataclass(frozen=True)
class Column:
    """A component that a query fetches into its rows."""

    component: Component
    member: str
    slot: int
    writes: bool
    present: str  # for an optional term, the test of row `at`; else ""

    @property
    def columns(self) -> str:
        return f"bindings[{self.slot}].columns"

    @property
    def row(self) -> str:
        if self.component.storage == "table":
            return "at"
        return f"weft_sparse_row(bindings[{self.slot}], weft_bound_entities(bindings)[at])"

    def declaration(self, by_fields: bool) -> str:
        if self.component.is_tag:
            return f"bool {self.member}"
        if by_fields and self.component.layout == "fields":
            return f"{names.stem(self.component, self._fields)} {self.member}"
        return f"{'' if self.writes else 'const '}{names.stem(self.component)} *{self.member}"

    def value(self) -> str:
        """Returns the expression that points at the stored value of row `at`."""
        if self.component.is_tag:
            return self.present
        if self.component.layout == "fields":
            function = names.stem(self.component, self._fields, "at")
            if self.present:
                return f"{self.present} ? {function}({self.columns}, {self.row}) : {function}(NULL, 0)"
            return f"{function}({self.columns}, {self.row})"
        found = f"{names.stem(self.component, 'at')}({self.columns}, {self.row})"
        return f"{self.present} ? {found} : NULL" if self.present else found

    @property
    def _fields(self) -> str:
        return "fields" if self.writes else "const_fields"


def _terms(query: Query) -> list[tuple[model.Declaration, str]]:
    roles = {
        "WRITE": query.write,
        "READ": query.read,
        "OPTIONAL_WRITE": query.optional_write,
        "OPTIONAL": query.optional,
        "WITH": (*query.with_, *query.with_origins),
        "WITHOUT": (*query.without, *query.without_origins),
        "ADDED": query.added,
        "CHANGED": query.changed,
        "ANY_CHANGED": query.any_changed,
    }
    return [(item, role) for role, items in roles.items() for item in items]


def columns(query: Query, home: model.Module) -> list[Column]:
    member = names.member_names(query.fetched, home)
    found = []
    for slot, component in enumerate(query.fetched, 1):
        if slot <= len(query.write) + len(query.read):
            present = ""
        elif component.toggle and query.components == "enabled":
            present = f"weft_row_enabled(bindings, {slot}, at)"
        elif component.is_tag or component.storage == "sparse":
            present = f"weft_row_has(bindings, {slot}, at)"
        else:
            present = f"bindings[{slot}].columns"
        writes = component in query.write or component in query.optional_write
        found.append(Column(component, member[component], slot, writes, present))
    return found


def headers(query: Query) -> list[str]:
    return [names.header(item) for item, _ in _terms(query)]


def _order_key(query: Query, key: model.SortKey) -> Braces:
    field, component = key.field, key.field.component
    return members(
        term=query.fetched.index(component),
        column=component.fields.index(field.path[0]) if component.layout == "fields" else 0,
        offset=f"offsetof({names.stem(component)}, {field.member})",
        type=f"&{names.type_table(field.type, field.home)}",
        descending=key.descending,
    )


def table(query: Query, c_name: str, name: str, static: bool) -> Definition:
    terms = [
        members(
            component=f"&{names.table(item)}{'' if isinstance(item, Component) else '.mark'}", role=f"WEFT_ROLE_{role}"
        )
        for item, role in _terms(query)
    ]
    value = members(
        name=string(name),
        terms=array("const weft_term", terms),
        term_count=len(terms),
        entities=_MATCH_MODES.get(query.entities),
        components=_MATCH_MODES.get(query.components),
        parents_first=query.parents_first,
        derived=query.derived,
        order=array("const weft_order_key", (_order_key(query, key) for key in query.order_by)),
        order_count=len(query.order_by),
    )
    return tables.define("weft_query", c_name, value, static=static)


def row(
    builder: ModuleBuilder, query: Query, c_name: str, doc: str, by_fields: bool
) -> tuple[Struct, list[tuple[str, str]]]:
    """Returns the row's struct, and the members of its flags with their values."""
    fetched = columns(query, builder.module)
    flags = {}  # the `bool` members that Weft adds
    if query.entities == "all":
        flags["active"] = "weft_row_active(bindings, at)"
    slots: dict[model.Declaration, int] = {
        one: slot for slot, one in enumerate(query.fetched + query.with_, 1) if one.toggle
    }
    toggled = names.member_names(slots if query.components == "all" else (), builder.module)
    builder.claims.members(f"{c_name}.enabled", ((member, names.owner(one)) for one, member in toggled.items()))
    own = [(name, None) for name in ("entity", *flags, *(["enabled"] if toggled else []))]
    builder.claims.members(c_name, [*own, *_column_members(fetched)], released.ROW_MEMBERS)

    found = [Member("weft_entity entity")]
    for column in fetched:
        absent = "Whether it has the tag." if column.component.is_tag else "NULL if it is absent."
        found.append(Member(column.declaration(by_fields), comment(absent, 4) if column.present else ""))
    values = [(builder.claims.own_member(c_name, name), value) for name, value in flags.items()]
    found += [Member(f"bool {name}") for name, _ in values]
    if toggled:
        found.append(Member("enabled", members=tuple(Member(f"bool {member}") for member in toggled.values())))
        for one, member in toggled.items():
            values.append((f"enabled.{member}", f"weft_row_enabled(bindings, {slots[one]}, at)"))
    return Struct(c_name, comment(doc), tuple(found)), values


def _column_members(fetched: list[Column]) -> list[tuple[str, Owner]]:
    return [(column.member, names.owner(column.component)) for column in fetched]


def iterated(builder: ModuleBuilder, query: Query, stem: str, source: str, state: str | None) -> QueryView:
    """Lowers a query's row and batch functions. `state` says where a context holds its state; None if top-level."""
    kind, suffix = ("context query", "handle") if state else ("top-level query", "query")
    suffixes = f"{_FUNCTIONS} {suffix}{' sort' if query.order_by else ''}"
    n = builder.claims.symbols(kind, stem, names.owner(query), suffixes, itself=False)
    doc = query.doc or (query.source.doc if query.source else "")
    struct, flags = row(builder, query, n.row, doc or f"One entity of the query '{query.name}'.", by_fields=True)
    fetched = columns(query, builder.module)
    own = [("count", None), ("entities", None)]
    builder.claims.members(n.batch, [*own, *_column_members(fetched)], released.BATCH_MEMBERS)
    batch = (Member("size_t count"), Member("const weft_entity *entities"), *struct.members[1 : 1 + len(fetched)])
    values = tuple((column.member, column.value()) for column in fetched)
    return QueryView(
        n=n,
        row=struct,
        batch=Struct(n.batch, comment("A run of rows: each pointer leads to `count` values."), batch),
        row_values=(*values, *flags),
        batch_values=values,
        source=source,
        state=state or f"weft_world_query_state(source, &{n.query})",
        handle=state is not None,
        definitions=() if state else (tables.declaration("weft_query", n.query),),
    )


def top_level(builder: ModuleBuilder, query: Query) -> None:
    source = f"{'' if query.write or query.optional_write else 'const '}weft_world *source"
    view = iterated(builder, query, names.stem(query), source, None)
    includes = ["weft/adapters.h", *map(names.header, query.fetched)]
    builder.add_public(names.header(query), names.owner(query), "query.h", includes, view)
    builder.tables.append(table(query, names.table(query), query.name, static=False))
