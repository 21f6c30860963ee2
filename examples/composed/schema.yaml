project: village
doc: A game made of three modules. Both of its imports import `calendar`, which is built once.
imports: [farm, market]

systems:
  sell_harvest:
    doc: Joins two modules that know nothing of each other.
    events: {read: Harvest, emit: Sale}
