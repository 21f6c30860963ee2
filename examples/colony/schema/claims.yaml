# One auction gives trees to woodcutters, items to jobs, and jobs to haulers. The nearest bidder wins, so nothing is ever
# claimed twice. A claim is stored only in the claimant: the link ends it when its object dies, and the index forgets it when
# the claimant dies.

constants:
  NO_BID: {type: u64, value: 0xFFFF_FFFF_FFFF_FFFF}

enums:
  Kind: {values: [wood, stone, food, tree, rock, bush, job]}

components:
  Offer:
    doc: Can be claimed.
    fields:
      kind: Kind
      best_bid: u64 = NO_BID
  Claim:
    fields:
      wants: {type: list, of: Kind, max: 4}
      held: {type: entity, on_death: clear}
      sought: {type: entity, on_death: clear, doc: What it has bid for.}
      bid: u64

indexes:
  claimants: {of: Claim.held}
  offers: {of: Offer.kind}

systems:
  open_auction:
    schedule: fixed_update
    sets: claiming
    interval: 0.4
    each: {write: Offer}
  bid:
    doc: Bids for the nearest offer that nobody holds.
    parent: open_auction
    each: {write: Claim, read: Position}
    indexes: [offers, claimants]
    lookups: {read: Position}
    reduce: {min: Offer.best_bid}
  award:
    parent: open_auction
    after: bid
    each: {write: Claim}
    lookups: {read: Offer}
