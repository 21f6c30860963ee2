/* Templates, the children of prefabs, and derived prefabs, added after release 1.0. */
#include "content.h"
#include "game.h"
#include "support/test.h"
#include "weft/scene.h"

static weft_world *world;

static void make_world(void) {
    world = content_world_create(NULL);
}

static void destroy_world(void) {
    weft_world_destroy(world);
}

FIXTURE(make_world, destroy_world)

static void define_raft(void) {
    const char *text = "{\"$schema\": \"scene.schema.json\", \"weft_scene\": 1, \"redefine\": true, \"templates\": {"
                       "\"Hulk\": {\"prefab\": \"Ship\"},"
                       "\"Raft\": {\"template\": \"Hulk\", \"inherit_children\": false}}}";
    assert_ok(weft_scene_spawn(world, weft_scene_string("boats", text), weft_entity_null(), NULL));
}

TEST(a_prefab_has_children_and_bases) {
    weft_entity ship = content_Ship_spawn(world, NULL);
    ck_assert_int_eq(content_Hull_pointer(world, weft_entity_find_path(world, ship, "stern"))->points, 4);
    ck_assert(content_Part_is_a(world, ship) && weft_entity_is_a(world, ship, &content_Ship_prefab));
    ck_assert_uint_eq(content_parts_count(world), 3);
    ck_assert_uint_eq(content_plain_parts_count(world), 2);

    const weft_prefab *prefab = &content_Ship_prefab;
    ck_assert(prefab->base_count == 1 && prefab->bases[0] == &content_Part_prefab);
    ck_assert(prefab->child_count == 2 && prefab->descendant_count == 2);
    const weft_prefab_child *bow = &prefab->children[0];
    ck_assert(strcmp(bow->name, "bow") == 0 && bow->prefab == &content_Part_prefab && !bow->value);
}

TEST(templates_are_spawned_by_the_host_and_by_a_system) {
    define_raft();
    ck_assert(content_Ship_is(world, weft_template_spawn(world, "Hulk")));
    assert_ok(weft_update(world, 0));
    ck_assert_uint_eq(weft_entity_count(world), 4);
    assert_ok(weft_templates_clear(world));
    ck_assert_ptr_null(weft_world_templates(world));
}

static bool keep_kind(void *user, const weft_difference *difference) {
    *(weft_difference_kind *)user = difference->kind;
    return false;
}

TEST(a_loader_defines_templates_in_a_copy) {
    weft_snapshot *before = weft_snapshot_create(world);
    weft_world *copy = weft_templates_copy(world);
    assert_ok(weft_entity_set_name(copy, content_Part_spawn(copy, NULL), "Plank"));
    assert_ok(weft_templates_swap(world, &copy));
    ck_assert_ptr_null(copy);
    weft_difference_kind kind = WEFT_DIFFERS_ENTITY;
    weft_world_diff(weft_snapshot_view(before), world, keep_kind, &kind);
    weft_snapshot_destroy(before);
    ck_assert_int_eq(kind, WEFT_DIFFERS_TEMPLATES);
    ck_assert(content_Part_is(world, weft_template_spawn(world, "Plank")));
}

static weft_status weaken_raft(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    (void)old;
    return content_Hull_set(draft, weft_entity_find(draft, "Raft"), (content_Hull){1});
}

TEST(templates_have_a_migration_hook) {
    define_raft();
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    weft_load_options options = {.migrate_templates = weaken_raft};
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &options));
    weft_save_buffer_free(&save);
    ck_assert_int_eq(content_Hull_pointer(world, weft_template_spawn(world, "Raft"))->points, 1);
}

TEST(a_released_prefab_can_be_asked_for_its_descendants) {
    weft_world *released = game_world_create(NULL);
    ck_assert(game_Unit_is_a(released, game_Raider_spawn(released, NULL)));
    weft_world_destroy(released);
}
