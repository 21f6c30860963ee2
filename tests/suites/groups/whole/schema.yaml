# What keeps a world whole: hooks, growable values, tasks and `async` events. Its worlds are still spread over threads.
project: whole

components:
  Seedling:
    fields: {height: u32}
    hooks: {remove: {commands: {spawn: [Plant]}}}

resources:
  Diary: {fields: {seed: u32, text: string}}

events:
  Rain: {async: true, from_host: true, fields: {depth: u32}}

prefabs:
  Plant: {components: [Seedling]}

systems:
  grow:
    each: {write: [Seedling]}
    resources: {read: [Diary]}
    events: {read: [Rain]}
  prune:
    queries: {plants: {read: [Seedling]}}
    resources: {write: [Diary]}
    commands: {destroy: true}
    tasks: true
