# Nearly everything comes from a maker. A grove makes trees, a plot makes a tower, a hut makes haulers, and a camp makes
# raids. A maker posts a job for each item that it needs, the job claims an item, and a hauler claims the job.

components:
  Maker:
    fields:
      makes: {type: list, of: {type: string, max: NAME_LENGTH}, names: template, doc: It makes these in turn.}
      needs: {type: u32, count: Kind, doc: The items that each one costs.}
      room: {type: u32, default: 1, doc: It rests while so many things belong to it.}
      ready: {type: u32, doc: 'So many are made at once, and for nothing.'}
      seconds: {type: f32, doc: The pause after each one.}
      wait: {type: f32, doc: 'What is left of the pause, or the delay before the first.'}
      scatter: {type: f32, doc: How far away they may appear.}
      made: u32
      ordered: {type: bool, doc: The jobs for the next one have been posted.}
  Belongs:
    doc: To what made it.
    fields:
      to: {type: entity, on_death: clear}
  Source:
    doc: Yields items to the gatherer that claims it.
    fields:
      yields: {type: string, max: NAME_LENGTH, names: template}
      items: u32 = 1
      taken: u32
  Gatherer:
    fields:
      seconds: {type: f32, default: 3, doc: For each item.}
      pile: {type: u32, default: 4, doc: It rests while so many of its items are unused.}
      worked: f32
  Delivery:
    doc: Brings the item that it claims to a maker.
    requires: Claim
    fields:
      to: {type: entity, on_death: destroy}
  Carried:
    doc: The item drops where it is if the hauler falls or the job is called off.
    fields:
      by: {type: entity, on_death: remove}
      job: {type: entity, on_death: remove}

prefabs:
  Site: {extends: Thing, components: {Maker: , Look: {layer: -1}}}
  Deposit: {extends: Thing, components: [Offer, Source]}
  Item: {extends: Thing, components: [Offer]}
  Job: {extends: Thing, components: [Delivery]}
  Worker: {extends: Creature, components: [Claim, Belongs]}

commands:
  Produce:
    doc: Spawns a template at about some place.
    fields:
      what: string
      at: Vec2
      scatter: f32
      owner: entity

indexes:
  belongings: {of: Belongs.to}
  deliveries: {of: Delivery.to}

systems:
  make:
    schedule: fixed_update
    sets: working
    each: {write: Maker, read: Position}
    indexes: [belongings, deliveries]
    resources: {write: Dice}
    commands: {spawn: Job, run: Produce}
  offer_jobs:
    doc: Offers a job to the haulers once it has its item.
    schedule: fixed_update
    sets: working
    each: {read: Claim, with: Delivery, without: Offer}
    commands: {add: Offer}
  go_home:
    doc: Is what a worker does unless a later system has a better idea.
    schedule: fixed_update
    sets: working
    each: {write: Walker, read: [Position, Belongs], with: Claim}
    lookups: {read: Position}
  gather:
    schedule: fixed_update
    sets: working
    each: {write: [Gatherer, Walker], read: [Claim, Position]}
    indexes: belongings
    lookups: {read: [Position, Source]}
    reduce: {sum: Source.taken}
    commands: {run: Produce, destroy: true}
  haul:
    schedule: fixed_update
    sets: working
    each: {write: Walker, read: [Claim, Position]}
    lookups: {read: [Claim, Delivery, Carried, Position]}
    reduce: {sum: Chronicle.hauled}
    commands: {add: Carried, destroy: true}
