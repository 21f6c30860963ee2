project: farm
imports: [../calendar]
hooks: [build, destroy]

components:
  Crop: {fields: {days_to_ripen: u32, sacks: u32}}

prefabs:
  Plot: {components: [Crop]}

events:
  Harvest: {fields: {sacks: u32}}

systems:
  reap:
    on_change: Date.day
    each: {read: Crop}
    resources: {read: Date}
    events: {emit: Harvest}
