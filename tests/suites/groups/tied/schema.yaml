# A schema whose worlds can be neither packed nor spread over threads.
project: tied

resources:
  Seen: {fields: {caller: u64, background: u64}}

schedules:
  away: {phase: update, executor: background}

systems:
  at_home: {main_thread: true, resources: {write: [Seen]}}
  abroad: {schedule: away, resources: {write: [Seen]}}
  meddle: {exclusive: true}
