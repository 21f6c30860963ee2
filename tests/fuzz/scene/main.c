/* Any bytes either fail and leave the world as it was, or load as entities whose export loads and exports the same. */
#include "fuzz/target.h"
#include "fuzzed.h"
#include "weft/scene.h"

#include <stdlib.h>

static void require(bool holds, const weft_world *world, const char *rule) {
    if (!holds) {
        (void)fprintf(stderr, "broken: %s (%s)\n", rule, weft_world_error(world));
        abort();
    }
}

static weft_world *make_world(void) {
    return fuzzed_world_create(&(weft_config){.threads = 1});
}

/* Handles follow the order of the file, so one round trip settles the order and the next must change nothing. */
static void check_export(const weft_world *world, const char *previous, int round) {
    weft_scene_json json;
    require(weft_scene_export_memory(world, &json, &(weft_scene_selection){.resources = true}) == WEFT_OK, world,
            "it exports");
    if (round == 2) {
        require(strcmp(json.text, previous) == 0, world, "a round trip changes nothing");
    } else {
        weft_world *copy = make_world();
        weft_status status = weft_scene_spawn(copy, weft_scene_string("export", json.text), weft_entity_null(), NULL);
        require(status == WEFT_OK, copy, "an export loads");
        require(weft_entity_count(copy) == weft_entity_count(world), copy, "an export has every entity");
        check_export(copy, json.text, round + 1);
        weft_world_destroy(copy);
    }
    weft_scene_json_free(&json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    weft_world *world = make_world();
    weft_entity_set_name(world, weft_entity_create(world), "Merchant");
    uint64_t before = weft_world_hash(world);
    weft_scene_source source = {.text = (const char *)data, .length = size};
    weft_status status = weft_scene_spawn(world, source, weft_entity_null(), NULL);
    if (status == WEFT_OK) {
        check_export(world, NULL, 0);
    } else {
        require(status == WEFT_BAD_FILE && weft_world_error(world)[0] != 0, world, "a refusal has a reason");
        require(weft_world_hash(world) == before, world, "a refusal changes nothing");
    }
    require(!weft_world_verify(world), world, "the world is sound");
    weft_world_destroy(world);
    return 0;
}
