// EnTT, with immediate changes. The plain form uses views; the alternative uses owning groups where a system has two
// components. A component can be owned by one group only, so `draw` owns Sprite and observes Health.
#include "components.h"

#include <entt/entity/registry.hpp>

#include <utility>
#include <vector>

namespace {

struct Target {
    entt::entity entity;
    int32_t seen;
};

struct Marked {};

template <int Bit>
struct Fragment {
    int32_t value;
};

struct World {
    entt::registry registry;
    trial options;

    entt::entity create(uint32_t i) {
        entt::entity e = registry.create();
        registry.emplace<Position>(e);
        registry.emplace<Velocity>(e, velocity_of(i));
        return e;
    }

    template <class A, class B, class Body>
    void each_pair(Body body) {
        if (options.alternative) {
            registry.group<A, B>().each(body);
        } else {
            registry.view<A, B>().each(body);
        }
    }

    void move() {
        each_pair<Position, Velocity>([](Position &p, const Velocity &v) { advance(&p, &v, BENCH_DT); });
    }
};

World *empty(trial t) {
    auto *world = new World{{}, t};
    if (t.alternative) {
        world->registry.group<Position, Velocity>();
        world->registry.group<Health, Damage>();
        world->registry.group<Sprite>(entt::get<Health>);
    }
    return world;
}

template <class Dress>
World *populate(trial t, Dress dress) {
    World *world = empty(t);
    for (uint32_t i = 0; i < t.entities; i++) {
        dress(world->registry, world->create(i), i);
    }
    return world;
}

template <int... Bits>
void add_fragments(entt::registry &registry, entt::entity e, uint32_t i, std::integer_sequence<int, Bits...>) {
    ((i >> Bits & 1 ? (void)registry.emplace<Fragment<Bits>>(e) : (void)0), ...);
}

void *set_up_iterate(trial t) {
    return populate(t, [](entt::registry &, entt::entity, uint32_t) {});
}

void *set_up_frame(trial t) {
    return populate(t, [](entt::registry &registry, entt::entity e, uint32_t i) {
        if (i % 2 == 0) {
            registry.emplace<Health>(e, health_of(i));
            registry.emplace<Damage>(e, damage_of(i));
            registry.emplace<Sprite>(e);
        }
        if (i % 3 == 0) {
            registry.emplace<Brain>(e, i + 1, 0.0F);
        }
    });
}

void *set_up_fragmented(trial t) {
    return populate(t, [](entt::registry &registry, entt::entity e, uint32_t i) {
        add_fragments(registry, e, i, std::make_integer_sequence<int, 10>());
    });
}

void *set_up_lookup(trial t) {
    std::vector<entt::entity> all;
    World *world = populate(t, [&](entt::registry &registry, entt::entity e, uint32_t i) {
        registry.emplace<Health>(e, health_of(i));
        all.push_back(e);
    });
    for (uint32_t i = 0; i < t.entities; i++) {
        world->registry.emplace<Target>(all[i], all[mix(i) % t.entities], 0);
    }
    return world;
}

void *set_up_empty(trial t) {
    return empty(t);
}

void *set_up_keys(trial t) {
    return populate(t, [](entt::registry &registry, entt::entity e, uint32_t i) { registry.emplace<Key>(e, mix(i)); });
}

void *set_up_churn(trial t) {
    return populate(t, [](entt::registry &registry, entt::entity e, uint32_t i) {
        registry.emplace<Lifetime>(e, start_lifetime(i));
    });
}

void *set_up_heavy(trial t) {
    World *world = empty(t);
    for (uint32_t i = 0; i < t.entities; i++) {
        world->registry.emplace<Brain>(world->registry.create(), i + 1, 0.0F);
    }
    return world;
}

void run_move(void *state, uint32_t) {
    static_cast<World *>(state)->move();
}

void run_seven(void *state, uint32_t) {
    World &world = *static_cast<World *>(state);
    entt::registry &registry = world.registry;
    registry.view<Velocity>().each([](Velocity &v) { fall(&v); });
    world.move();
    world.each_pair<Position, Velocity>([](const Position &p, Velocity &v) { bounce(&v, &p); });
    registry.view<Brain>().each([](Brain &b) { think(&b, BENCH_DT); });
    world.each_pair<Health, Damage>([](Health &h, const Damage &d) { hurt(&h, &d); });
    registry.view<Health>().each([](Health &h) { revive(&h); });
    auto body = [](Sprite &s, const Health &h) { draw(&s, &h); };
    if (world.options.alternative) {
        registry.group<Sprite>(entt::get<Health>).each(body);
    } else {
        registry.view<Sprite, Health>().each(body);
    }
}

void run_lookup(void *state, uint32_t) {
    entt::registry &registry = static_cast<World *>(state)->registry;
    const auto &healths = registry.storage<Health>();
    registry.view<Target>().each([&](Target &target) {
        if (healths.contains(target.entity)) {
            target.seen += healths.get(target.entity).hp;
        }
    });
}

void run_spawn(void *state, uint32_t) {
    World &world = *static_cast<World *>(state);
    for (uint32_t i = 0; i < world.options.entities; i++) {
        world.create(i);
    }
}

void run_destroy(void *state, uint32_t) {
    entt::registry &registry = static_cast<World *>(state)->registry;
    registry.view<Key>().each([&](entt::entity e, const Key &key) {
        if (key.value % 2 != 0) {
            registry.destroy(e);
        }
    });
}

void run_churn(void *state, uint32_t) {
    World &world = *static_cast<World *>(state);
    world.move();
    world.registry.view<Lifetime>().each([&](entt::entity e, Lifetime &lifetime) {
        if (--lifetime.frames == 0) {
            world.registry.destroy(e);
        }
    });
    for (uint32_t i = 0; i < world.options.entities / 20; i++) {
        world.registry.emplace<Lifetime>(world.create(i), 20);
    }
}

template <class Component, class... Values>
void flip(void *state, uint32_t frame, Values... values) {
    entt::registry &registry = static_cast<World *>(state)->registry;
    auto &storage = registry.storage<Component>();
    registry.view<Key>().each([&](entt::entity e, const Key &key) {
        if (key.value % 2 != 0 && frame % 2 == 0) {
            storage.emplace(e, values...);
        } else if (key.value % 2 != 0) {
            storage.erase(e);
        }
    });
}

void run_add_remove(void *state, uint32_t frame) {
    flip<Health>(state, frame, 7, 7);
}

void run_toggle(void *state, uint32_t frame) {
    flip<Marked>(state, frame);
}

void run_heavy(void *state, uint32_t) {
    static_cast<World *>(state)->registry.view<Brain>().each([](Brain &b) { b.rng = scramble(b.rng); });
}

uint64_t finish(void *state) {
    auto *world = static_cast<World *>(state);
    entt::registry &registry = world->registry;
    uint64_t sum = registry.storage<Marked>().size();
    registry.view<Position>().each([&](const Position &p) { sum += position_sum(p.x, p.y, p.z); });
    registry.view<Velocity>().each([&](const Velocity &v) { sum += velocity_sum(v.x); });
    registry.view<Health>().each([&](const Health &h) { sum += static_cast<uint64_t>(h.hp); });
    registry.view<Sprite>().each([&](const Sprite &s) { sum += static_cast<uint64_t>(s.glyph); });
    registry.view<Brain>().each([&](const Brain &b) { sum += b.rng; });
    registry.view<Lifetime>().each([&](const Lifetime &l) { sum += static_cast<uint64_t>(l.frames); });
    registry.view<Target>().each([&](const Target &t) { sum += static_cast<uint64_t>(t.seen); });
    registry.view<Key>().each([&](const Key &k) { sum += k.value; });
    delete world;
    return sum;
}

} // namespace

const workload workloads[] = {
    {"iterate", set_up_iterate, run_move, finish, nullptr},
    {"frame", set_up_frame, run_seven, finish, nullptr},
    {"fragmented", set_up_fragmented, run_move, finish, nullptr},
    {"lookup", set_up_lookup, run_lookup, finish, nullptr},
    {"spawn", set_up_empty, run_spawn, finish, nullptr},
    {"destroy", set_up_keys, run_destroy, finish, nullptr},
    {"churn", set_up_churn, run_churn, finish, nullptr},
    {"add_remove", set_up_keys, run_add_remove, finish, nullptr},
    {"toggle", set_up_keys, run_toggle, finish, nullptr},
    {"heavy", set_up_heavy, run_heavy, finish, nullptr},
    {},
};
