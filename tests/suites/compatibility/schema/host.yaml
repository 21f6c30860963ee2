# Added after release 1.0.
host:
  commands: {insert: Boss}
