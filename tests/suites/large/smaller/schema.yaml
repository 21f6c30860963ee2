# The same game before its map grew.
project: smaller

resources:
  Map: {fields: {tiles: "u16[2][2] = 1"}}
