"""Lists a scene's entities with the children that they inherit, as runtime/scene/outline.c does."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from weft import model
from weft.diagnostics import Diagnostics
from weft.scenes.document import MAX_NESTING, Node, SceneError
from weft.scenes.keys import ENTITY_KEYS, NOT_IN_TEMPLATE_ROOTS, NOT_IN_TEMPLATES, SCENE_ROOT_NAME, check_keys
from weft.scenes.names import Declarations, not_one_of
from weft.scenes.values import SceneValue

_MAX_INHERITED = 1 << 20


@dataclass(eq=False)
class Entity:
    source: Node | None  # None for an inherited child that the file does not override
    parent: Entity | None = None
    local_name: str | None = None
    prefab: model.Prefab | None = None
    parts: tuple[model.PrefabPart, ...] = ()  # the values that the prefab gives it
    pool: model.Pool | None = None
    base: Entity | None = None  # the entity of a template that it starts from
    copies: dict[Entity, Entity] = field(default_factory=dict)  # what stands for each entity of that template
    is_doubtful: bool = False  # an error hides what it starts from
    children: list[Entity] = field(default_factory=list)

    # These are worked out once all the entities are listed.
    values: dict[model.Component, SceneValue] = field(default_factory=dict)
    disabled: set[model.Component] = field(default_factory=set)
    active: bool = True

    def get(self, key: str) -> Node | None:
        return self.source and self.source.get(key)


@dataclass
class Context:
    """What the entities of one file are checked against."""

    names: Declarations
    diagnostics: Diagnostics
    templates: dict[str, Entity]  # the root of each that is defined so far
    template_names: Sequence[str]  # of those, and of all in the file
    outside_names: frozenset[str]  # of the entities that the world may have already
    outside_templates: frozenset[str]  # of all the files, since no order of loading is known from a field's value
    inherited: int = 0

    def report(self, *errors: SceneError) -> None:
        for error in errors:
            self.diagnostics.error(error.place, error.text)

    def unknown_template(self, place: Node) -> SceneError:
        return not_one_of(place, "a template of this file or of one that was loaded before it", self.template_names)

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Reports an error in the block, and goes on after it."""
        try:
            yield
        except SceneError as error:
            self.report(error)


class Outline:
    """The entities of a scene or of one template, parents first. Only going past a limit raises `SceneError`."""

    def __init__(self, context: Context, in_template: bool) -> None:
        self.context = context
        self.in_template = in_template
        self.noun = "template" if in_template else "scene"
        self.entities: list[Entity] = []
        self.labelled: dict[str | int, Entity] = {}  # by name and by id

    def add(self, source: Node) -> None:
        self._add_tree(Entity(source), source, 1)

    def find(self, reference: Node) -> Entity | None:
        return self.labelled.get(_label(reference))

    def unknown(self, reference: Node, where: str) -> SceneError:
        if reference.whole is not None:
            return reference.error(f'no entity in this {self.noun} has "id": {reference.whole}; write null for none')
        names = [label for label in self.labelled if isinstance(label, str)]
        return not_one_of(reference, f"the name of an entity {where}", names, listed=False)

    def _add_tree(self, entity: Entity, place: Node, depth: int) -> None:
        """What stands in the place of a template's entity is also what the template's references to that one mean."""
        source, place = entity.source, entity.source or place
        if depth > MAX_NESTING:
            raise place.error(f"with what it inherits, this entity nests more than {MAX_NESTING} deep")
        if source and not isinstance(source.value, dict):
            key = "children" if entity.parent else "entities"
            self.context.report(source.type_error(key, "an array of objects, one for each entity"))
            return
        if entity.base:
            entity.copies[entity.base] = entity
        if source:
            self._read_keys(entity, source)
        if entity.base:
            entity.copies[entity.base] = entity
            entity.prefab, entity.is_doubtful = entity.base.prefab, entity.base.is_doubtful
        self.entities.append(entity)
        if entity.parent:
            entity.parent.children.append(entity)
        for child in self._children(entity, place):
            self._add_tree(child, place, depth + 1)

    def _read_keys(self, entity: Entity, source: Node) -> None:
        context = self.context
        context.report(*check_keys(source, ENTITY_KEYS, "an entity", context.names))
        refused = NOT_IN_TEMPLATES if entity.parent else NOT_IN_TEMPLATE_ROOTS
        for key, remedy in refused.items() if self.in_template else ():
            if stated := source.get(key):
                context.report(stated.key_error(f'a template cannot have "{key}" here; {remedy}'))
                stated.value = None
        if source.get("template") or source.get("prefab") or source.get("pool"):
            entity.prefab, entity.parts, entity.base, entity.copies, entity.is_doubtful = None, (), None, {}, True
            with context.going_on():
                self._find_origin(entity, source)
                entity.is_doubtful = False
        local_name = source.get("local_name")
        entity.local_name = str(local_name.value) if local_name else None
        for label in filter(None, (source.get("name"), source.get("id"))):
            key = str(_label(label))
            if key in ("", SCENE_ROOT_NAME):
                context.report(
                    label.error(f'an entity cannot be named "{key}"; choose another name, or leave the key out')
                )
            elif self.labelled.setdefault(_label(label), entity) is not entity:
                text = f"an earlier entity in this {self.noun} has the {label.name} '{key[:60]}'; change one of the two"
                context.report(label.error(text))

    def _find_origin(self, entity: Entity, source: Node) -> None:
        names, templates = self.context.names, self.context.templates
        template, prefab, pool = source.get("template"), source.get("prefab"), source.get("pool")
        if template:
            name = str(template.value)
            if prefab or pool:
                raise template.key_error(
                    'a template decides the prefab; remove "template", or else "prefab" and "pool"'
                )
            if name not in templates and names.get(model.Prefab, name):
                raise template.error(f"'{name}' is a prefab, not a template; it goes under \"prefab\"")
            if name not in templates:
                raise self.context.unknown_template(template)
            entity.base = templates[name]
            return
        if prefab and prefab.value in self.context.template_names and not names.get(model.Prefab, str(prefab.value)):
            raise prefab.error(f"'{str(prefab.value)[:60]}' is a template, not a prefab; it goes under \"template\"")
        entity.prefab = names.find(model.Prefab, prefab) if prefab else None
        entity.pool = names.find(model.Pool, pool) if pool else None
        if prefab and entity.pool and entity.prefab is not entity.pool.prefab:
            raise prefab.error(f"the pool '{entity.pool.name}' holds '{entity.pool.prefab.name}'; leave \"prefab\" out")
        entity.prefab = entity.pool.prefab if entity.pool else entity.prefab
        entity.parts = entity.prefab.parts if entity.prefab else ()

    def _children(self, entity: Entity, place: Node) -> Iterator[Entity]:
        """The entry of "children" that has an inherited child's local name overrides that child."""
        listed, inherit = entity.get("children"), entity.get("inherit_children")
        stated = dict.fromkeys(listed.items if listed else ())
        by_name: dict[str | None, Node] = {}
        for item in stated:
            if (name := item.get("local_name")) and isinstance(name.value, str):
                by_name.setdefault(name.value, item)
        inherited = []
        if inherit and inherit.value is False:
            pass
        elif entity.base:
            inherited = [Entity(None, entity, e.local_name, base=e, copies=entity.copies) for e in entity.base.children]
        elif entity.prefab:
            inherited = [Entity(None, entity, one.name, one.prefab, one.parts) for one in entity.prefab.children]
        for child in inherited:
            self.context.inherited += 1
            if self.context.inherited > _MAX_INHERITED:
                raise place.error(f"the file's entities inherit more than {_MAX_INHERITED} children in all")
            child.source = by_name.get(child.local_name)
            if child.source:
                stated.pop(child.source, None)
            yield child
        yield from (Entity(item, entity, is_doubtful=entity.is_doubtful) for item in stated)


def _label(node: Node) -> str | int:
    return str(node.value) if node.whole is None else node.whole
