"""Lowers `regions` to the tables of weft/private/partition.h."""

from __future__ import annotations

import hashlib
from dataclasses import replace

from weft import model
from weft.lower import names
from weft.lower.indexes import key_fields
from weft.lower.literals import Braces, array, members, number
from weft.plan.result import Merge, Plan, Stage

HEADER = "weft/private/partition.h"


def _merge(item: Merge) -> Braces:
    reduction = item.reduction
    holders = (reduction.owner, *(model.innermost(field.type) for field in reduction.path))
    path = [one.fields.index(field) for one, field in zip(holders, reduction.path) if isinstance(one, model.Record)]
    owner = f"&{names.table(reduction.owner)}"
    return members(
        reduction.text,
        component=owner if isinstance(reduction.owner, model.Component) else None,
        resource=owner if isinstance(reduction.owner, model.Resource) else None,
        path=array("const size_t", map(str, path)),
        path_length=len(path),
        op=f"WEFT_OPERATOR_{reduction.operator.upper()}",
        observed=item.observed,
    )


def _stage(item: Stage) -> Braces:
    return members(
        schedule=f"&{names.table(item.schedule)}",
        has_ghosts=item.has_ghosts,
        moves=item.moves,
        writes_shared=item.writes_shared,
        merges=array("const weft_merge", map(_merge, item.merges)),
        merge_count=len(item.merges),
    )


def _digest(schema: model.Schema) -> int:
    """Line ends do not count, so one checkout gives one digest on every platform."""
    texts = (b"\n".join(path.read_bytes().splitlines()) for path in schema.files)
    return int.from_bytes(hashlib.sha256(b"\0".join(texts)).digest()[:8], "big")


def partition(plan: Plan) -> Braces | None:
    schema = plan.schema
    if schema.regions is None:
        return None
    key = schema.regions.key
    shared = [f"&{names.table(one)}" for one in schema.resources if one.shared]
    table = members(
        component=f"&{names.table(key[0].component)}",
        fields=key_fields(key),
        field_count=len(key),
        reach=number(model.SCALARS["f64"], schema.reach),
        shared=array("const weft_resource *const", shared),
        shared_count=len(shared),
        stages=array("const weft_stage", map(_stage, plan.stages)),
        stage_count=len(plan.stages),
        digest=number(model.SCALARS["u64"], _digest(schema)),
    )
    return replace(table, cast="&(const weft_partition)")
