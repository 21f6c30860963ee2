project: lamps
components:
  Glow: {fields: {lumens: f32}}
