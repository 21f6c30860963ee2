project: old
doc: The game before most of its links had their policies.

structs:
  Slot: {fields: {weight: u8, item: entity}}

components:
  Target: {fields: {who: entity}}
  Aim: {fields: {at: {type: entity, on_death: remove}}}
  Carried: {fields: {by: entity, also: {type: entity, on_death: clear}}}
  Squad: {fields: {members: {type: list, of: entity}, slots: {type: list, of: Slot}}}
  Witness: {fields: {order: i32}}

resources:
  Camera: {fields: {follows: entity, shown: {type: list, of: entity, on_death: clear}}}

prefabs:
  Leader: {components: [Target, Squad, Witness]}
