project: bench
doc: Holders that link to targets, with each policy.

components:
  Target: {fields: {who: {type: entity, on_death: clear}}}
  Aim: {fields: {at: {type: entity, on_death: remove}}}
  Carried: {fields: {by: {type: entity, on_death: destroy}}}
  Plain: {fields: {who: entity}}
  Listed:

resources:
  Round: {fields: {sum: u64, frame: u32, targets: u32}}

indexes:
  attackers: {of: Target.who}
  plain: {of: Plain.who}

queries:
  column: {read: Plain}

schedules:
  by_hand: {manual: true}

systems:
  ask_all: {schedule: by_hand, each: {}, indexes: attackers, resources: {write: Round}}
  ask_targets: {schedule: by_hand, each: {with: Listed}, indexes: attackers, resources: {write: Round}}
  turn: {schedule: by_hand, each: {write: Plain}, resources: {read: Round}}
  glance: {schedule: by_hand, indexes: plain, resources: {write: Round}}
