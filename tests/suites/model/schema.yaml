project: game
doc: One component for each way through the store, and a system for each way of changing or watching them.

components:
  Plain: {storage: VARIANT, fields: {number: i32, low: u8}}
  Note:
    storage: VARIANT
    toggle: true
    fields: {number: i32, text: string, weight: f32, cache: {type: i32, transient: true, default: -1}}
    hooks: [add, remove]
  Bag:
    storage: VARIANT
    requires: Plain
    fields: {number: i32, items: {type: list, of: i32}}
    hooks:
      add: {commands: {add: Tag}}
      remove: {commands: {create: true}}
  Tag:
  Mark: {storage: table}
  Watch: {storage: VARIANT, fields: {who: {type: entity, on_death: clear}}}
  Aim: {storage: VARIANT, fields: {at: {type: entity, on_death: remove}}}
  Tie: {storage: VARIANT, fields: {to: {type: entity, on_death: destroy}}}

prefabs:
  Rock: {components: [Plain, Mark]}
  Letter: {components: [Plain, Note]}

pools:
  letters: {prefab: Letter, size: 6}

queries:
  notes: {write: Note, optional: Plain, without: Tag}
  hidden: {read: Note, entities: all, components: disabled}
  marked: {read: Plain, with: Mark, without: Tag}
  hierarchy: {order: parents_first}

indexes:
  rocks: {of: Plain.number, with: Mark, without: Tag}
  texts: {of: Note.text}
  hidden_notes: {of: [Note.number, Note.text], entities: all, components: disabled}
  items: {of: Bag.items, without: letters}
  watchers: {of: Watch.who, entities: all}

schedules:
  post_update: {executor: background}

systems:
  rewrite:
    each: {write: Note, with: Mark}
  play:
    after: rewrite
    lookups: {write: [Note, Bag]}
    commands:
      spawn: [Rock, Letter]
      add: [Plain, Note, Bag, Tag, Mark, Letter, Watch, Aim, Tie]
      remove: [Plain, Note, Bag, Tag, Mark, Letter]
      enable: Note
      acquire: letters
      release: letters
      create: true
      clone: true
      destroy: true
      clear: true
      activate: true
      rename: true
      reparent: true
      clear_world: true
      trim: true
      call: true
  watch:
    schedule: post_update
    queries:
      changed: {changed: Note}
      added: {added: Note}
      either: {any_changed: [Note, Bag], components: all}
      tracked: {with: Plain, without: Tag, track: true}
  listen:
    schedule: post_update
    events: {created: true, destroyed: true, added: Bag, removed: Bag}
