project: linked
doc: Uses each `on_death` policy, which came after release 1.0.

components:
  Memory: {fields: {of: {type: entity, on_death: keep}, loves: {type: entity, on_death: clear}}}
  Aim: {fields: {at: {type: entity, on_death: remove}}}
  Carried: {fields: {by: {type: entity, on_death: destroy}}}
