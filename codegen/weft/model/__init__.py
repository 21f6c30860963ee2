"""The checked schema: what every later stage reads.

`weft.check.read_schema(paths, diagnostics) -> Schema` makes one, or raises `SchemaError`.

Every name is resolved to the object that it means, and every default to its exact value. Objects are frozen, compare
and hash by identity, and form no cycles: the two relations that could (hooks and stated order) hang off the `Schema`.
Tuples keep the order in which things were written, and hold nothing twice.
"""

# ruff: noqa: F403
from weft.model.access import *
from weft.model.data import *
from weft.model.placement import *
from weft.model.schema import *
from weft.model.types import *
