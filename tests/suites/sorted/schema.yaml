project: game

enums:
  Rank: {type: i8, values: {low: -1, middle: 0, high: 1}}

structs:
  Place: {fields: {x: f64, y: f32}}

components:
  Card:
    storage: VARIANT
    toggle: true
    fields: {id: i32, rank: Rank, at: Place, big: u64, name: string, code: {type: string, max: 3}, owner: entity}
  Marked: {storage: table}
  Least: {fields: {id: i32}}

resources:
  Seen: {fields: {ids: {type: list, of: i32, max: 16}}}

queries:
  unsorted: {read: Card, optional: Marked}
  by_id: {write: Card, order_by: Card.id}
  by_rank: {read: Card, order_by: [Card.rank desc, Card.big asc]}
  by_x: {read: Card, order_by: Card.at.x}
  by_y: {read: Card, order_by: Card.at.y desc}
  by_name: {read: Card, order_by: [Card.name, Card.code desc]}
  by_owner: {read: Card, order_by: Card.owner}

conditions:
  starts_below_zero: {queries: {cards: {read: Card, order_by: Card.id}}}

systems:
  deal:
    doc: Notes each id, and negates it.
    enabled: false
    each: {write: Card, order_by: Card.id desc}
    resources: {write: Seen}
  turn_over:
    doc: Notes the least id before it negates them all, after that, and after it has sorted again.
    enabled: false
    run_if: starts_below_zero
    queries: {cards: by_id}
    resources: {write: Seen}
  find_least:
    enabled: false
    each: {write: Least}
    queries: {cards: {read: Card, order_by: Card.id}}
