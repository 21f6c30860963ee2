#include "game.h"

#include "weft/scene.h"

#include <stdio.h>

static const float STEP = 1.0F / COLONY_STEPS_PER_SECOND;

static const char *const CONTENT[] = {
    "examples/colony/content/sprites.json",
    "examples/colony/content/colony.json",
    "examples/colony/content/raiders.json",
    "examples/colony/content/valley.json",
};

bool game_succeeded(const weft_world *world, weft_status status) {
    if (status != WEFT_OK) {
        const char *details = status == WEFT_NO_MEMORY ? "" : weft_world_error(world);
        (void)fprintf(stderr, "colony: %s\n", *details ? details : weft_status_text(status));
    }
    return status == WEFT_OK;
}

static bool load(weft_world *world, const char *path) {
    return game_succeeded(world, weft_scene_load(world, weft_scene_file(path), NULL));
}

static bool is_template(const weft_world *templates, const char *name, const char *user) {
    bool found = !weft_entity_is_null(weft_entity_find(templates, name));
    if (!found) {
        (void)fprintf(stderr, "colony: '%s' is not a template, but %s names it\n", name, user);
    }
    return found;
}

static bool check_products(const weft_world *templates, const weft_world *users) {
    bool ok = true;
    WEFT_EACH(colony_makers, row, users) {
        for (size_t i = 0; i < row.maker->makes.count; i++) {
            ok = ok && is_template(templates, row.maker->makes.items[i], "a Maker.makes");
        }
    }
    WEFT_EACH(colony_sources, row, users) {
        ok = ok && is_template(templates, row.source->yields, "a Source.yields");
    }
    return ok;
}

/* To the loader these names are only strings, so a misspelt one would not show until it was spawned. */
static bool check_names(const weft_world *world) {
    const weft_world *templates = weft_world_templates(world);
    const colony_Rules *rules = colony_Rules_read(world);
    bool ok = is_template(templates, rules->level, "Rules.level");
    for (size_t i = 0; i < rules->plots.count; i++) {
        ok = ok && is_template(templates, rules->plots.items[i], "Rules.plots");
    }
    return ok && check_products(templates, templates) && check_products(templates, world);
}

weft_world *game_create(weft_config config, const char *mod) {
    config.fixed_dt = STEP;
    weft_world *world = colony_world_create(&config);
    bool ok = game_succeeded(world, world ? WEFT_OK : WEFT_NO_MEMORY);
    for (size_t i = 0; ok && i < sizeof CONTENT / sizeof CONTENT[0]; i++) {
        ok = load(world, CONTENT[i]);
    }
    if (ok && (!mod || load(world, mod)) && check_names(world)) {
        return world;
    }
    weft_world_destroy(world);
    return NULL;
}

weft_status game_press(weft_world *world, colony_Button button) {
    weft_status status = colony_Pressed_send(world, (colony_Pressed){button});
    return status == WEFT_OK ? weft_update(world, 0) : status;
}

weft_status game_play(weft_world *world, uint32_t steps) {
    weft_status status = WEFT_OK;
    for (uint32_t i = 0; i < steps && status == WEFT_OK; i++) {
        status = weft_update(world, STEP);
    }
    return status;
}
