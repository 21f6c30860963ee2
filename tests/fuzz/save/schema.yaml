# The schema of the version 1 fixture, which has each kind of type and of state, and one system that no save knows.
project: fuzz
imports: [../../suites/saves/schema.yaml]

systems:
  newcomer:
    each: {write: Bag, changed: Health}
    events: {read: Hit}
