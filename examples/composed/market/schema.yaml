project: market
imports: [../calendar]
hooks: [build, destroy]

resources:
  Till: {fields: {coins: u32, price: u32 = 4}}

events:
  Sale: {fields: {sacks: u32}}

systems:
  trade:
    schedule: post_update
    resources: {read: Date, write: Till}
    events: {read: Sale}
    serial: true
