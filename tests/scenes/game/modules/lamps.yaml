project: lamps
components: {Glow: {fields: {watts: u16}}}
