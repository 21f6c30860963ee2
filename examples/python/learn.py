"""Teaches a small network to shoot the arcade game's rocks by policy gradients, and plots its reward."""

import argparse
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

# The matrices are small, and NumPy's idle threads would spin on the cores that step the worlds.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import arcade
import numpy as np
from arcade.gym import VectorEnv
from gymnasium.spaces import MultiDiscrete
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import trange

Array = NDArray[Any]
Observation = dict[str, Array]

FIELD = 1024
ACTIONS = np.array([(turn, fire) for turn in (-1, 0, 1) for fire in (0, 1)])
# The network sees how many rocks are in each cell of a grid around the ship, which is finer near it.
COLUMN_OF = np.digitize(np.arange(FIELD) - FIELD // 2, [-256, -128, -72, -40, -16, 0, 16, 40, 72, 128, 256])
ROW_OF = np.digitize(np.arange(FIELD), [48, 128, 320, 768])
CELLS = (COLUMN_OF.max() + 1) * (ROW_OF.max() + 1)
HIDDEN = 32
DISCOUNT = 0.97
LEARNING_RATE = 0.03


def make_envs(count: int) -> VectorEnv:
    return VectorEnv(
        arcade.Group(count),
        action="Action",
        observation=["Observation.ship", "Observation.x", "Observation.y"],
        reward="Observation.reward",
        terminated="Observation.done",
        seed="Seed",
        after_reset="observe",
        action_space=MultiDiscrete([3, 2], start=[-1, 0]),
    )


def features(observation: Observation) -> Array:
    x, y = observation["x"].astype(int), observation["y"].astype(int)
    across = (x - observation["ship"].astype(int)[:, None] + FIELD // 2) % FIELD
    cells = np.arange(len(x))[:, None] * CELLS + COLUMN_OF[across] * (ROW_OF.max() + 1) + ROW_OF[y]
    return np.bincount(cells[x >= 0], minlength=len(x) * CELLS).reshape(-1, CELLS).astype(np.float32)


class Policy:
    """One hidden layer and a softmax, trained by REINFORCE with Adam."""

    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        shapes = ((CELLS, HIDDEN), (HIDDEN,), (HIDDEN, len(ACTIONS)), (len(ACTIONS),))
        self.weights = [np.zeros(shape, np.float32) for shape in shapes]
        self.weights[0] += random.normal(0, 0.2, shapes[0])
        self.means = [np.zeros_like(one) for one in self.weights]
        self.squares = [np.zeros_like(one) for one in self.weights]
        self.updates = 0

    def forward(self, seen: Array) -> tuple[Array, Array]:
        hidden = np.tanh(seen @ self.weights[0] + self.weights[1])
        scores = hidden @ self.weights[2] + self.weights[3]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True)

    def choose(self, seen: Array) -> Array:
        below = self.forward(seen)[1][:, :-1].cumsum(axis=1)
        return np.asarray((below < self.random.random((len(seen), 1))).sum(axis=1))

    def improve(self, seen: Array, chosen: Array, advantages: Array, rate: float) -> None:
        hidden, chances = self.forward(seen)
        at_scores = (np.eye(len(ACTIONS), dtype=np.float32)[chosen] - chances) * advantages[:, None] / len(seen)
        at_hidden = at_scores @ self.weights[2].T * (1 - hidden**2)
        gradients = (seen.T @ at_hidden, at_hidden.sum(axis=0), hidden.T @ at_scores, at_scores.sum(axis=0))
        self.updates += 1
        for weight, mean, square, gradient in zip(self.weights, self.means, self.squares, gradients):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weight += rate * mean / (1 - 0.9**self.updates) / (np.sqrt(square / (1 - 0.99**self.updates)) + 1e-8)


def play(envs: VectorEnv, choose: Callable[[Array], Array]) -> tuple[Array, Array, Array, Array]:
    """Plays one episode in each world. By step and world: what it saw, what it chose, its reward, and if it was on."""
    observation, _ = envs.reset()
    playing = np.ones(envs.num_envs, bool)
    steps = []
    while playing.any():
        seen = features(observation)
        chosen = choose(seen)
        observation, reward, terminated, truncated, _ = envs.step(ACTIONS[chosen])
        steps.append((seen, chosen, reward * playing, playing))
        playing = playing & ~(terminated | truncated)
    seen, chosen, rewards, was_playing = map(np.stack, zip(*steps))
    return seen, chosen, rewards, was_playing


def advantages_of(rewards: Array) -> Array:
    """Each step's discounted return, less the mean of all the worlds at that step."""
    returns = rewards.astype(np.float32)
    for step in reversed(range(len(returns) - 1)):
        returns[step] += DISCOUNT * returns[step + 1]
    return np.asarray(returns - returns.mean(axis=1, keepdims=True))


def plot(learned: list[float], by_chance: float, worlds: int, path: Path) -> None:
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(worlds * np.arange(1, len(learned) + 1), learned, label="Learned policy")
    axes.axhline(by_chance, color="tab:gray", linestyle="--", label="Random policy")
    axes.set(title="Learning the arcade game", xlabel="Episodes played", ylim=(0, arcade.ROCKS), xlim=(0, None))
    axes.set(ylabel=f"Reward: rocks shot in an episode, of {arcade.ROCKS}")
    axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--worlds", type=positive, default=256)
    parser.add_argument("--rounds", type=positive, default=60, help="each is an episode in every world, and an update")
    parser.add_argument("--plot", type=Path, default=Path("learn.png"))
    options = parser.parse_args()
    options.plot.parent.mkdir(parents=True, exist_ok=True)

    random = np.random.default_rng(0)
    envs, policy = make_envs(options.worlds), Policy(random)
    envs.reset(seed=0)
    by_chance = play(envs, lambda seen: random.integers(len(ACTIONS), size=len(seen)))[2].sum(axis=0).mean()
    learned = []
    for done in (progress := trange(options.rounds, desc="Learning", unit="round")):
        seen, chosen, rewards, playing = play(envs, policy.choose)
        rate = LEARNING_RATE * (1 - done / options.rounds)
        policy.improve(seen[playing], chosen[playing], advantages_of(rewards)[playing], rate)
        learned.append(rewards.sum(axis=0).mean())
        progress.set_postfix_str(f"reward {learned[-1]:.1f}", refresh=False)
    plot(learned, by_chance, options.worlds, options.plot)
    print(f"Mean reward of an episode: {learned[-1]:.2f} learned, {by_chance:.2f} at random")
    print(f"Written to {options.plot}")


if __name__ == "__main__":
    main()
