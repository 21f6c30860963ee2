"""The Gymnasium environments, against Gymnasium's own checker and its own vector environment."""

import importlib

import gymnasium
import numpy as np
import pytest
from gymnasium.spaces import Box, Dict, Discrete, MultiBinary, MultiDiscrete
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

ROLES = {
    "action": "Action",
    "observation": "Observation",
    "reward": "Observation.reward",
    "terminated": "Observation.done",
    "seed": "Seed",
    "after_reset": "observe",
}


def flat():
    return {**ROLES, "action_space": MultiDiscrete([3, 2], start=[-1, 0]), "observation_space": Box(-1, 1024, (36,))}


def idle(count):
    return np.zeros((count, 2), int)


@pytest.mark.filterwarnings("error")
def test_checker_has_no_complaint(arcade, monkeypatch):
    monkeypatch.setattr(gymnasium.envs.registration, "registry", {})
    gymnasium.register(
        "Arcade-v0",
        entry_point=lambda: arcade.gym.Env(arcade.World(), **flat()),
        vector_entry_point=lambda num_envs: arcade.gym.VectorEnv(arcade.Group(num_envs), **flat()),
    )
    check_env(gymnasium.make("Arcade-v0").unwrapped)
    envs = gymnasium.make_vec("Arcade-v0", 3)
    assert envs.reset()[0] in envs.observation_space
    assert envs.step(envs.action_space.sample())[0] in envs.observation_space


@pytest.mark.filterwarnings("ignore:.*(infinity|normalized|having a spec)")
def test_spaces_follow_from_the_types(arcade, game):
    check_env(arcade.gym.Env(arcade.World(), **ROLES))
    env = arcade.gym.Env(arcade.World(), **{**ROLES, "observation": ["Observation.x", "Seed"]})
    assert env.action_space == Dict(turn=Box(-(2**15), 2**15 - 1, (), np.int16), fire=Discrete(2))
    assert list(env.observation_space) == ["Observation.x", "Seed.value"]

    gym = importlib.import_module("game.gym")
    env = gym.Env(game.World(), action="Pad", observation="Pad", reward="score.points", dt=0.5)
    expected = Dict(good=Discrete(3), goods=MultiDiscrete([3, 3]), keys=MultiBinary((2,)), x=Box(-np.inf, np.inf, ()))
    assert env.action_space == expected
    check_env(env)
    env.reset()
    action = env.action_space.sample()
    observation, reward, *_ = env.step(action)
    assert data_equivalence(observation, action)
    assert reward == 8


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("roles", [flat(), ROLES], ids=["flat", "dict"])
def test_vector_env_matches_gymnasiums_own_in_every_mode(arcade, mode, roles):
    roles = {**roles, "max_episode_steps": 45}
    ours = arcade.gym.VectorEnv(arcade.Group(6, threads=2), **roles, autoreset_mode=mode)
    theirs = SyncVectorEnv([lambda: arcade.gym.Env(arcade.World(), **roles)] * 6, autoreset_mode=mode)
    assert (ours.observation_space, ours.action_space) == (theirs.observation_space, theirs.action_space)
    assert ours.metadata["autoreset_mode"] is mode
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    ours.action_space.seed(1)
    endings = np.zeros(2, int)
    for step in range(100):
        actions = ours.action_space.sample()
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        endings += result[2].sum(), result[3].sum()
        mask = result[2] | result[3] if mode is AutoresetMode.DISABLED else np.arange(6) == step // 4
        if mask.any():
            seeds = [step, None] * 3
            resets = [envs.reset(seed=seeds, options={"reset_mask": mask}) for envs in (ours, theirs)]
            assert data_equivalence(*resets, exact=True)
    assert endings[1] > 0


@pytest.mark.parametrize("mode", AutoresetMode)
def test_end_of_one_episode_leaves_the_other_worlds_untouched(arcade, mode):
    group, control = arcade.Group(3), arcade.Group(3)
    envs = arcade.gym.VectorEnv(group, **flat(), autoreset_mode=mode)
    envs.reset(seed=0)
    envs.step(idle(3))
    control.restore(group.snapshot())
    ship = next(one for one in range(2**32, 2**32 + 20) if group[1].has(one, arcade.Ship))
    group[1].write(ship, {"pilot.age": 199})

    observation, _, terminated, truncated, info = envs.step(idle(3))
    assert (terminated.tolist(), truncated.any()) == ([False, True, False], False)
    if mode is AutoresetMode.SAME_STEP:
        assert (info["_final_obs"].tolist(), info["final_obs"][1][3], observation[1, 3]) == (terminated.tolist(), 1, 0)
    else:
        assert (info, observation[1, 3], group[1].time.tick) == ({}, 1, 2)
    if mode is AutoresetMode.DISABLED:
        with pytest.raises(gymnasium.error.ResetNeeded, match="world 1"):
            envs.step(idle(3))
        envs.reset(options={"reset_mask": terminated})

    observation, reward, terminated, _, _ = envs.step(idle(3))
    assert (reward[1], terminated.any(), observation[1, 3]) == (0, False, 0)
    assert [world.time.tick for world in group] == [3, 0 if mode is AutoresetMode.NEXT_STEP else 1, 3]
    control.step(2)
    assert (group.hash() == control.hash()).tolist() == [True, False, True]


def test_seed_decides_every_later_episode_and_each_episode_differs(arcade):
    def episodes(seed):
        first = envs.reset(seed=seed)[0]
        seeds = group.read("Seed")["Seed.value"].tolist()
        return seeds, np.stack([first, envs.reset()[0], envs.reset()[0]])

    group = arcade.Group(3)
    envs = arcade.gym.VectorEnv(group, **flat())
    unseeded, (seeds, seen) = episodes(None)[1], episodes(7)
    assert (seeds, envs.np_random_seed) == ([7, 8, 9], 7)
    assert np.array_equal(episodes([9, 8, 7])[1][:, ::-1], seen)
    assert len(np.unique(np.concatenate([seen, unseeded]).reshape(18, 36), axis=0)) == 18


def test_each_world_returns_to_its_own_start(arcade):
    group = arcade.Group(2)
    group.write({"Seed.value": [4, 5]})
    envs = arcade.gym.VectorEnv(group, **{**flat(), "seed": None, "observation": "Seed", "observation_space": None})
    envs.reset(seed=0)
    group.write({"Seed.value": 0})
    assert envs.reset()[0].tolist() == [4, 5]


def test_gymnasiums_vector_wrappers_count_the_episodes(arcade):
    envs = arcade.gym.VectorEnv(arcade.Group(4), **flat(), max_episode_steps=3)
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    infos = [envs.step(idle(4))[4] for _ in range(7)]
    assert [info["episode"]["l"].tolist() for info in infos if info] == [[3] * 4] * 2


def test_misuse_names_its_cause(arcade):
    envs = arcade.gym.VectorEnv(arcade.Group(2), **flat())
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step(idle(2))
    envs.reset()
    for call, text in (
        (lambda: envs.step(idle(3)), r"action takes the shape \(2, 2\)"),
        (lambda: envs.step(idle(2) + 2), "2 is outside MultiDiscrete"),
        (lambda: arcade.gym.VectorEnv(envs.group, **ROLES, max_episode_steps=0), "at least 1"),
        (lambda: envs.reset(seed=[1]), "one for each of the 2 worlds"),
        (lambda: envs.reset(seed=-1), "a seed must be from 0"),
        (lambda: envs.reset(options={"reset_mask": [0, 1]}), "takes 2 bools"),
        (lambda: arcade.gym.VectorEnv(envs.group, **{**ROLES, "reward": "Observation"}), "reward must be one number"),
        (lambda: arcade.gym.VectorEnv(envs.group, **{**ROLES, "seed": "Action.fire"}), "seed must be an integer"),
        (lambda: arcade.gym.VectorEnv(envs.group, **ROLES, action_space=Discrete(6)), "with 2 numbers in all"),
    ):
        with pytest.raises(arcade.BadValueError, match=text):
            call()
