# The keys for writing beyond a row on any thread, which came after release 1.0.
schedules:
  skirmish: {manual: true}

params:
  tallying: {reduce: {sum: Visits.count}, scratch: true}

systems:
  skirmish:
    schedule: skirmish
    each: {read: Health}
    resources: {read: Script}
    reduce: {sum: Health.points, min: Seen.damage, max: Seen.mail}
    commands: {spawn_late: Raider}
    scratch: true
    use: tallying
