#include "worlds.h"

#include <stdio.h>
#include <stdlib.h>

void must(weft_status status) {
    if (status != WEFT_OK) {
        (void)fprintf(stderr, "bench: %s\n", weft_status_text(status));
        abort();
    }
}

void add_fragments(weft_world *world, weft_entity entity, uint32_t bits) {
    static const weft_component *const fragments[] = {
        &bench_Fragment0_component, &bench_Fragment1_component, &bench_Fragment2_component, &bench_Fragment3_component,
        &bench_Fragment4_component, &bench_Fragment5_component, &bench_Fragment6_component, &bench_Fragment7_component,
        &bench_Fragment8_component, &bench_Fragment9_component,
    };
    for (int bit = 0; bit < 10; bit++) {
        if ((bits >> bit & 1) != 0) {
            must(weft_component_set(world, fragments[bit], entity, NULL));
        }
    }
}

static void dress(weft_world *world, weft_entity e, population kind, uint32_t i) {
    if (kind == AIMING || (kind == MIXED && i % 2 == 0)) {
        must(bench_Health_set(world, e, (bench_Health){start_health(i), start_health(i)}));
    }
    if (kind == MIXED && i % 2 == 0) {
        must(bench_Damage_set(world, e, (bench_Damage){(int32_t)(i % 11), (int32_t)(i % 4)}));
        must(bench_Sprite_set(world, e, bench_Sprite_default()));
    }
    if (kind == THINKERS || (kind == MIXED && i % 3 == 0)) {
        must(bench_Brain_set(world, e, (bench_Brain){i + 1, 0}));
    }
    if (kind == TAGGED) {
        must(bench_Marked_set(world, e));
    } else if (kind == FRAGMENTED) {
        add_fragments(world, e, i);
    } else if (kind == KEYED) {
        must(bench_Key_set(world, e, (bench_Key){mix(i)}));
    } else if (kind == MORTAL) {
        must(bench_Lifetime_set(world, e, (bench_Lifetime){start_lifetime(i)}));
    }
}

weft_world *populated_world(trial t, population kind, const weft_config *config) {
    weft_world *world = bench_world_create(config ? config : &(weft_config){.threads = t.threads});
    weft_entity *all = malloc(t.entities * sizeof *all);
    must(world && all ? WEFT_OK : WEFT_NO_MEMORY);
    bench_Trial_resource(world)->entities = t.entities;
    for (uint32_t i = 0; kind != NOBODY && i < t.entities; i++) {
        bench_Mover mover = {.velocity = {start_speed(i, 7), start_speed(i, 5), start_speed(i, 3)}};
        all[i] = kind == THINKERS ? weft_entity_create(world) : bench_Mover_spawn(world, &mover);
        dress(world, all[i], kind, i);
    }
    for (uint32_t i = 0; kind == AIMING && i < t.entities; i++) {
        must(bench_Target_set(world, all[i], (bench_Target){all[mix(i) % t.entities], 0}));
    }
    free(all);
    must(weft_start(world));
    return world;
}
