project: clock

resources:
  Clock:
    fields: {stopped: bool}
