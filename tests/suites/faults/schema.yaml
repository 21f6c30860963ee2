# A little of every feature, with something growable wherever it can go.
project: game
imports: [modules/ledger]

structs:
  Item: {fields: {label: string, weight: f32 = 1}}
  Ties: {fields: {array: {type: entity, count: 4}, list: {type: list, of: entity}}}
  Line: {align: 64, fields: {value: u8}}

components:
  Position: {layout: fields, fields: {x: f32, y: f32}}
  Health: {toggle: true, requires: Position, fields: {points: i32 = 10}}
  Bag: {was: Sack, fields: {owner: string = nobody, items: {type: list, of: Item}}}
  Note: {storage: sparse, fields: {text: string}}
  Motto: {layout: fields, fields: {text: string, rank: u8}}
  Marked:
  Torch:
    fields: {fuel: string = pitch}
    hooks:
      add: {events: {emit: Cry}, commands: {add: Note}}
      remove: {events: {emit: Cry}, commands: {spawn: Spark}}
      clone:
  WideTable: {align: 32, fields: {value: u8}}
  WideSparse: {align: 64, storage: sparse, fields: {value: u8}}
  WideFields: {align: 256, layout: fields, fields: {value: u8, items: {type: list, of: Line}}}
  TableTies: {fields: {ties: Ties}}
  SparseTies: {storage: sparse, fields: {ties: Ties}}
  FieldTies: {layout: fields, fields: {ties: Ties, spare: u8}}

resources:
  Story: {fields: {title: string, heard: u32, seen: u32, sum: u64, chapters: {type: list, of: string}}}
  Boss:
    optional: true
    fields: {name: string}
    hooks: {insert: {events: {emit: Cry}}}
  WideResource: {align: 256, fields: {value: u8}}

events:
  Cry: {fields: {words: string}}
  Knock: {async: true, fields: {times: u32}}
  Memo: {from_host: true, clear: manual, visible: next_frame, fields: {words: string}}
  WideEvent: {from_host: true, clear: manual, align: 256, fields: {value: u8}}

prefabs:
  Walker: {components: [Health, Bag, Motto]}
  Spark: {components: {Position: , Note: {text: bright}}}
  Bearer: {extends: Walker, components: [Torch]}
  Slab: {components: [WideTable, WideSparse, WideFields]}
  Knot: {components: [TableTies, SparseTies, FieldTies]}

pools:
  sparks: {prefab: Spark, size: 4}

queries:
  family: {read: Position, order: parents_first}
  slabs: {read: [WideTable, WideSparse, WideFields]}

conditions:
  story_goes_on: {resources: {read: Story}}

subapps:
  audit: {mode: blocking}
  render: {mode: overlap}

systems:
  walk:
    schedule: fixed_update
    each: {write: [Position, Bag], read: Health}
    events: {emit: Cry}
    commands: {add: Note}

  command:
    doc: Queues one of each command.
    queries: {walkers: {with: Walker}}
    local: {diary: string}
    commands:
      spawn: [Walker, Bearer]
      add: [Note, Marked, Spark]
      remove: [Note, Boss, Spark]
      insert: Boss
      enable: Health
      acquire: sparks
      release: sparks
      clear_events: Memo
      create: true
      clone: true
      destroy: true
      clear: true
      activate: true
      rename: true
      reparent: true
      trim: true
      call: true

  watch:
    doc: Counts all that can be watched.
    schedule: post_update
    run_if: story_goes_on
    queries:
      changed: {read: Bag, changed: Bag}
      moved: {any_changed: [Position, Note]}
      tracked: {with: Note, track: true}
      ordered: {read: Position, order: parents_first}
    events:
      read: [Cry, Knock, Memo, WideEvent]
      created: true
      destroyed: true
      added: Note
      removed: [Note, Boss]
      inserted: Boss
    resources: {read: WideResource, write: Story}
    tasks: true

  hurry: {enabled: false, exclusive: true, commands: {spawn: Spark}}

  retitle:
    on_change: Story.title
    resources: {write: Story}

  copy:
    app: audit
    schedule: extract
    main: {queries: {bags: {read: Bag}}}
    commands: {spawn: Walker}

  draw:
    app: render
    events: {emit: Cry}
    commands: {spawn: Spark}
