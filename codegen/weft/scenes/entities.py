"""Checks the parents, names, pools and components of listed entities, and works out their values."""

from __future__ import annotations

from collections import Counter
from functools import partial

from weft import model
from weft.scenes.document import Node
from weft.scenes.names import D
from weft.scenes.outline import Entity, Outline
from weft.scenes.values import SceneValue, map_references, read_value


def check_entities(outline: Outline) -> None:
    context = outline.context
    taken = {(one.parent, one.local_name) for one in outline.entities if not one.source}
    acquired: Counter[model.Pool] = Counter()
    for entity in outline.entities:
        with context.going_on():
            _link_parent(outline, entity)
        with context.going_on():
            _check_local_name(entity, taken)
        if entity.source or outline.in_template:
            _read_components(outline, entity)
        if entity.pool and (stated := entity.get("pool")):
            acquired[entity.pool] += 1
            if acquired[entity.pool] == entity.pool.size + 1:
                text = f"the pool '{entity.pool.name}' has only {entity.pool.size} left"
                context.report(stated.error(f'{text}; raise its size, or use "prefab"'))
    _check_no_cycle(outline)


def check_resources(outline: Outline, resources: Node) -> None:
    seen: set[model.Resource] = set()
    for member in resources.members:
        with outline.context.going_on():
            resource = _find_once(outline, model.Resource, member, seen)
            if member.value is not None:
                read_value(member, member.name, resource, None, partial(_refer, outline))
            elif not resource.optional:
                raise member.error(f"'{member.name}' cannot be removed; give it `optional: true` in the schema")


def _link_parent(outline: Outline, entity: Entity) -> None:
    stated = entity.get("parent")
    if stated and entity.parent:
        stated.value = None
        raise stated.key_error('an entity under "children" has its parent; remove this key')
    if stated:
        entity.parent = outline.find(stated)
        if not entity.parent:
            raise outline.unknown(stated, "in this scene, as a parent must be")


def _check_local_name(entity: Entity, taken: set[tuple[Entity | None, str | None]]) -> None:
    stated, name = entity.get("local_name"), entity.local_name
    if not stated:
        return
    if entity.get("name"):
        raise stated.key_error('an entity has one name; remove "name" or "local_name"')
    if not name or "/" in name:
        raise stated.error("a local name cannot be empty or have a '/', which parts the names in a path")
    if (entity.parent, name) in taken:
        raise stated.error(f"an earlier sibling has the local_name '{name[:60]}'; change one of the two")
    taken.add((entity.parent, name))


def _check_no_cycle(outline: Outline) -> None:
    """A climb stops at an entity that any climb has seen. If this one has, some entity on the cycle has a "parent"."""
    climbs: dict[Entity, Entity] = {}
    for start in outline.entities:
        at: Entity | None = start
        while at and at not in climbs:
            climbs[at] = start
            at = at.parent
        while at and climbs[at] is start:
            if stated := at.get("parent"):
                outline.context.report(stated.error("with this parent the entity would be its own ancestor"))
                break
            at = at.parent


def _refer(outline: Outline, reference: Node, names: str) -> SceneValue:
    context = outline.context
    if names == "prefab":
        context.names.check_prefab_or_pool(reference)
    elif names == "template" and reference.value not in context.outside_templates:
        raise context.unknown_template(reference)
    return _find_entity(outline, reference) if names == "entity" else None


def _find_entity(outline: Outline, reference: Node) -> Entity | None:
    if outline.in_template and isinstance(reference.value, str):
        raise reference.error('a template can refer only to its own entities; give one an "id", and write that')
    found = outline.find(reference)
    if not found and reference.value not in outline.context.outside_names:
        raise outline.unknown(reference, "in this scene or in the world")
    return found


def _find_once(outline: Outline, kind: type[D], member: Node, seen: set[D]) -> D:
    found = outline.context.names.find(kind, member.key or member)
    if found in seen:
        raise member.key_error(f"'{member.name}' is another name for an earlier key here; keep one")
    seen.add(found)
    return found


def _inherit(entity: Entity) -> None:
    entity.values = {part.component: part.value for part in entity.parts}
    if base := entity.base:
        entity.values = {kind: map_references(kind, value, entity.copies.get) for kind, value in base.values.items()}
        entity.disabled, entity.active = set(base.disabled), base.active


def _read_components(outline: Outline, entity: Entity) -> None:
    _inherit(entity)
    stated, active, disabled = entity.get("components"), entity.get("active"), entity.get("disabled")
    seen: set[model.Component] = set()
    errors = outline.context.diagnostics.error_count
    for member in stated.members if stated else ():
        with outline.context.going_on():
            _read_component(outline, entity, _find_once(outline, model.Component, member, seen), member)
    entity.is_doubtful = entity.is_doubtful or outline.context.diagnostics.error_count != errors
    for given in [one for one in entity.values if not (entity.base and one in entity.base.values)]:
        for required in (one for one in given.requires if one not in seen):
            entity.values.setdefault(required, required.default)
    entity.active = active.value is True if active else entity.active
    entity.disabled = set() if disabled else entity.disabled & entity.values.keys()
    for item in disabled.items if disabled else ():
        with outline.context.going_on():
            entity.disabled.add(_find_disabled(outline, entity, item))


def _read_component(outline: Outline, entity: Entity, component: model.Component, member: Node) -> None:
    start = entity.values.pop(component, None)
    if member.value is None:
        return
    if component.is_tag and member.value != {}:
        raise member.error(f"'{member.name}' is a tag; write {{}} to add it, or null to leave it out")
    entity.values[component] = read_value(member, member.name, component, start, partial(_refer, outline))


def _find_disabled(outline: Outline, entity: Entity, item: Node) -> model.Component:
    if not isinstance(item.value, str):
        raise item.type_error("disabled", "an array of component names")
    component = outline.context.names.find(model.Component, item)
    if not component.toggle:
        raise item.error(f"'{component.name}' cannot be disabled; give it `toggle: true` in the schema")
    if component not in entity.values and not entity.is_doubtful:
        raise item.error(f"the entity has no '{component.name}' to disable; add it under \"components\"")
    return component
