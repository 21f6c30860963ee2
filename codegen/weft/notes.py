"""What the inspector shows of a schema and a running game does not hold: the `doc` texts, and the plan's reasons."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from weft import model
from weft.plan import show
from weft.plan.result import Plan


def notes(plan: Plan) -> dict[str, Any]:
    """Returns the result of the request `schema.notes`."""
    docs = {name: doc for name, doc in _docs(plan.schema) if doc}
    return {"docs": docs, "plan": json.loads(show.as_json(plan, pairs=False))}


def _docs(schema: model.Schema) -> Iterator[tuple[str, str]]:
    """Where two kinds of declaration share a name, the later one stands, so those that the page edits come last."""
    declarations: tuple[model.Declaration, ...] = (
        *(*schema.schedules, *schema.conditions, *schema.indexes, *schema.queries, *schema.sets, *schema.systems),
        *(*schema.commands, *schema.pools, *schema.prefabs, *schema.enums, *schema.states, *schema.externs),
        *(*schema.structs, *schema.events, *schema.resources, *schema.components),
    )
    for declaration in declarations:
        name = f"{declaration.module.name}.{declaration.name}"
        yield name, declaration.doc
        if isinstance(declaration, model.Record):
            yield from ((f"{name}.{field.name}", field.doc) for field in declaration.fields)
        elif isinstance(declaration, model.Enum):
            yield from ((f"{name}.{value.name}", value.doc) for value in declaration.values)
        elif isinstance(declaration, model.System):
            yield from ((f"{name}.local.{field.name}", field.doc) for field in declaration.local)
