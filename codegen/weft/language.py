"""The schema language, described once: every key, its shape and its hover text.

`parse` checks files against this description and `json_schema` translates it, so the two cannot disagree.
"""

from __future__ import annotations

from weft.shapes import Choice, Flag, Key, Keys, ListOf, Name, Phrase, Prose, Table, Value

_REFERENCE = Name(qualified=True)
_NUMBER = Phrase("a number")
_TYPE = Phrase("a type", ("bool", "i32", "u32", "i64", "u64", "u8", "f32", "f64", "entity", "string", "f32[4]"))
_TEST = Phrase("a test", ("Settings.paused", "Game.state == playing"))
_STATE_TEST = Phrase("a test on a state", ("Screen == playing", "Screen == menu | over"))


def _flag(doc: str) -> Key:
    return Key(Flag(), doc)


def _names(doc: str) -> Key:
    return Key(ListOf(_REFERENCE), doc)


def _choice(options: str, doc: str) -> Key:
    return Key(Choice(tuple(options.split())), doc)


def _only(keys: dict[str, Key], names: str) -> dict[str, Key]:
    return {name: keys[name] for name in names.split()}


def _refuse(names: str, remedy: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), remedy)


_DOC = {"doc": Key(Prose(), "Becomes the comment in the generated C.")}
_WAS = {"was": Key(ListOf(Name()), "Earlier names, so that saves written under them still load.")}
_ALIGN = {"align": Key(_NUMBER, "The least alignment in bytes: a power of two up to 4096.")}
_LANGUAGE = {"language": _choice("c c++", "The language of its body, in a .c or .cpp file. Default: the module's.")}

# Fields

_TYPE_KEYS = {
    "type": Key(_TYPE, "A scalar, `entity`, `string`, `list`, or the name of an enum, struct or extern.", True),
    "count": Key(
        Phrase("a number or an enum"),
        "Makes this a fixed array of so many items. An enum's name gives it one item for each of the enum's values, "
        "and saves, scenes and defaults then find the items by name.",
    ),
    "max": Key(_NUMBER, "Keeps a string (bytes) or list (items) inline with this bound. Without it they grow."),
}
ITEM_TYPE = Keys("item type", _TYPE_KEYS, short=_TYPE)
_TYPE_KEYS["of"] = Key(ITEM_TYPE, "The type of a list's items.")

FIELD = Keys(
    "field",
    {
        **_TYPE_KEYS,
        "default": Key(Value(), "The starting value, else zero. A struct or enum-indexed array takes a map."),
        "on_death": _choice("keep clear remove destroy", "What happens when the entity that it names dies."),
        "names": _choice("prefab template", "What each of its strings must name in a scene, unless it is empty."),
        "transient": _flag("Left out of hashes and saves; loads as its default."),
        **_DOC,
        **_WAS,
    },
    short=_TYPE,
)
_FIELDS = {"fields": Key(Table(FIELD), "Members in order, each `name: type`, `name: type = default` or a map.")}

# Access

_QUERY_KEYS = {
    "read": _names("Components that an entity must have, given as const."),
    "write": _names("Components that an entity must have, given as writable."),
    "optional": _names("Components given as const, or NULL when absent. A tag gives a bool."),
    "optional_write": _names("Components given as writable, or NULL when absent."),
    "with": _names("Components that an entity must have, or the prefab or pool that it must come from."),
    "without": _names("Components that an entity must lack, or prefabs and pools that it must not come from."),
    "entities": _choice("active inactive all", "Which entities match, by their active flag. Default: active."),
    "components": _choice("enabled disabled all", "Which toggled components match. Default: enabled."),
    "prefabs": _choice(
        "exact derived", "`derived` makes a prefab stand also for those that extend it. Default: exact."
    ),
    "order": _choice("parents_first", "Visits every parent before its children."),
    "order_by": Key(
        ListOf(Phrase("a field", ("Sprite.layer", "Score.points desc"))),
        "Visits the entities in the order of these fields, least first unless `desc` follows.",
    ),
    **_DOC,
}
_CHANGE_KEYS = {
    "added": _names("Matches when each of these was added since the system last ran."),
    "changed": _names("Matches when each of these was added or changed since the system last ran."),
    "any_changed": _names("Matches when at least one of these was added or changed since the system last ran."),
    "track": _flag("Gives the system the entities that entered and left the query since it last ran."),
}
_NO_CHANGES = dict.fromkeys(_CHANGE_KEYS, "change is measured from a system's last run: use a query of the system")
_NO_WRITES = _refuse("write optional_write", "conditions and views of the main world only read")

QUERY = Keys("query", {**_QUERY_KEYS, **_CHANGE_KEYS}, short=_REFERENCE)
TOP_QUERY = Keys("top-level query", _QUERY_KEYS, refused=_NO_CHANGES)
READ_QUERY = Keys(
    "read-only query",
    {name: key for name, key in _QUERY_KEYS.items() if name not in _NO_WRITES},
    short=_REFERENCE,
    refused={**_NO_CHANGES, **_NO_WRITES},
)

_READ_WRITE = {"read": _names("Given as const."), "write": _names("Given as writable; includes reading.")}
_READ_ONLY = Keys("read-only access", _only(_READ_WRITE, "read"), refused=_NO_WRITES)

_EVENT_KEYS = {
    "read": _names("Events that it receives, each exactly once."),
    "consume": _names("Events that it receives and takes out of their queue, so that no later reader sees them."),
    "emit": _names("Events that it may emit."),
    "created": _flag("Receives the entities that were created."),
    "destroyed": _flag("Receives the entities that were destroyed."),
    "added": _names("Receives the entities that gained these components."),
    "removed": _names("Receives the removals of these components or optional resources."),
    "inserted": _names("Receives the insertions of these optional resources."),
    "hold": _flag("Keeps what it receives while the system is skipped, up to each event's `max_backlog`."),
}
COMMANDS = Keys(
    "list of commands",
    {
        "spawn": _names("Prefabs that it may spawn."),
        "spawn_late": _names("Prefabs that it may spawn from any thread. The handle is chosen at the commit."),
        "add": _names("Components, or all those of a prefab, that it may add."),
        "remove": _names("Components, all those of a prefab, or optional resources that it may remove."),
        "insert": _names("Resources that it may insert or replace."),
        "enable": _names("Toggled components that it may enable and disable."),
        "acquire": _names("Pools that it may take entities from."),
        "release": _names("Pools that it may give entities back to."),
        "enter": _names("States that it may change, at the end of the commit."),
        "scope": _names("States in which it may give entities a scope."),
        "clear_events": _names("Events that it may clear."),
        "run": _names("Commands of the schema's own that it may queue."),
        "destroy": _flag("May destroy entities."),
        "create": _flag("May create empty entities."),
        "clone": _flag("May clone entities."),
        "spawn_template": _flag("May spawn, by name, the templates that scene files define."),
        "clear": _flag("May remove all of an entity's components."),
        "clear_world": _flag("May destroy every entity."),
        "trim": _flag("May give unused memory back."),
        "activate": _flag("May activate and deactivate entities."),
        "rename": _flag("May name entities."),
        "reparent": _flag("May set and clear parents."),
        "call": _flag("May queue a C function to run at the commit."),
        "exit": _flag("May ask the main loop to end."),
    },
)
_FIELD_PATHS = ListOf(Phrase("a field of a component or resource", ("Wound.taken", "Census.born")))
REDUCE = Keys(
    "list of reductions",
    {
        "sum": Key(_FIELD_PATHS, "Number fields that it adds to."),
        "min": Key(_FIELD_PATHS, "Number fields that it may lower."),
        "max": Key(_FIELD_PATHS, "Number fields that it may raise."),
    },
)
_ACCESS = {
    "queries": Key(Table(QUERY), "Queries that the body walks itself, each a map or a top-level query's name."),
    "resources": Key(Keys("resource access", _READ_WRITE), "Resources that the body reaches."),
    "lookups": Key(Keys("lookup access", _READ_WRITE), "Components that the body reaches by entity handle."),
    "indexes": _names("Indexes that the body searches."),
    "states": _names("States whose values the body reads."),
    "events": Key(Keys("event access", _EVENT_KEYS), "Events that the body reads and emits."),
    "commands": Key(COMMANDS, "Changes that the body may queue for the end of its schedule."),
    "reduce": Key(REDUCE, "Fields of resources and other entities that its rows fold values into, on any thread."),
    "scratch": _flag("Gets `ctx->scratch`: working memory that lasts for one call of the body."),
    "tasks": _flag("May start tasks on the world's threads."),
    "view": _flag("Gets `ctx->view`: the whole world to read. It then conflicts with every system that writes."),
    "current_schedule": _flag("Gets `ctx->current_schedule`: the schedule that the body is running in."),
    "use": _names("Params whose access it takes on, each as one member of the context."),
}
_READ_ACCESS = {
    "queries": Key(Table(READ_QUERY), _ACCESS["queries"].doc),
    "resources": Key(_READ_ONLY, _ACCESS["resources"].doc),
    "lookups": Key(_READ_ONLY, _ACCESS["lookups"].doc),
    "indexes": _ACCESS["indexes"],
    "states": _ACCESS["states"],
    "view": _ACCESS["view"],
}
HOOK = Keys(
    "hook",
    {
        **_DOC,
        **_only(_ACCESS, "resources lookups states commands current_schedule"),
        **_LANGUAGE,
        "events": Key(Keys("hook's event access", _only(_EVENT_KEYS, "emit")), "Events that the hook emits."),
    },
    refused={
        "indexes": "a hook runs in the middle of a change: emit an event, and search in a system",
        "reduce": "hooks run one at a time: write through 'resources' or 'lookups'",
        "view": "a hook runs in the middle of a change: read through 'resources' or 'lookups', or queue a command",
    },
)


def _hooks(kinds: str) -> dict[str, Key]:
    table = Table(HOOK, Choice(tuple(kinds.split())), listed=True)
    return {"hooks": Key(table, "C functions called at these moments: a list, or a map to each one's access.")}


# Data

IMPORT = Keys(
    "import",
    {
        "path": Key(Phrase("a path"), "A file or folder, relative to this file, or a built-in module.", True),
        "stubs": Key(Phrase("a path"), "The folder of the module's bodies. Default: `systems` beside its schema."),
    },
    short=Phrase("a path", ("weft.transform", "weft.motion")),
)
CONSTANT = Keys(
    "constant",
    {
        "value": Key(_NUMBER, "A bool, a number, another constant or arithmetic on them.", True),
        "type": Key(_TYPE, "A number type or bool. Default: the first of i32, i64, u64 and f64 that fits."),
        **_DOC,
    },
    short=Phrase("a number", ("16", "f32 = 9.8", "WIDTH * HEIGHT")),
)
ENUM_VALUE = Keys(
    "enum value",
    {"value": Key(_NUMBER, "Default: one more than the last value, or for flags the next bit."), **_DOC, **_WAS},
    short=_NUMBER,
)
ENUM = Keys(
    "enum",
    {
        "values": Key(Table(ENUM_VALUE, listed=True), "A list of names, or a map from names to numbers.", True),
        "type": Key(_TYPE, "The integer type that holds it. Default: i32, or u32 for flags."),
        "flags": _flag("Each value is one bit, and a field holds any mix of them."),
        **_DOC,
        **_WAS,
    },
)
STATE = Keys(
    "state",
    {
        "values": Key(
            Table(Keys("state value", {**_DOC, **_WAS}), listed=True), "Its values. It starts at the first.", True
        ),
        "within": Key(_STATE_TEST, "Makes it an inner state, which has a value only while this test holds."),
        **_DOC,
        **_WAS,
    },
)
STRUCT = Keys("struct", {**_FIELDS, **_ALIGN, **_DOC, **_WAS})
EXTERN = Keys(
    "extern",
    {
        "header": Key(Phrase("a header"), "The header that declares it: `raylib.h` or `<time.h>`.", True),
        "type": Key(Phrase("a C type"), "How C spells it, such as `struct timespec`. Default: its name here."),
        "fields": Key(Table(FIELD), "Its members. Without them it is transient: never hashed or saved."),
        "language": _choice("c c++", "`c++` if only C++ can name the type. C then sees a stand-in of the same layout."),
        "size": Key(_NUMBER, "The size in bytes of a C++ type that has no `fields` and is no pointer."),
        "align": Key(_NUMBER, "The alignment in bytes of a C++ type. Default: that of its `fields`."),
        **_DOC,
    },
)
COMPONENT = Keys(
    "component",
    {
        **_FIELDS,
        "storage": _choice("table sparse", "Tables iterate fastest; sparse sets add and remove fastest."),
        "layout": _choice("struct fields", "`fields` keeps each field in a column of its own. Default: struct."),
        "toggle": _flag("Can be disabled and enabled without moving the entity."),
        "requires": _names("Components that are added with it, at their defaults, when they are missing."),
        **_hooks("add set remove clone enable disable activate deactivate acquire release load unload"),
        **_ALIGN,
        **_DOC,
        **_WAS,
    },
)
RESOURCE = Keys(
    "resource",
    {
        **_FIELDS,
        "optional": _flag("Absent until it is inserted."),
        "shared": _flag("With `regions`: every region has the same value, and reductions into it span them all."),
        "scope": Key(_STATE_TEST, "It goes back to its default when this test ends."),
        **_hooks("insert remove load unload"),
        **_ALIGN,
        **_DOC,
        **_WAS,
    },
)
EVENT = Keys(
    "event",
    {
        **_FIELDS,
        "visible": _choice("next_schedule next_phase next_frame", "When readers see it. Default: next_schedule."),
        "clear": _choice("auto manual", "`manual` keeps events until they are cleared. Default: auto."),
        "async": _flag("Any thread may send it at any time, so timing can change the result."),
        "from_host": _flag("The host sends it, so it is no mistake that no system does."),
        "max_backlog": Key(_NUMBER, "How many are held for a reader that is waiting to run. Default: 65536."),
        **_ALIGN,
        **_DOC,
        **_WAS,
    },
)
PREFAB_CHILD = Keys(
    "child",
    {
        "prefab": Key(_REFERENCE, "What the child is made from. Default: that of the inherited child with this name."),
        "components": Key(Table(Value(), _REFERENCE), "The fields to override, for components of that prefab."),
    },
    short=_REFERENCE,
)
COMMAND = Keys("command", {**_FIELDS, **_ALIGN, **_LANGUAGE, **_DOC})
PREFAB = Keys(
    "prefab",
    {
        "components": Key(Table(Value(), _REFERENCE, listed=True), "A list, or a map to the fields to override."),
        "children": Key(Table(PREFAB_CHILD), "Entities that are spawned with it, by their local names."),
        "extends": _names("Prefabs whose components and values it starts from; later ones win."),
        "scope": Key(_STATE_TEST, "Its entities are destroyed when this test ends."),
        "storage": _choice(
            "table sparse", "`table` gives its entities tables of their own, for queries that select it."
        ),
        **_DOC,
        **_WAS,
    },
)
POOL = Keys(
    "pool",
    {
        "prefab": Key(_REFERENCE, "What its entities are made from.", True),
        "size": Key(_NUMBER, "How many entities it holds.", True),
        **_DOC,
        **_WAS,
    },
)

INDEX = Keys(
    "index",
    {
        "of": Key(ListOf(Phrase("a field", ("Target.who",))), "The key: one or more fields of one component.", True),
        "radius": Key(_NUMBER, "Makes the index spatial: the distance at which it is usually searched."),
        "wrap": Key(
            ListOf(Phrase("a number or a resource's field", ("Box.width",)), may_repeat=True),
            "Makes space periodic: one period for all the axes, or one for each, where 0 is none.",
        ),
        "carry": _names("Components that an entity must have, and that a search gives copies of."),
        "sort": _flag("Now and then reorders rows, so that entities that are near in space are near in memory."),
        **_only(_QUERY_KEYS, "with without entities components prefabs"),
        **_DOC,
    },
)
REGIONS = Keys(
    "regions",
    {
        "of": Key(ListOf(Phrase("a field", ("Position.x",))), "An entity's place: two or three number fields.", True),
        "reach": Key(_NUMBER, "How far past its border a region sees. Default: the largest `radius` of an index."),
        **_DOC,
    },
)

# Behaviour

_PLACEMENT = {
    "before": _names("Systems or sets that run after it."),
    "after": _names("Systems or sets that run before it."),
    "sets": _names("Sets that it belongs to, whose order and conditions it takes on."),
    "run_if": Key(
        ListOf(_TEST), "Runs only when all hold: a state or field test, an optional resource or a condition."
    ),
    "run_unless": Key(
        ListOf(_TEST), "Is skipped when any holds: a state or field test, an optional resource or a condition."
    ),
    "enabled": _flag("`false` leaves it off until the host enables it."),
}
PARAM = Keys(
    "param",
    {
        **_DOC,
        **_ACCESS,
        "local": Key(Table(FIELD), "Fields kept between runs. Each use by a system has its own copy."),
        "computed": Key(Table(FIELD), "Further members, which a C function fills before each run."),
        **_LANGUAGE,
    },
)
CONDITION = Keys("condition", {**_DOC, **_READ_ACCESS, **_only(_ACCESS, "current_schedule"), **_LANGUAGE})
HOST = Keys("host", {**_DOC, "commands": Key(COMMANDS, "Changes that the host may queue for its next flush.")})
SCHEDULE = Keys(
    "schedule",
    {
        "phase": _choice(
            "startup pre fixed update post cleanup",
            "When a custom schedule runs. Default: as the schedules that it names do.",
        ),
        "manual": _flag("Runs only when the host calls it."),
        "before": _names("Schedules that run after it."),
        "after": _names("Schedules that run before it."),
        "executor": _choice("parallel caller background", "The threads that run its systems. Default: parallel."),
        **_DOC,
    },
)
SET = Keys(
    "set",
    {
        **_DOC,
        **_PLACEMENT,
        "sequence": _flag("Its members run in their declared order."),
        "scope": Key(_STATE_TEST, "The scope of those of its members that state none."),
        **_WAS,
    },
)
SYSTEM = Keys(
    "system",
    {
        **_DOC,
        "each": Key(QUERY, "Runs the body once per matching entity: a query, or a top-level query's name."),
        **_ACCESS,
        "local": Key(Table(FIELD), "Fields that only this system sees, kept between runs."),
        "schedule": _names("One schedule or several. Default: its parent's, or `update`."),
        **_PLACEMENT,
        "priority": Key(_NUMBER, "Among systems that are free to run, the highest goes first. Default: 0."),
        "parent": Key(_REFERENCE, "A system that it runs right after, and is off with."),
        "interval": Key(_NUMBER, "Seconds between runs."),
        "on_change": Key(ListOf(Phrase("a resource or field")), "Runs only when one of these has changed."),
        "on_enter": Key(_TEST, "Runs when `State == value` or `Resource.field == value` becomes true."),
        "on_exit": Key(_TEST, "Runs when `State == value` or `Resource.field == value` stops being true."),
        "scope": Key(_STATE_TEST, "Its locals, interval and unread events are reset when this test ends."),
        "app": Key(_REFERENCE, "The sub-app whose world it runs in."),
        "main": Key(Keys("main-world view", _READ_ACCESS), "What an `extract` system reads from the main world."),
        "serial": _flag("The body has side effects, such as printing: it never runs beside another such body."),
        "main_thread": _flag("Serial, and on the thread that called the update."),
        "exclusive": _flag("Runs alone and gets the whole world."),
        "refreshes": _names("Components that it derives. It also runs before any system that would find them stale."),
        "allow_stale": _flag("No system with `refreshes` is run for this one."),
        **_LANGUAGE,
        **_WAS,
    },
)
SUBAPP = Keys(
    "sub-app",
    {**_DOC, "mode": _choice("blocking overlap", "`overlap` runs it beside the next frame. Default: blocking.")},
)

SECTIONS = {
    "constants": (CONSTANT, "Named numbers, usable wherever a number is."),
    "enums": (ENUM, "Named integers and bit flags."),
    "states": (STATE, "Enums of which a world has one value, with systems and data that follow its changes."),
    "structs": (STRUCT, "Groups of fields, for use as field types."),
    "externs": (EXTERN, "C types from your own headers, for use as field types."),
    "components": (COMPONENT, "Data on entities. One with no fields is a tag."),
    "resources": (RESOURCE, "Data that a world has one of."),
    "events": (EVENT, "Messages between systems, and from the host."),
    "commands": (COMMAND, "Changes of your own, each with fields and a C function that applies it at the commit."),
    "prefabs": (PREFAB, "Sets of components with values, spawned in one step."),
    "pools": (POOL, "Fixed stocks of one prefab's entities."),
    "queries": (TOP_QUERY, "Queries for the host, which systems may also use by name."),
    "indexes": (INDEX, "Ways to find entities by the value of their fields or by place, which are never stale."),
    "params": (PARAM, "Named bundles of access, for systems to `use`."),
    "conditions": (CONDITION, "Tests with C bodies, for `run_if` and `run_unless`."),
    "schedules": (SCHEDULE, "Custom schedules, and the executors of built-in ones."),
    "sets": (SET, "Groups of systems with a shared order and conditions."),
    "systems": (SYSTEM, "C functions that run on a schedule, each with all that it may touch."),
    "subapps": (SUBAPP, "Further worlds, fed from the main one by `extract` systems."),
}
SCHEMA = Keys(
    "schema",
    {
        "project": Key(Name(), "The prefix of every generated C name. At least one file states it."),
        **_DOC,
        "language": _choice("c c++", "The language of this module's bodies, unless they state one. Default: c."),
        "imports": Key(ListOf(IMPORT), "Modules to build on: `weft.motion`, or a relative path."),
        "hooks": Key(ListOf(Choice(("build", "destroy"))), "C functions called when a world is made and freed."),
        "host": Key(HOST, "What the host may queue, so that it can change the world while it loops over a query."),
        "regions": Key(REGIONS, "Lets weft/regions.h cut space into regions, and run them on many machines."),
        **{section: Key(Table(keys), doc) for section, (keys, doc) in SECTIONS.items()},
    },
    refused=_refuse("weft_scene entities templates", "this belongs in a scene, a .json file with the key 'weft_scene'"),
)
