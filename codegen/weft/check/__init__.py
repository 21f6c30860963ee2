"""The third stage: resolves parsed modules into the model. `read_schema` runs the whole front end."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from weft import model
from weft.check.access import Accesses
from weft.check.data import Data
from weft.check.fields import Fields
from weft.check.hosts import read_hosts
from weft.check.indexes import Indexes
from weft.check.links import check_holders
from weft.check.lints import warn_of_ineffective_orders, warn_of_unemitted_events, warn_of_unused
from weft.check.modules import ModuleReader, ParsedModule
from weft.check.numbers import Numbers
from weft.check.orders import Orders
from weft.check.reductions import Reductions
from weft.check.regions import check_regions, read_regions
from weft.check.reserved import MemberNames
from weft.check.run_conditions import RunConditions
from weft.check.scope import SECTION_OF, Scope, Symbol, check_former_names, namespace
from weft.check.spaces import Spaces
from weft.check.states import States
from weft.check.systems import Systems
from weft.check.values import Values
from weft.diagnostics import Diagnostics, Note
from weft.load.nodes import Text
from weft.parse import Block


def read_schema(paths: Sequence[Path | str], diagnostics: Diagnostics) -> model.Schema:
    """Reads one project from at least one file or folder. Raises `SchemaError` after a stage with errors."""
    reader = ModuleReader(diagnostics)
    reader.read_root([Path(path) for path in paths])
    diagnostics.stop_on_errors()

    scope = Scope(diagnostics)
    _declare(scope, reader.modules)
    hooks, hosts, orders, triggered, regions = _build(scope, reader.modules)
    diagnostics.stop_on_errors()

    modules = tuple(parsed.module for parsed in reader.modules)
    schema = model.Schema(
        modules=modules,
        files=tuple(file for module in modules for file in module.files),
        folders=tuple(reader.folders),
        constants=scope.values(model.Constant),
        enums=scope.values(model.Enum),
        states=scope.values(model.State),
        externs=scope.values(model.Extern),
        structs=tuple(found for found in scope.finished if isinstance(found, model.Struct)),
        components=scope.values(model.Component),
        resources=scope.values(model.Resource),
        events=scope.values(model.Event),
        commands=scope.values(model.Command),
        prefabs=scope.values(model.Prefab),
        pools=scope.values(model.Pool),
        queries=scope.values(model.Query),
        indexes=scope.values(model.Index),
        params=tuple(found for found in scope.finished if isinstance(found, model.Param)),
        conditions=scope.values(model.Condition),
        hooks=tuple(hooks),
        hosts=tuple(hosts),
        schedules=(*scope.values(model.Schedule), *triggered),
        sets=scope.values(model.SystemSet),
        systems=scope.values(model.System),
        subapps=scope.values(model.SubApp),
        orders=tuple(orders),
        regions=regions,
    )
    check_holders(schema, diagnostics)
    check_regions(schema, diagnostics)
    diagnostics.stop_on_errors()
    warn_of_unused(scope, schema.root)
    warn_of_unemitted_events(schema, diagnostics)
    warn_of_ineffective_orders(schema, diagnostics)
    return schema


def _declare(scope: Scope, modules: list[ParsedModule]) -> None:
    root = modules[-1].module
    builtins = {
        name: Symbol(model.Schedule, Text(name, root.place), root, Block(root.place))
        for name in model.BUILTIN_SCHEDULES
    }
    for symbol in builtins.values():
        scope.declare(symbol, everywhere=True)
    for parsed in modules:
        scope.add_module(parsed.module)
        siblings: dict[object, list[tuple[Text, Block]]] = {}
        configured: dict[str, Text] = {}
        for kind, section in SECTION_OF.items():
            for name, body in (entry for document in parsed.documents for entry in document.table(section)):
                if kind is model.Schedule and name.value in builtins:
                    _configure(builtins[name.value], name, body, configured, scope.diagnostics)
                else:
                    scope.declare(Symbol(kind, name, parsed.module, body))
                    siblings.setdefault(namespace(kind), []).append((name, body))
        for entries in siblings.values():
            check_former_names(entries, scope.diagnostics)


def _configure(builtin: Symbol, name: Text, body: Block, seen: dict[str, Text], diagnostics: Diagnostics) -> None:
    """Takes one module's settings for a built-in schedule. An importer comes later, so its settings win."""
    first = seen.setdefault(name.value, name)
    if first is not name:
        diagnostics.error(name.place, f"the schedule {name} is set up twice", Note("the first is here", first.place))
    for key, place in body.places.items():
        if key in ("doc", "executor"):
            builtin.body.values[key], builtin.body.places[key] = body.values[key], place
        else:
            diagnostics.error(place, f"the schedule {name} is built in, so its '{key}' cannot be set")


def _build(
    scope: Scope, modules: list[ParsedModule]
) -> tuple[list[model.Hook], list[model.Host], list[model.Order], list[model.Schedule], model.Regions | None]:
    members = MemberNames(scope)
    numbers = Numbers(scope)
    values = Values(scope, numbers)
    fields = Fields(scope, numbers, values, members)
    states = States(scope, values)
    data = Data(scope, numbers, values, fields, states)
    accesses = Accesses(scope, fields, Reductions(scope, values), Orders(scope, values))
    systems = Systems(scope, numbers, fields, accesses, RunConditions(scope, values, states), states)
    spaces = Spaces(scope, numbers, values, fields)
    indexes = Indexes(scope, values, accesses, spaces)
    # A kind only needs those above it and its own, structs and externs aside, so chains stay within one kind.
    scope.builders = {
        model.Constant: numbers.constant,
        model.Enum: data.enum,
        model.State: data.state,
        model.Extern: data.extern,
        model.Struct: data.struct,
        model.Component: data.component,
        model.Resource: data.resource,
        model.Event: data.event,
        model.Command: data.command,
        model.Prefab: data.prefab,
        model.Pool: data.pool,
        model.Query: accesses.top_query,
        model.Index: indexes.index,
        model.Param: accesses.param,
        model.Condition: accesses.condition,
        model.Schedule: systems.schedule,
        model.SubApp: systems.subapp,
        model.SystemSet: systems.system_set,
        model.System: systems.system,
    }
    for kind in scope.builders:
        for symbol in scope.symbols[kind]:
            scope.build(symbol)

    owners = scope.symbols[model.Component] + scope.symbols[model.Resource]
    ordered = scope.symbols[model.Schedule] + scope.symbols[model.SystemSet] + scope.symbols[model.System]
    hooks = [hook for symbol in owners for hook in accesses.hooks(symbol)]
    hosts = list(read_hosts(modules, accesses, scope.diagnostics))
    orders = [order for symbol in ordered for order in systems.orders(symbol)]
    return hooks, hosts, orders, list(states.schedules.values()), read_regions(modules, scope, indexes, spaces)
