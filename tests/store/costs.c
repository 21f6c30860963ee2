/* Prints how many basic blocks of the runtime each operation runs, in a world that has SIZE of all that is unrelated.
 */
#include "game.h"

#include <stdio.h>

enum { GOBLINS = 400 * SIZE, POINTERS = 100, LIST_ITEMS = 10 * SIZE };

static unsigned long blocks;

/* The compiler calls this from every block of the runtime. */
void __sanitizer_cov_trace_pc(void) {
    blocks++;
}

/* The first rounds warm the world up. */
#define MEASURE(name, ...)                                                                                             \
    for (int round = 0; round < 3; round++) {                                                                          \
        blocks = 0;                                                                                                    \
        __VA_ARGS__;                                                                                                   \
    }                                                                                                                  \
    printf("%s %lu\n", #name, blocks)

static weft_entity goblins[GOBLINS];

static void hear(void *user, const game_Score *before, const game_Score *after) {
    (void)user, (void)before, (void)after;
}

static void add_unrelated_things(weft_world *world) {
    game_Goblin_spawn_many(world, NULL, GOBLINS, goblins);
    for (int i = 0; i < SIZE; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "Other%d", i);
        weft_component_set(world, weft_schema_component(&game_schema, name), weft_entity_create(world), NULL);
    }
    static weft_string lines[LIST_ITEMS];
    for (size_t i = 0; i < LIST_ITEMS; i++) {
        lines[i] = weft_string_of("line");
    }
    weft_resource_insert(world, &game_Log_resource_info, &(game_Log){game_string_list_of(lines, LIST_ITEMS)});
}

static void write_goblins(weft_world *world, size_t count) {
    for (size_t i = 0; i < count; i++) {
        game_Health_pointer(world, goblins[i])->points++;
    }
}

static void write_bosses(weft_world *world) {
    WEFT_EACH(game_bosses, row, world) {
        row.health->points++;
    }
}

static void measure_reads(weft_world *world, weft_entity boss) {
    char text[200];
    int32_t points = 0;
    const weft_component *component = &game_Boss_component;
    MEASURE(count, weft_component_count(world, component));
    MEASURE(next, weft_component_next(world, component, weft_component_next(world, component, weft_entity_null())));
    MEASURE(format, weft_entity_format(text, sizeof text, world, boss));
    MEASURE(by_name, weft_schema_component(&game_schema, "Health"));
    MEASURE(path, weft_path_get(world, boss, "Health.points", &weft_i32_type, &points));
    for (int i = 0; i < 10 * SIZE; i++) {
        game_Score_subscribe(world, NULL, hear, NULL);
    }
    weft_subscription last = game_Score_subscribe(world, NULL, hear, NULL);
    MEASURE(unsubscribe, weft_unsubscribe(world, last));
}

int main(void) {
    weft_world *world = game_world_create(&(weft_config){.threads = 1});
    add_unrelated_things(world);
    weft_entity boss = game_Goblin_spawn(world, NULL);
    game_Boss_set(world, boss, (game_Boss){weft_string_of("Ogre")});
    MEASURE(idle_update, weft_update(world, 0));
    MEASURE(event, weft_event_send(world, &game_Hit_event, &(game_Hit){1}, 1), weft_update(world, 0));
    MEASURE(one_pointer, write_goblins(world, 1), weft_update(world, 0));
    MEASURE(many_pointers, write_goblins(world, POINTERS), weft_update(world, 0));
    MEASURE(growable_pointer, game_Boss_pointer(world, boss), weft_update(world, 0));
    MEASURE(host_loop, write_bosses(world), weft_update(world, 0));
    MEASURE(resource_pointer, weft_resource_pointer(world, &game_Score_resource_info), weft_update(world, 0));
    measure_reads(world, boss);
    weft_world_destroy(world);
    return 0;
}
