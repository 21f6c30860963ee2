# Added after release 1.0.
project: queues

components:
  Purse: {fields: {coins: i32}, hooks: {add: {current_schedule: true}}}

events:
  Key: {from_host: true}

commands:
  Pay: {doc: Gives coins to an entity., align: 16, fields: {to: entity, coins: i32 = 1}}

host:
  doc: What the host defers.
  commands: {create: true, add: Purse, run: Pay}

params:
  outlook: {view: true, current_schedule: true, local: {looks: u32}}

conditions:
  counting: {view: true, current_schedule: true}

schedules:
  audit: {after: update, before: post_update}

subapps:
  ledger:

systems:
  count_purses: {schedule: audit, run_if: counting, view: true, current_schedule: true, use: outlook, local: {purses: u64}}
  take_keys: {events: {consume: Key}}
  copy_purses: {app: ledger, schedule: extract, main: {view: true}, local: {purses: u64}}
