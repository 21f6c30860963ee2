# The schema of the first save's fixture has each kind of type. The rest are the other things that a step can name.
project: fuzz
imports: [../../suites/saves/schema.yaml]

states:
  Screen: {values: [menu, playing]}
  Pause: {values: [running, paused], within: Screen == playing}

components:
  Target: {fields: {who: {type: entity, on_death: destroy}, by_screen: "u8[Screen]"}}

events:
  Mail: {async: true, fields: {text: {type: string, max: 7}}}

commands:
  Aim: {fields: {who: entity, at: entity}}

host:
  commands: {spawn: Walker, create: true, clone: true, destroy: true, enter: Pause, clear_events: Mail}
