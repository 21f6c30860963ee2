#include "model.h"

#include "systems/draw.h"

#include <stdio.h>

weft_regions_config model_config(uint32_t x, uint32_t y, uint32_t z, bool periodic) {
    return (weft_regions_config){.lower = {LOWER, LOWER, LOWER},
                                 .upper = {LOWER + SIDE, LOWER + SIDE, LOWER + SIDE},
                                 .counts = {x, y, z},
                                 .periodic = {periodic, periodic, periodic},
                                 .world = {.threads = 1}};
}

game_Rules model_rules(bool periodic) {
    return (game_Rules){.side = SIDE, .period = periodic ? SIDE : 0, .stride = 2, .jump_every = 16, .radius = 4};
}

void model_set_rules(const weft_regions *regions, game_Rules rules) {
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        *game_Rules_resource(weft_regions_at(regions, i)->world) = rules;
    }
}

static game_Place first_place(uint32_t id) {
    return (game_Place){LOWER + (int)(draw(id, 1) % SIDE), (float)(LOWER + (int)(draw(id, 2) % SIDE)),
                        (int16_t)(LOWER + (int)(draw(id, 3) % SIDE))};
}

static weft_entity add_child(weft_world *world, weft_entity parent, const char *name) {
    weft_entity child = weft_entity_create(world);
    weft_entity_set_parent(world, child, parent);
    weft_entity_set_local_name(world, child, name);
    game_Diary_set(world, child, (game_Diary){{(weft_string[]){weft_string_of(name)}, 1, 0}});
    return child;
}

void model_spawn(weft_world *world, uint32_t id) {
    game_Agent value = game_Agent_default();
    value.place = first_place(id);
    value.who.id = id;
    weft_entity agent = game_Agent_spawn(world, &value);
    if (id % 4 == 0) {
        game_Shield_set(world, agent);
        weft_component_enable(world, &game_Shield_component, agent, id % 8 == 0);
    }
    if (id % 7 == 0) {
        add_child(world, add_child(world, add_child(world, agent, "arm"), "hand"), "finger");
        add_child(world, add_child(world, agent, "leg"), "hand");
    }
    if (id % 11 == 0) {
        char name[32];
        (void)snprintf(name, sizeof name, "agent %u", (unsigned)id);
        weft_entity_set_name(world, agent, name);
    }
    weft_entity_set_active(world, agent, id % 13 != 12);
}

void model_populate(const weft_regions *regions, bool periodic, uint32_t count, bool in_first) {
    model_set_rules(regions, model_rules(periodic));
    for (uint32_t id = 0; id < count; id++) {
        game_Place place = in_first ? (game_Place){LOWER, LOWER, LOWER} : first_place(id);
        const weft_region *region = weft_regions_find(regions, place.x, place.y, place.z);
        if (region) {
            model_spawn(region->world, id);
        }
    }
}

static uint32_t draw_text(uint32_t seed, const char *text) {
    for (; text && *text; text++) {
        seed = draw(seed, (unsigned char)*text);
    }
    return seed;
}

static uint32_t tree_checksum(const weft_world *world, weft_entity entity) {
    uint32_t sum = draw_text(weft_entity_active(world, entity), weft_entity_name(world, entity));
    const weft_component *components[8];
    for (size_t i = weft_entity_components(world, entity, components, 8); i-- > 0;) {
        _Alignas(16) char value[64];
        char text[2048] = "";
        weft_component_get(world, components[i], entity, value);
        if (components[i] == &game_Seen_component) {
            ((game_Seen *)(void *)value)->last = weft_entity_null();
        }
        if (components[i]->type) {
            weft_value_format(text, sizeof text, components[i]->type, value);
        }
        sum = draw_text(draw(sum, weft_component_enabled(world, components[i], entity)), text);
    }
    for (weft_entity child = weft_entity_first_child(world, entity); !weft_entity_is_null(child);
         child = weft_entity_next_sibling(world, child)) {
        sum = draw(sum, tree_checksum(world, child));
    }
    return draw(sum, game_Agent_is(world, entity));
}

uint64_t model_checksum(const weft_world *world, bool with_shared) {
    uint64_t sum = game_Life_read(world)->added * UINT64_C(1000003) + game_Life_read(world)->removed;
    for (weft_entity e = weft_entity_first(world); !weft_entity_is_null(e); e = weft_entity_next(world, e)) {
        sum += weft_entity_is_null(weft_entity_parent(world, e)) ? tree_checksum(world, e) : 0;
    }
    return sum + (with_shared ? game_Totals_read(world)->digest : 0);
}

uint64_t model_regions_checksum(weft_regions *regions) {
    uint64_t sum = 0;
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        const weft_region *region = weft_regions_at(regions, i);
        sum += model_checksum(region->world, region->number == 0);
    }
    weft_regions_sum(regions, &sum, 1);
    return sum;
}
