# An earlier schema of the same game.
project: old

states:
  Stage: {values: [credits, over, level, menu]}
  Pause: {values: [paused, running], within: Stage == level | over}

prefabs:
  Wolf: {scope: Pause == paused}
