project: game
doc: A body for each route by which a program can reach a growable field. Each calls what the test has put in the script.

structs:
  Page: {fields: {title: string, marks: {type: list, of: i32}}}

components:
  Bag:
    storage: VARIANT
    fields:
      number: i32
      label: string = a plain bag
      items: {type: list, of: i32}
      pages: {type: list, of: Page}
      tags: {type: list, of: string, max: 3}
    hooks: [add]
  Sign: {storage: VARIANT, fields: {text: string}}
  Link: {fields: {to: entity}}
  Score: {storage: VARIANT, fields: {points: i32, rank: u8}}
  Fuel: {storage: VARIANT, fields: {litres: f32}}
  Odd: {storage: sparse}
  Moved: {storage: table}

resources:
  Shelf: {fields: {bag_label: string, lines: {type: list, of: string}}}

events:
  Said: {fields: {text: string}}

queries:
  bags: {write: Bag}
  moved: {with: Moved}

systems:
  copy_label:
    each: {write: Sign, read: Link}
    lookups: {read: Bag}
  rows:
    after: copy_label
    each: {write: Bag}
  optional_rows:
    after: rows
    each: {read: Link, optional_write: Bag}
  odd_signs:
    after: copy_label
    each: {write: Sign, with: Odd}
  even_signs:
    after: copy_label
    each: {write: Sign, without: Odd}
  reach:
    after: optional_rows
    lookups: {write: [Bag, Score, Fuel]}
    resources: {write: Shelf}
    local: {note: string}
    events: {read: Said, emit: Said}
    commands: {add: Bag}
    tasks: true
  walk:
    after: reach
    queries: {bags: {write: Bag}}
  alone:
    after: [walk, odd_signs, even_signs]
    exclusive: true
  watch:
    schedule: post_update
    queries:
      bags: {changed: Bag}
      scores: {changed: Score}
