"""Lowers what an index by place has of its own: its table's further members, and what a search yields."""

from __future__ import annotations

from weft import model
from weft.lower import names
from weft.lower.builder import ModuleBuilder
from weft.lower.literals import Braces, Expression, array, comment, members, number, string
from weft.lower.views import Member, SpaceView, Struct
from weft.model import SCALARS

_SUFFIXES = "index index_query index_handle view hit batch begin next next_batch nearest"


def _period(period: float | model.ResourcePath) -> Braces:
    if not isinstance(period, model.ResourcePath):
        return members(length=number(SCALARS["f64"], period))
    member = ".".join(field.name for field in period.path)
    kind = period.path[-1].type
    field = members(
        path=string(member),
        type=f"&{names.type_table(kind, period.resource.module)}",
        offset=f"offsetof({names.stem(period.resource)}, {member})",
    )
    return members(resource=f"&{names.table(period.resource)}", field=field)


def table_members(item: model.Index) -> dict[str, Expression | int | None]:
    if item.space is None:
        return {}
    carried = item.query.read[1:]
    return {
        "radius": number(SCALARS["f64"], item.space.radius),
        "wrap": array("const weft_period", map(_period, item.space.wrap)),
        "carried": array("const weft_component *const", (f"&{names.table(one)}" for one in carried)),
        "carried_count": len(carried),
        "sort": item.space.sort,
    }


def symbols(builder: ModuleBuilder, item: model.Index) -> names.Symbols:
    return builder.claims.required(names.stem(item), names.owner(item), _SUFFIXES)


def view(builder: ModuleBuilder, item: model.Index, n: names.Symbols) -> SpaceView:
    """The index's columns are the entities, then each component whole, followed by its fields if it is split."""
    narrow = all(one.type is SCALARS["f32"] for one in item.key)
    real, axes = "float" if narrow else "double", len(item.key)
    member = names.member_names(item.query.read, builder.module)
    hit = [
        Member("weft_entity entity"),
        Member(f"{real} offset[{axes}]", comment("From the point to the entity, by the shortest way.", 4)),
        Member(f"{real} distance2", comment("The square of the distance.", 4)),
    ]
    batch = [
        Member(
            "int32_t within[WEFT_LANES]", comment("1 for an entity that the search finds, and 0 for one to ignore.", 4)
        ),
        Member("const weft_entity *entities"),
        Member(f"{real} offset[{axes}][WEFT_LANES]", comment("These and `distance2` are zero where `within` is.", 4)),
        Member(f"{real} distance2[WEFT_LANES]"),
    ]
    hit_values, batch_values = [], []
    column = 1
    for component in item.query.read:
        name = member[component]
        whole = f"{names.stem(component, 'at')}(columns + {column}, at)"
        hit.append(Member(f"const {names.stem(component)} *{name}"))
        if component.layout == "fields":
            whole = f"(const {names.stem(component)} *)columns[{column}] + at"
            fields = names.stem(component, "const_fields")
            batch.append(Member(f"{fields} {name}"))
            batch_values.append((name, f"{fields}_at(columns + {column + 1}, at)"))
            column += len(component.fields)
        else:
            batch.append(hit[-1])
            batch_values.append((name, whole))
        hit_values.append((name, whole))
        column += 1
    named = [(name, names.owner(component)) for component, name in member.items()]
    for struct, own in ((n.hit, "entity offset distance2"), (n.batch, "within entities offset distance2")):
        builder.claims.members(struct, [*((name, None) for name in own.split()), *named], own)
    point = "xyz"[:axes]
    return SpaceView(
        n=n,
        doc=comment(item.doc or f"Finds entities by place: {', '.join(map(str, item.key))}."),
        hit=Struct(n.hit, comment("One entity that WEFT_EACH_WITHIN finds, with the index's copies."), tuple(hit)),
        batch=Struct(
            n.batch, comment("For WEFT_EACH_BATCH_WITHIN: each pointer leads to WEFT_LANES values."), tuple(batch)
        ),
        hit_values=tuple(hit_values),
        batch_values=tuple(batch_values),
        lanes="narrow" if narrow else "wide",
        axes=tuple(range(axes)),
        parameters=", ".join(f"{real} {name}" for name in ("radius", *point)),
        arguments=", ".join(
            [f"(double){name}" if narrow else name for name in ("radius", *point)] + ["0"] * (3 - axes)
        ),
    )
