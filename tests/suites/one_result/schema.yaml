project: game
doc: What must not make two runs of one game differ, although it differs between them.

components:
  Sprite: {storage: VARIANT, fields: {image: u32, texture: {type: u32, transient: true}}}

prefabs:
  Actor: {components: [Sprite]}

resources:
  Display: {fields: {width: u32, frame_rate: {type: f32, transient: true}}}
  Seen: {fields: {sprites: u32, displays: u32, frame_rates: u32, births: u64, slow_births: u64, pings: u64, slow_pings: u64}}

events:
  Ping: {max_backlog: 3, fields: {number: u32}}

queries:
  sprites: {write: Sprite}

systems:
  upload: {each: {write: Sprite}}
  watch_sprites: {each: {changed: Sprite}, resources: {write: Seen}}
  watch_display: {on_change: Display, resources: {write: Seen}}
  watch_frame_rate: {on_change: Display.frame_rate, enabled: false, resources: {write: Seen}}
  count: {schedule: fixed_update, events: {created: true, read: Ping}, resources: {write: Seen}}
  count_slowly: {schedule: fixed_update, interval: 0.5, events: {created: true, read: Ping}, resources: {write: Seen}}
