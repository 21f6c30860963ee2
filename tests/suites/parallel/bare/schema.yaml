project: bare
doc: A schema with no systems.
