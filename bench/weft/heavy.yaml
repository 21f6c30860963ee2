systems:
  ponder: {each: {write: [Brain]}}
