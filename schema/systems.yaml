# Each system declares all that it touches, and its body in examples/starter/systems/ can reach nothing else.
# Within a schedule they take effect in this order; those that share no data may run side by side.
systems:
  post_guards:
    doc: Lines up the guards, once.
    schedule: startup
    commands: {spawn: [Guard]}

  keep_time:
    schedule: pre_update
    resources: {write: [Clock]}

  launch:
    doc: Hurls a goblin over the wall three times a second.
    schedule: pre_update
    local: {next_at: f64}
    resources: {read: [Clock], write: [Statistics]}
    commands: {spawn: [Goblin]}

  fall:
    doc: Pulls down whatever is in the air.
    each: {write: [Velocity], read: [Position]}
    resources: {read: [Physics]}

  skid:
    doc: Slows whatever is on the ground.
    each: {write: [Velocity], read: [Position]}
    resources: {read: [Physics]}

  move:
    doc: Moves everything, but not through the ground.
    after: [fall, skid]
    each: {write: [Position, Velocity]}

  strike:
    doc: Each ready weapon strikes the nearest enemy in reach.
    after: [move]
    each: {write: [Weapon], read: [Position]}
    queries:
      enemies: {read: [Position], with: [Hostile]}
    resources: {read: [Clock]}
    events: {emit: [Hit]}

  take_hits:
    doc: Turns hits into lost health. Events arrive when their writer's schedule ends, hence this later one.
    schedule: post_update
    events: {read: [Hit]}
    lookups: {write: [Health]}

  clean_up:
    doc: Removes whatever has no health left.
    schedule: post_update
    after: [take_hits]
    each: {read: [Health]}
    events: {emit: [Slain]}
    commands: {destroy: true}

  tally:
    schedule: post_update
    events: {read: [Hit, Slain]}
    resources: {write: [Statistics]}

  report:
    doc: Prints the statistics. Printing is a side effect, so the system is serial.
    schedule: post_update
    after: [tally]
    run_if: Clock.report_due
    serial: true
    resources: {read: [Clock, Statistics]}
