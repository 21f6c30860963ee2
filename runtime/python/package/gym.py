"""Gymnasium environments: `VectorEnv` for a group, and `Env` for one world.

An episode begins from the state that its world had when the environment was made. Its seed is written, the startup
schedules run unless they already had, and then the systems under `after_reset` do.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space

from ._weft import BadValueError, Group, World
from ._weft.columns import Name
from ._weft.encode import as_count
from ._weft.episodes import Episodes, Outcome
from ._weft.layout import Array
from ._weft.spaces import first_row, rows_of, with_rows

__all__ = ["Env", "VectorEnv"]

_Info = dict[str, Any]
_SEED_MASK = 2**64 - 1


class Env(gymnasium.Env[Any, Any]):
    """One world as an environment. It takes the same names and options as `VectorEnv`, but for `autoreset_mode`."""

    def __init__(self, world: World, **roles: Any) -> None:
        if not isinstance(world, World):
            raise TypeError(f"Env takes a World of this package, not {world!r}")
        self.world = world
        self._episodes = Episodes(world, **roles)
        self.action_space = self._episodes.action.space
        self.observation_space = self._episodes.observation.space
        self._has_key = False

    def reset(self, *, seed: int | None = None, options: _Info | None = None) -> tuple[Any, _Info]:
        super().reset(seed=seed)
        if seed is not None or not self._has_key:
            self._episodes.reseed(
                np.array([0]), _random_keys(self.np_random, 1) if seed is None else [seed & _SEED_MASK]
            )
            self._has_key = True
        return first_row(self.observation_space, self._episodes.begin(np.array([0]))), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, _Info]:
        observation, reward, terminated, truncated = self._episodes.step(rows_of(action, np.newaxis))
        return first_row(self.observation_space, observation), reward.item(), terminated.item(), truncated.item(), {}

    def close(self) -> None:
        """The world stays open, since it is the caller's."""


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Array]):
    """A group as a vector environment, which steps all its worlds in one call.

    Each name is a resource, or a path into one. `action` and `observation` may also be lists of those.

    Args:
        group: The worlds. It stays open when the environment is closed.
        action: Is written before each step.
        observation: Is read after each step and each reset.
        reward: A number that is read after each step.
        terminated: A number or bool that is not zero when the episode has ended.
        truncated: The same, for an episode that was cut short.
        seed: An integer that gets a new value before each episode starts.
        after_reset: Systems to run once an episode has started, such as the one that fills in the observation.
        dt: A step is an update of so many seconds. By default it is one fixed step.
        max_episode_steps: Truncates an episode after so many steps.
        action_space, observation_space: Of one world, in place of those that follow from the fields' types.
        autoreset_mode: Any of Gymnasium's three.
    """

    def __init__(
        self,
        group: Group,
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
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        if not isinstance(group, Group):
            raise TypeError(f"VectorEnv takes a Group of this package, not {group!r}")
        if len(group) == 0:
            raise BadValueError("a vector environment needs at least one world")
        self.group = group
        self.num_envs = len(group)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": []}
        self._episodes = Episodes(
            group,
            action=action,
            observation=observation,
            reward=reward,
            terminated=terminated,
            truncated=truncated,
            seed=seed,
            after_reset=after_reset,
            dt=dt,
            max_episode_steps=max_episode_steps,
            action_space=action_space,
            observation_space=observation_space,
        )
        self.single_action_space = self._episodes.action.space
        self.single_observation_space = self._episodes.observation.space
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self._has_key = np.zeros(self.num_envs, bool)
        self._ended = np.zeros(self.num_envs, bool)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[Any, _Info]:
        """Resets every world, or those of `options["reset_mask"]`. One number gives world i the seed `seed + i`."""
        mask = self._reset_mask(options)
        seeded, keys = self._keys(seed)
        fresh = np.flatnonzero(mask & ~seeded & ~self._has_key)
        self._episodes.reseed(np.flatnonzero(mask & seeded), keys[mask & seeded])
        if len(fresh):
            self._episodes.reseed(fresh, _random_keys(self.np_random, len(fresh)))
        self._has_key |= mask
        chosen = np.flatnonzero(mask)
        observation = self._episodes.begin(chosen)
        self._ended[chosen] = False
        return observation if mask.all() else self._episodes.observe(), {}

    def _reset_mask(self, options: _Info | None) -> Array:
        mask = np.asarray((options or {}).get("reset_mask", np.ones(self.num_envs, bool)))
        if mask.dtype != np.bool_ or mask.shape != (self.num_envs,):
            raise BadValueError(f"reset_mask takes {self.num_envs} bools, not {mask.dtype} of the shape {mask.shape}")
        return mask

    def _keys(self, seed: Any) -> tuple[Array, Array]:
        """Which worlds were given a seed, and each one's."""
        if seed is None:
            return np.zeros(self.num_envs, bool), np.zeros(self.num_envs, np.uint64)
        if np.ndim(seed) == 0:
            super().reset(seed=_checked_seed(seed))
            return np.ones(self.num_envs, bool), np.arange(self.num_envs, dtype=np.uint64) + np.uint64(
                int(seed) & _SEED_MASK
            )
        if len(seed) != self.num_envs:
            raise BadValueError(f"a list of seeds needs one for each of the {self.num_envs} worlds, not {len(seed)}")
        keys = [0 if one is None else _checked_seed(one) & _SEED_MASK for one in seed]
        return np.array([one is not None for one in seed]), np.array(keys, np.uint64)

    def step(self, actions: Any) -> tuple[Any, Array, Array, Array, _Info]:
        """What becomes of a world whose episode has ended depends on `autoreset_mode`."""
        waiting = np.flatnonzero(self._ended)
        if len(waiting) and self.autoreset_mode is AutoresetMode.DISABLED:
            raise gymnasium.error.ResetNeeded(f"the episode of world {waiting[0]} has ended: reset it with reset_mask")
        outcome = self._episodes.step(actions, skipped=waiting)
        observation, info = outcome.observation, {}
        self._ended = outcome.terminated | outcome.truncated
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ended.any():
            waiting, info = np.flatnonzero(self._ended), self._final_info(outcome)
            self._ended = np.zeros(self.num_envs, bool)
        if len(waiting):
            observation = with_rows(observation, waiting, self._episodes.begin(waiting))
        return observation, outcome.reward, outcome.terminated, outcome.truncated, info

    def _final_info(self, outcome: Outcome) -> _Info:
        final = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(self._ended):
            final[index] = first_row(self.single_observation_space, rows_of(outcome.observation, [index]))
        return {
            "final_obs": final,
            "_final_obs": self._ended.copy(),
            "final_info": {},
            "_final_info": self._ended.copy(),
        }


def _checked_seed(seed: int) -> int:
    return as_count(seed, "a seed", 2**128 - 1)


def _random_keys(generator: np.random.Generator, count: int) -> Array:
    return generator.integers(2**64, size=count, dtype=np.uint64)
