/* Any bytes either fail to load and change nothing, or give a valid world that saves, loads and plays on. */
#include "fuzz.h"
#include "fuzz/target.h"
#include "suites/saves/seal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition, const char *invariant) {
    if (!condition) {
        (void)fprintf(stderr, "broken: %s\n", invariant);
        abort();
    }
}

static void require_sound(const weft_world *world) {
    const char *broken = weft_world_verify(world);
    require(!broken, broken);
}

static void read_old_value(weft_saved value) {
    static const char *const fields[] = {"title", "items", "notes", "pockets", "label", "team", "share.rem", "all"};
    const char *text = weft_saved_text(value);
    require(!text || strlen(text) < UINT32_MAX, "a string ends");
    (void)weft_saved_integer(value, 0);
    (void)weft_saved_number(value, 0);
    (void)weft_saved_entity(value);
    for (size_t i = 0; weft_saved_exists(value) && i < sizeof fields / sizeof *fields; i++) {
        read_old_value(weft_saved_field(value, fields[i]));
    }
    if (weft_saved_count(value) != 0) {
        read_old_value(weft_saved_item(value, weft_saved_count(value) - 1));
    }
}

static weft_status read_old_values(void *user, weft_world *draft, const weft_archive *old) {
    static const char *const components[] = {"Bag", "Health", "keep.Numbers", "Links", "Marked"};
    (void)user;
    weft_entity_span all = weft_archive_entities(old);
    for (size_t i = 0; i < all.count; i++) {
        require(weft_entity_alive(draft, all.items[i]), "a saved handle holds in the draft");
        for (size_t c = 0; i < 8 && c < sizeof components / sizeof *components; c++) {
            read_old_value(weft_archive_component(old, all.items[all.count - 1 - i], components[c]));
        }
    }
    read_old_value(weft_archive_resource(old, "Game"));
    read_old_value(weft_archive_local(old, "breed"));
    read_old_value(weft_archive_events(old, "Hit"));
    return WEFT_OK;
}

static void hear_loss(void *user, const weft_loss *loss) {
    (void)user;
    require(loss->count != 0 && strlen(loss->path) < 512, "a loss has a count and a path");
}

static void exercise(weft_world *world) {
    require_sound(world);
    uint64_t hash = weft_world_hash(world);
    weft_save_buffer again = {0};
    require(weft_save_memory(world, &again) == WEFT_OK && weft_load_memory(world, again.bytes, again.size) == WEFT_OK,
            "what was loaded can be saved and loaded");
    require(weft_world_hash(world) == hash && weft_world_error(world)[0] == 0, "a second trip loses nothing");
    weft_save_buffer_free(&again);
    for (int frame = 0; frame < 2; frame++) {
        weft_update(world, 0.11F);
    }
    require_sound(world);
    require(weft_world_clear(world) == WEFT_OK && weft_entity_count(world) == 0, "every entity can die");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    unsigned char *bytes = malloc(size != 0 ? size : 1);
    weft_world *world = fuzz_world_create(&(weft_config){.threads = 1});
    require(bytes && world && !weft_entity_is_null(keep_Walker_spawn(world, NULL)), "there is memory");
    seal(memcpy(bytes, data, size), size);
    uint64_t before = weft_world_hash(world);
    weft_load_options options = {.on_loss = hear_loss, .migrate = read_old_values};
    weft_status status = weft_load_memory_with(world, bytes, size, &options);
    free(bytes);
    if (status == WEFT_OK) {
        exercise(world);
    } else {
        require(status == WEFT_BAD_FILE && weft_world_error(world)[0] != 0, "a refusal has a reason");
        require(weft_world_hash(world) == before, "a refusal changes nothing");
    }
    weft_world_destroy(world);
    return 0;
}
