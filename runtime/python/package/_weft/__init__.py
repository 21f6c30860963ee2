"""Weft's runtime in Python. This part is the same in every package, and learns the schema from the C descriptors.

Python never holds a pointer into a world beyond one call: values cross as copies, while the world's lock is held.
"""

from .decode import Table
from .errors import (
    BadFileError,
    BadValueError,
    DesyncError,
    EndlessHooksError,
    Error,
    FileError,
    LossWarning,
    MistakeError,
    NoMemoryError,
    NotFoundError,
    ParentCycleError,
    StaleEntityError,
)
from .group import Group
from .layout import Entity
from .records import Command, Component, Event, Prefab, Resource, Struct, declare_enum
from .world import World
from .worlds import Snapshot

__all__ = [
    "BadFileError",
    "BadValueError",
    "Command",
    "Component",
    "DesyncError",
    "EndlessHooksError",
    "Entity",
    "Error",
    "Event",
    "FileError",
    "Group",
    "LossWarning",
    "MistakeError",
    "NoMemoryError",
    "NotFoundError",
    "ParentCycleError",
    "Prefab",
    "Resource",
    "Snapshot",
    "StaleEntityError",
    "Struct",
    "Table",
    "World",
    "declare_enum",
]
