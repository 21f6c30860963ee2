project: magic
components:
  Glow:
