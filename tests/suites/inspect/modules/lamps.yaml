project: my_lamps
components:
  Source: {fields: {lumens: f32 = 800}}
  Shade: {fields: {tint: u8 = 3}}
  Link: {fields: {lamp: entity}}
