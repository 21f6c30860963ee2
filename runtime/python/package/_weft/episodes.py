"""The episodes of some worlds: what both of the Gymnasium environments are built on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import gymnasium
import numpy as np

from ._native import ffi, lib
from .columns import Name, Path, Transfer, path_to
from .encode import as_count, as_seconds
from .errors import BadValueError
from .layout import Array, pointer_to
from .records import Resource
from .spaces import Role, leaves_of
from .world import restoring
from .worlds import Worlds


class Outcome(NamedTuple):
    observation: Any
    reward: Array
    terminated: Array
    truncated: Array


def _one_number(role: str, name: Name) -> Path:
    """A resource with one field stands for that field."""
    leaves = list(leaves_of(path_to(Resource, name), role))
    if len(leaves) != 1 or leaves[0].shape:
        raise BadValueError(f"{role} must be one number, not {', '.join(leaf.path.name for leaf in leaves) or name}")
    return leaves[0].path


def episode_seeds(keys: Array, numbers: Array) -> Array:
    """A world's first episode has its key as its seed. Later ones follow by the mixing function of SplitMix64."""
    mixed = keys + numbers * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.where(numbers == 0, keys, mixed ^ mixed >> np.uint64(31))


class Episodes:
    """Each world has a key and counts its episodes, so its seeds do not depend on when the other worlds are reset."""

    def __init__(
        self,
        worlds: Worlds,
        *,
        action: Name | Sequence[Name],
        observation: Name | Sequence[Name],
        reward: Name,
        terminated: Name | None = None,
        truncated: Name | None = None,
        seed: Name | None = None,
        after_reset: str | Sequence[str] = (),
        dt: float | None = None,
        max_episode_steps: int | None = None,
        action_space: gymnasium.Space[Any] | None = None,
        observation_space: gymnasium.Space[Any] | None = None,
    ) -> None:
        self.action = Role("action", action, action_space)
        self.observation = Role("observation", observation, observation_space)
        named = {"reward": reward, "terminated": terminated, "truncated": truncated}
        self._results = {role: _one_number(role, name) for role, name in named.items() if name is not None}
        self._seed = None if seed is None else _one_number("seed", seed)
        if self._seed and self._seed.type.kind not in (lib.WEFT_KIND_SIGNED, lib.WEFT_KIND_UNSIGNED):
            raise BadValueError(f"seed must be an integer, which {self._seed.name} is not")
        self._most_steps = None if max_episode_steps is None else as_count(max_episode_steps, "max_episode_steps")
        if self._most_steps == 0:
            raise BadValueError("max_episode_steps must be at least 1, or None for no limit")
        self._advance: dict[str, Any] = {"action": lib.WEFT_PY_STEP}
        if dt is not None:
            self._advance = {"action": lib.WEFT_PY_UPDATE, "dt": as_seconds(dt, "dt")}

        self._worlds = worlds
        self._count = worlds._size
        names = [after_reset] if isinstance(after_reset, str) else after_reset
        systems = [worlds._find(lib.weft_system_find, name, "a system") for name in names]
        self._start = worlds.snapshot()
        self._begin = {"action": lib.WEFT_PY_START, "systems": ffi.new("weft_system *[]", systems)}
        self._begin |= {"system_count": len(systems), **restoring(self._start, self._count)}
        self._keys = np.zeros(self._count, np.uint64)
        self._numbers = np.zeros(self._count, np.uint64)
        self._steps = np.zeros(self._count, np.int64)
        self._begun = np.zeros(self._count, bool)

    def reseed(self, chosen: Array, keys: Array | Sequence[int]) -> None:
        self._keys[chosen] = np.asarray(keys, np.uint64)
        self._numbers[chosen] = 0

    def begin(self, chosen: Array) -> Any:
        """Begins the next episode of the worlds with these indexes, and returns their observations."""
        rows = np.full(self._count, -1, np.int64)
        rows[chosen] = np.arange(len(chosen))
        seeds = episode_seeds(self._keys[chosen], self._numbers[chosen])
        values = [(self._seed, seeds.astype(self._seed.type.dtype))] if self._seed else []
        writes = Transfer.for_writing(values, len(chosen))
        visit = {**self._begin, "rows": pointer_to(rows, "int64_t"), "writes": writes.columns()}
        self._begun[chosen] = False
        table = self._worlds._visit(visit, reads=Transfer.for_reading(self.observation.paths, len(chosen)))
        self._numbers[chosen] += np.uint64(1)
        self._steps[chosen] = 0
        self._begun[chosen] = True
        return self.observation.from_columns(table)

    def observe(self) -> Any:
        reads = Transfer.for_reading(self.observation.paths, self._count)
        return self.observation.from_columns(self._worlds._visit({}, reads=reads))

    def step(self, actions: Any, skipped: Array | None = None) -> Outcome:
        """A skipped world is not touched, and its rows of the outcome are zeros."""
        if not self._begun.all():
            raise gymnasium.error.ResetNeeded("call reset before step")
        writes = Transfer.for_writing(self.action.to_columns(actions, self._count), self._count)
        rows = np.arange(self._count, dtype=np.int64)
        rows[skipped if skipped is not None else []] = -1
        reads = Transfer.for_reading([*self.observation.paths, *self._results.values()], self._count, zeroed=True)
        visit = {**self._advance, "rows": pointer_to(rows, "int64_t"), "writes": writes.columns()}
        table = self._worlds._visit(visit, reads=reads)

        self._steps += 1
        results = {role: table[path.name] for role, path in self._results.items()}
        never = np.zeros(self._count, bool)
        truncated = results.get("truncated", never) != 0
        if self._most_steps is not None:
            truncated |= (self._steps >= self._most_steps) & (rows >= 0)
        observation = self.observation.from_columns(table)
        return Outcome(
            observation, results["reward"].astype(np.float64), results.get("terminated", never) != 0, truncated
        )
