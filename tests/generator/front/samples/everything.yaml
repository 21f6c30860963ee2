# Every key of the language, at least once.
project: all
doc: A schema that uses everything.
hooks: [build, destroy]
imports:
  - {path: clock.yaml, stubs: clock_bodies}

constants:
  SLOTS: 4
  GRAVITY: f32 = 9.8
  PERIOD: {type: f64, value: 0.5, doc: Seconds.}

enums:
  State: {values: [menu, playing], doc: Where the player is., was: Mode}
  Layer:
    flags: true
    type: u8
    values:
      ground: 1
      air: {value: 4, doc: Flying., was: sky}
      water:

externs:
  Stamp:
    doc: From the C library.
    header: <time.h>
    type: struct timespec
    fields: {tv_sec: i64, tv_nsec: i64}
  Log: {header: <stdio.h>, type: FILE *}
  Wide: {language: c++, header: <array>, type: "std::array<float, 4>", size: 16, align: 4}

structs:
  Item:
    doc: One thing carried.
    was: Thing
    align: 16
    fields:
      label: {type: string, max: 15, default: none, doc: Shown to the player.}
      at: Vec
  Vec:
    fields: {x: f32, y: f32 = 1}

components:
  Position:
    layout: fields
    fields: {x: f32, y: f32}
  Body:
    doc: Falls.
    requires: Position
    align: 32
    was: [Rigid]
    fields:
      pull: f32 = -GRAVITY
      layers: Layer = ground | air
      corners: f32[2] = [1, 2]
      cache: {type: u32, count: SLOTS, transient: true, was: scratch}
  Bag:
    storage: sparse
    toggle: true
    fields:
      owner: {type: entity, on_death: clear}
      items: {type: list, of: Item, max: SLOTS, default: [{label: rope}]}
      notes: {type: list, of: {type: string, max: 7}}
      grid: {type: list, of: {type: list, of: u8, count: 2}}
    hooks:
      enable:
      remove:
        doc: Drops what it held.
        resources: {write: Game}
        lookups: {read: Position}
        events: {emit: Dropped}
        commands: {destroy: true}
  Enemy:

resources:
  Game:
    doc: The session.
    was: Session
    align: 64
    fields: {state: State, paused: bool, level: i32 = 1, started: Stamp, log: Log, wide: Wide}
  Boss:
    optional: true
    hooks: [insert, remove]
    fields: {name: {type: string, default: Grok, names: prefab}}

events:
  Dropped:
    doc: A bag is gone.
    fields: {who: entity}
    visible: next_frame
    clear: manual
    max_backlog: 100
    from_host: true
    align: 16
    was: Lost
  Ping: {async: true}

commands:
  Steal: {doc: Moves a bag., align: 16, fields: {from: entity, note: string}}

host:
  doc: What the editor defers.
  commands: {spawn: Thief, run: Steal}

prefabs:
  Rock: {components: [Body], storage: table, doc: Just falls., was: Stone}
  Thief:
    extends: Rock
    children: {loot: Rock}
    components:
      Body: {pull: 0}
      Bag:
      Enemy:

pools:
  rocks: {prefab: Rock, size: 64, doc: Reused., was: stones}

queries:
  bodies:
    doc: For the host.
    read: Position
    write: Body
    optional: Enemy
    optional_write: Bag
    with: Rock
    without: rocks
    entities: all
    components: all
    order: parents_first

indexes:
  bags: {doc: By owner., of: Bag.owner, with: Enemy, without: Rock, entities: all, components: all}
  nearby: {of: [Position.x, Position.y], radius: 2, wrap: [Game.level, 0], carry: Body, sort: true}

params:
  scenery:
    doc: What is around.
    queries: {all: bodies}
    resources: {read: Game}
    lookups: {read: Enemy}
    indexes: bags
    events: {read: Ping}
    commands: {exit: true}
    tasks: true
    use: timing
    computed: {crowded: bool}
  timing: {resources: {read: clock.Clock}}

states:
  Screen: {values: {menu: {doc: First., was: title}, level: {}}, was: Stage}
  Pause: {values: [running, paused], within: Screen == level}

conditions:
  danger:
    doc: An enemy is about.
    queries:
      foes: {doc: All., read: Position, optional: Bag, with: Enemy, without: Rock, entities: active, order_by: Position.y}
      packed: {with: Bag, components: disabled, order: parents_first}
    resources: {read: Game}
    lookups: {read: Body}

schedules:
  update: {executor: caller}
  physics: {phase: fixed, after: fixed_update, before: contacts, doc: Moves things.}
  contacts: {phase: fixed}
  tools: {manual: true}

sets:
  play: {doc: The game itself., run_if: Game.state == playing, run_unless: Game.paused, was: gameplay}
  combat: {sets: play, scope: Screen != menu, sequence: true, enabled: false, after: watch, before: report}

subapps:
  render: {mode: overlap, doc: Draws.}

systems:
  fall:
    doc: Applies gravity.
    schedule: [physics, contacts]
    each: {write: Position, read: Body, optional: Enemy, optional_write: Bag, without: rocks, entities: all}
    was: drop
  watch:
    queries:
      fresh: {added: Enemy, changed: Body, any_changed: [Position, Bag], components: all, doc: New.}
      foes: {with: Enemy, track: true, order: parents_first}
    events:
      read: Dropped
      emit: Ping
      created: true
      destroyed: true
      added: Bag
      removed: [Bag, Boss]
      inserted: Boss
    local: {seen: u32}
    priority: 5
    interval: PERIOD
    before: report
  meddle:
    sets: combat
    run_if: [danger, Boss, Game.level != 3]
    use: scenery
    tasks: true
    lookups: {write: Body}
    reduce: {sum: Game.level, min: Position.x, max: Position.y}
    scratch: true
    commands:
      spawn: Thief
      spawn_late: Rock
      add: [Enemy, Rock]
      remove: [Enemy, Rock, Boss]
      insert: Boss
      enable: Bag
      acquire: rocks
      release: rocks
      clear_events: Dropped
      destroy: true
      create: true
      clone: true
      spawn_template: true
      clear: true
      clear_world: true
      trim: true
      activate: true
      rename: true
      reparent: true
      call: true
  report: {after: watch, serial: true, on_change: [Game.level, Boss], run_unless: Clock.stopped}
  footnote: {parent: report, main_thread: true, enabled: false}
  begin: {on_enter: Game.state == playing, resources: {write: Game}}
  finish: {on_exit: Game.state == playing}
  unpause:
    run_if: Pause == paused
    scope: Screen != menu
    states: Screen
    events: {read: Dropped, hold: true}
    commands: {enter: Pause, scope: Screen}
  edit: {schedule: tools, exclusive: true, allow_stale: true}
  weigh: {schedule: tools, each: {write: Bag}, refreshes: Bag}
  gather:
    app: render
    schedule: extract
    main: {queries: {placed: {read: Position}}, resources: {read: Game}, lookups: {read: Body}}
  audit: {schedule: tools, view: true, current_schedule: true, events: {consume: Ping}}
