systems:
  look: {each: {write: [Target]}, lookups: {read: [Health]}}
