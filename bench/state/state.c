/* Operations on a world's whole state. Each figure is a ratio to the plain work that the operation is held against. */
#include "bench.h"
#include "harness.h"
#include "weft/scene.h"

#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPEATS = 21, ROLLED_BACK_FRAMES = 8 };

typedef struct subjects {
    size_t count;
    weft_world *world;
    weft_world *other; /* equal to `world`, unless a measure says otherwise */
    weft_snapshot *snapshots[ROLLED_BACK_FRAMES + 1];
    weft_save_buffer save;
    weft_scene_json scene;
    char *plain[ROLLED_BACK_FRAMES + 2]; /* each as large as the components */
    volatile uint64_t hash;
} subjects;

static void require(bool condition) {
    if (!condition) {
        (void)fputs("bench: an operation on the state failed\n", stderr);
        abort();
    }
}

static weft_world *world_of_units(uint32_t count) {
    weft_world *world = bench_world_create(&(weft_config){.threads = 1});
    require(world != NULL);
    for (uint32_t i = 0; i < count; i++) {
        bench_Unit unit = {.velocity = {start_speed(i, 7), start_speed(i, 5), start_speed(i, 3)},
                           .health = {start_health(i), start_health(i)},
                           .damage = {(int32_t)(i % 11), (int32_t)(i % 4)}};
        require(!weft_entity_is_null(bench_Unit_spawn(world, &unit)));
    }
    require(weft_update(world, BENCH_DT) == WEFT_OK);
    return world;
}

static subjects subjects_of(trial t) {
    subjects s = {.count = t.entities, .world = world_of_units(t.entities), .other = world_of_units(t.entities)};
    size_t size = s.count * sizeof(bench_Unit);
    for (size_t i = 0; i < sizeof s.snapshots / sizeof(weft_snapshot *); i++) {
        s.snapshots[i] = weft_snapshot_create(s.world);
        require(s.snapshots[i] != NULL);
    }
    for (size_t i = 0; i < sizeof s.plain / sizeof *s.plain; i++) {
        s.plain[i] = malloc(size);
        require(s.plain[i] != NULL);
        memset(s.plain[i], '=', size); /* an ordinary float in every word */
    }
    require(weft_save_memory(s.world, &s.save) == WEFT_OK);
    return s;
}

/* Runs the two in turns, frees the subjects, and returns the ratio of the median times. */
static double ratio(subjects s, void (*ours)(subjects *s), void (*baseline)(subjects *s)) {
    double times[2][REPEATS];
    for (int turn = 0; turn < 2 * REPEATS; turn++) {
        double start = seconds_now();
        (turn % 2 == 0 ? ours : baseline)(&s);
        times[turn % 2][turn / 2] = seconds_now() - start;
    }
    for (size_t i = 0; i < sizeof s.snapshots / sizeof(weft_snapshot *); i++) {
        weft_snapshot_destroy(s.snapshots[i]);
    }
    for (size_t i = 0; i < sizeof s.plain / sizeof *s.plain; i++) {
        free(s.plain[i]);
    }
    weft_save_buffer_free(&s.save);
    weft_scene_json_free(&s.scene);
    weft_world_destroy(s.world);
    weft_world_destroy(s.other);
    return median(times[0], REPEATS) / median(times[1], REPEATS);
}

/* ---- Against a memcpy of the components ---- */

static void copy_components(subjects *s) {
    memcpy(s->plain[1], s->plain[0], s->count * sizeof(bench_Unit));
}

static void hash_world(subjects *s) {
    s->hash = weft_world_hash(s->world);
}

static void save_world(subjects *s) {
    require(weft_save_memory(s->world, &s->save) == WEFT_OK);
}

static void load_world(subjects *s) {
    require(weft_load_memory(s->other, s->save.bytes, s->save.size) == WEFT_OK);
}

static void diff_worlds(subjects *s) {
    require(weft_world_diff(s->world, s->other, NULL, NULL) == 0);
}

static double hash_over_memcpy(trial t) {
    return ratio(subjects_of(t), hash_world, copy_components);
}

/* The same number of bytes, as one list in a world with no entities. */
static double list_hash_over_memcpy(trial t) {
    subjects s = subjects_of(t);
    weft_world_destroy(s.world);
    s.world = world_of_units(0);
    bench_Map map = {bench_u8_list_of((const uint8_t *)s.plain[0], (uint32_t)(s.count * sizeof(bench_Unit)))};
    require(weft_resource_insert(s.world, &bench_Map_resource_info, &map) == WEFT_OK);
    return ratio(s, hash_world, copy_components);
}

static double save_over_memcpy(trial t) {
    return ratio(subjects_of(t), save_world, copy_components);
}

static double load_over_memcpy(trial t) {
    return ratio(subjects_of(t), load_world, copy_components);
}

static double diff_over_memcpy(trial t) {
    return ratio(subjects_of(t), diff_worlds, copy_components);
}

/* ---- Names ---- */

static void take_world(subjects *s) {
    require(weft_snapshot_take(s->snapshots[0], s->world) == WEFT_OK);
}

static void take_other(subjects *s) {
    require(weft_snapshot_take(s->snapshots[1], s->other) == WEFT_OK);
}

static void rename_one_and_take_world(subjects *s) {
    weft_entity first = weft_entity_first(s->world);
    bool is_hero = strcmp(weft_entity_name(s->world, first), "hero") == 0;
    require(weft_entity_set_name(s->world, first, is_hero ? "villain" : "hero") == WEFT_OK);
    take_world(s);
}

/* In the alternative, one name changes before each snapshot. */
static double named_over_unnamed_snapshot(trial t) {
    subjects s = subjects_of(t);
    for (weft_entity e = weft_entity_first(s.world); !weft_entity_is_null(e); e = weft_entity_next(s.world, e)) {
        char name[32];
        (void)snprintf(name, sizeof name, "unit %u", (unsigned)e.index);
        require(weft_entity_set_name(s.world, e, name) == WEFT_OK);
    }
    return ratio(s, t.alternative ? rename_one_and_take_world : take_world, take_other);
}

/* ---- Rollback: go back, and then step, keep and hash each frame ---- */

static void roll_back_world(subjects *s) {
    require(weft_snapshot_restore(s->snapshots[0], s->world) == WEFT_OK);
    for (size_t frame = 1; frame <= ROLLED_BACK_FRAMES; frame++) {
        require(weft_update(s->world, BENCH_DT) == WEFT_OK);
        require(weft_snapshot_take(s->snapshots[frame], s->world) == WEFT_OK);
        hash_world(s);
    }
}

/* One multiplication for each eight bytes, in five chains that overlap. */
static uint64_t plain_hash(const char *bytes, size_t size) {
    uint64_t chains[sizeof(bench_Unit) / 8] = {0};
    for (const char *end = bytes + size; bytes != end;) {
        for (size_t i = 0; i < sizeof chains / 8; i++, bytes += 8) {
            uint64_t word = 0;
            memcpy(&word, bytes, 8);
            chains[i] = ((chains[i] << 29 | chains[i] >> 35) ^ word) * 0x9E3779B97F4A7C15U;
        }
    }
    return chains[0] + chains[1] + chains[2] + chains[3] + chains[4];
}

/* The positions and then the velocities are the first two arrays in a plain state. */
static void roll_back_plain_arrays(subjects *s) {
    size_t size = s->count * sizeof(bench_Unit);
    char *present = memcpy(s->plain[ROLLED_BACK_FRAMES + 1], s->plain[0], size);
    float *values = (float *)(void *)present;
    for (size_t frame = 1; frame <= ROLLED_BACK_FRAMES; frame++) {
        for (size_t i = 0, count = 3 * s->count; i < count; i++) {
            values[i] += values[count + i] * BENCH_DT;
        }
        memcpy(s->plain[frame], present, size);
        s->hash = plain_hash(present, size);
    }
}

static double rollback_over_plain(trial t) {
    return ratio(subjects_of(t), roll_back_world, roll_back_plain_arrays);
}

/* ---- Scenes. Both sides free the parsed text within their time. ---- */

static void load_scene(subjects *s) {
    weft_scene_source source = {.text = s->scene.text, .length = s->scene.length};
    require(weft_world_clear(s->other) == WEFT_OK);
    require(weft_scene_load(s->other, source, NULL) == WEFT_OK && bench_Unit_count(s->other) == s->count);
}

static void parse_scene(subjects *s) {
    json_t *root = json_loadb(s->scene.text, s->scene.length, 0, NULL);
    require(root != NULL);
    json_decref(root);
}

static double scene_over_parse(trial t) {
    subjects s = subjects_of(t);
    require(weft_scene_export_memory(s.world, &s.scene, NULL) == WEFT_OK);
    return ratio(s, load_scene, parse_scene);
}

const workload workloads[] = {
    {.name = "hash", .measure = hash_over_memcpy},
    {.name = "hash_list", .measure = list_hash_over_memcpy},
    {.name = "save", .measure = save_over_memcpy},
    {.name = "load", .measure = load_over_memcpy},
    {.name = "diff", .measure = diff_over_memcpy},
    {.name = "names", .measure = named_over_unnamed_snapshot},
    {.name = "rollback", .measure = rollback_over_plain},
    {.name = "scene", .measure = scene_over_parse},
    {0},
};
