/* Every call that can be misused in one of the general ways calls the handler once, fails, and changes nothing. */
#define _POSIX_C_SOURCE 200809L

#include "before.h"
#include "callback.h"
#include "fixture.h"
#include "weft/scene.h"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

FIXTURE(raise_world, check_world)

#define assert_misuse(call, words) assert_fails(call, WEFT_MISTAKE, words)
#define assert_makes_nothing(call, words) assert_fails(weft_entity_is_null(call), true, words)

static const char empty_scene[] = "{\"weft_scene\": 1, \"entities\": [{}]}";

/* ---- Tables that the world does not know ---- */

static void misuse_component(const weft_component *component, const char *words) {
    assert_fails(weft_component_has(world, component, walker), false, words);
    assert_fails(weft_component_get(world, component, walker, NULL), false, words);
    assert_fails(weft_component_pointer(world, component, walker), NULL, words);
    assert_fails(weft_component_enabled(world, component, walker), false, words);
    assert_fails(weft_component_count(world, component), 0, words);
    assert_makes_nothing(weft_component_next(world, component, weft_entity_null()), words);
    assert_misuse(weft_component_set(world, component, walker, NULL), words);
    assert_misuse(weft_component_add_if_absent(world, component, walker, NULL, NULL), words);
    assert_misuse(weft_component_remove(world, component, walker), words);
    assert_misuse(weft_component_enable(world, component, walker, false), words);
    weft_component_value values[] = {game_Note_value(NULL), {component, NULL}};
    assert_misuse(weft_entity_set_components(world, walker, values, 2), words);
    const weft_component *both[] = {&game_Bag_component, component};
    assert_misuse(weft_entity_remove_components(world, walker, both, 2), words);
}

static void misuse_prefab(const weft_prefab *prefab, const char *words) {
    assert_makes_nothing(weft_prefab_spawn(world, prefab, NULL), words);
    assert_misuse(weft_prefab_spawn_many(world, prefab, NULL, 2, NULL), words);
    assert_misuse(weft_prefab_reserve(world, prefab, 2), words);
    assert_misuse(weft_prefab_set(world, prefab, walker, NULL), words);
    assert_misuse(weft_prefab_remove(world, prefab, walker), words);
}

static void misuse_pool(const weft_pool *pool, const char *words) {
    assert_makes_nothing(weft_pool_acquire(world, pool, NULL), words);
    assert_misuse(weft_pool_release(world, pool, walker), words);
    assert_fails(weft_pool_available(world, pool), 0, words);
}

static void misuse_resource(const weft_resource *resource, const char *words) {
    assert_fails(weft_resource_pointer(world, resource), NULL, words);
    assert_fails(weft_resource_read(world, resource), NULL, words);
    assert_misuse(weft_resource_insert(world, resource, NULL), words);
    assert_misuse(weft_resource_remove(world, resource), words);
}

static void misuse_event(const weft_event *event, const char *words) {
    size_t count = 1;
    assert_fails(weft_event_recent(world, event, &count), NULL, words);
    ck_assert_uint_eq(count, 0);
    assert_misuse(weft_event_send(world, event, &count, 1), words);
    assert_misuse(weft_event_clear(world, event), words);
}

TEST(table_of_another_schema_is_named_by_every_call) {
    uint64_t hash = weft_world_hash(world);
    misuse_component(&before_Wounds_component, "'before.Wounds' is not part of this world");
    misuse_prefab(&before_Peddler_prefab, "'before.Peddler' is not part of this world");
    misuse_pool(&before_peddlers_pool, "'before.peddlers' is not part of this world");
    misuse_resource(&before_Fair_resource_info, "'before.Fair' is not part of this world");
    misuse_event(&before_Bell_event, "'before.Bell' is not part of this world");
    ck_assert_uint_eq(weft_world_hash(world), hash);
}

TEST(null_from_a_misspelt_name_is_named_by_every_call) {
    uint64_t hash = weft_world_hash(world);
    const char *words = "a name that the schema does not have";
    misuse_component(weft_schema_component(&game_schema, "Helth"), words);
    misuse_prefab(weft_schema_prefab(&game_schema, "Waker"), words);
    misuse_pool(weft_schema_pool(&game_schema, "sprks"), words);
    misuse_resource(weft_schema_resource(&game_schema, "Stroy"), words);
    misuse_event(weft_schema_event(&game_schema, "Mem"), words);

    int32_t points = 1;
    const weft_type *type = weft_schema_type(&game_schema, "i33");
    assert_misuse(weft_path_get(world, walker, "Health.points", type, &points), "type is NULL");
    assert_misuse(weft_path_set(world, walker, "Health.points", type, &points), "type is NULL");
    ck_assert_uint_eq(weft_world_hash(world), hash);
}

TEST(missing_snapshot_state_or_path_is_named) {
    assert_misuse(weft_snapshot_take(NULL, world), "weft_snapshot_take: the snapshot is NULL");
    assert_misuse(weft_snapshot_restore(NULL, world), "weft_snapshot_restore: the snapshot is NULL");
    assert_misuse(weft_world_include_state(world, NULL), "outside state needs");
    assert_misuse(weft_save_memory(world, NULL), "the path or buffer is NULL");
    assert_misuse(weft_load_file(world, NULL), "the path or buffer is NULL");
    ck_assert_int_eq(weft_scene_export_file(world, NULL, NULL), WEFT_BAD_VALUE);
    ck_assert_str_eq(weft_world_error(world), "cannot export: the path is NULL");
}

/* ---- Calls from the wrong place ---- */

static weft_snapshot *snapshot;
static weft_history *history;

static void change_entities(weft_world *w) {
    const char *words = "was called inside a system or a hook";
    assert_makes_nothing(weft_entity_create(w), words);
    assert_makes_nothing(weft_entity_clone(w, walker), words);
    assert_makes_nothing(game_Walker_spawn(w, NULL), words);
    assert_makes_nothing(game_sparks_acquire(w, NULL), words);
    assert_misuse(game_sparks_release(w, walker), words);
    assert_misuse(game_Walker_spawn_many(w, NULL, 2, NULL), words);
    assert_misuse(game_Walker_reserve(w, 2), words);
    assert_misuse(game_Spark_set(w, walker, NULL), words);
    assert_misuse(game_Walker_remove(w, walker), words);
    assert_misuse(weft_entity_destroy(w, walker), words);
    assert_misuse(weft_entity_destroy_many(w, &walker, 1), words);
    assert_misuse(weft_entity_clear(w, walker), words);
    assert_misuse(weft_entity_set_components(w, walker, NULL, 0), words);
    assert_misuse(weft_entity_remove_components(w, walker, NULL, 0), words);
    assert_misuse(weft_entity_set_active(w, walker, false), words);
    assert_misuse(weft_entity_set_name(w, walker, "renamed"), words);
    assert_misuse(weft_entity_set_parent(w, walker, weft_entity_null()), words);
    assert_misuse(game_Marked_set(w, walker), words);
    assert_misuse(game_Marked_add_if_absent(w, walker), words);
    assert_misuse(game_Bag_remove(w, walker), words);
    assert_misuse(game_Health_enable(w, walker, false), words);
    assert_misuse(weft_path_set(w, walker, "Health.points", &weft_i32_type, &(int32_t){1}), words);
    assert_misuse(weft_scene_spawn(w, weft_scene_string("empty", empty_scene), walker, NULL), words);
    assert_misuse(weft_scene_switch(w, weft_scene_string("empty", empty_scene), NULL), words);
    assert_fails(weft_subapp_find(w, "audit"), NULL, words);
}

static void replace_state(weft_world *w) {
    weft_save_buffer save = {0};
    assert_misuse(weft_save_memory(w, &save), "weft_save_memory");
    assert_misuse(weft_load_memory(w, "", 1), "weft_load_memory");
    assert_fails(weft_snapshot_create(w), NULL, "weft_snapshot_create");
    assert_misuse(weft_snapshot_take(snapshot, w), "weft_snapshot_take");
    assert_misuse(weft_snapshot_restore(snapshot, w), "weft_snapshot_restore");
    assert_misuse(weft_history_record(history), "weft_history_record");
    assert_misuse(weft_history_undo(history), "was called");
    assert_misuse(weft_sync_test_enable(w, true), "weft_sync_test_enable");
    assert_misuse(weft_world_include_state(w, NULL), "weft_world_include_state was called");
    assert_misuse(weft_update(w, 0), "weft_update");
    weft_world_destroy(w);
    assert_mistake(&mistakes, "weft_world_destroy");
}

static void try_everything(weft_world *w) {
    change_entities(w);
    replace_state(w);
}

TEST_LOOP(hook_condition_system_and_extraction_may_not_change_the_world_at_once, IN_HOOK, IN_EXTRACT + 1) {
    snapshot = weft_snapshot_create(world);
    history = weft_history_create(world, 1);
    assert_ok(weft_history_record(history));
    arm_callback((callback_site)_i, try_everything, world);
    assert_ok(weft_update(world, 0));
    ck_assert(callback_has_fired());
    ck_assert(game_Bag_has(world, walker) && game_Health_enabled(world, walker) && !weft_entity_name(world, walker));
    weft_snapshot_destroy(snapshot);
    weft_history_destroy(history);
}

static void destroy_lent_world(weft_world *w) {
    weft_world_destroy(w);
    assert_mistake(&mistakes, "weft_world_destroy: the world is only lent to this hook");
}

TEST_LOOP(modules_hook_may_not_destroy_its_world, AT_BUILD, AT_DESTROY + 1) {
    arm_callback((callback_site)_i, destroy_lent_world, NULL);
    weft_config config = watched();
    weft_world *other = game_world_create(&config);
    ck_assert_str_eq(ledger_Book_read(other)->title.text, "accounts");
    weft_world_destroy(other);
    ck_assert(callback_has_fired());
}

static weft_status destroy_draft(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    (void)old;
    destroy_lent_world(draft);
    return game_Marked_set(draft, walker);
}

TEST(migration_may_not_destroy_its_draft) {
    weft_save_buffer save = {0};
    assert_ok(weft_save_memory(world, &save));
    assert_ok(weft_load_memory_with(world, save.bytes, save.size, &(weft_load_options){.migrate = destroy_draft}));
    ck_assert(game_Marked_has(world, walker));
    weft_save_buffer_free(&save);
}

TEST(subapp_has_no_lifecycle_of_its_own) {
    weft_world *audit = game_audit_app(world);
    assert_misuse(weft_start(audit), "a sub-app follows its main world");
    assert_misuse(weft_step(audit), "a sub-app follows its main world");
    assert_misuse(weft_stop(audit), "a sub-app follows its main world");
    assert_misuse(weft_sync_test_enable(audit, true), "a sub-app follows its main world");
    assert_misuse(weft_system_run(audit, &game_watch_system, 0), "for the sub-app audit");
}

TEST(default_handler_prints_the_mistake_and_aborts) {
    int ends[2];
    assert_ok(pipe(ends));
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDERR_FILENO);
        weft_world_mistake(before_world_create(&(weft_config){.threads = 1}), "a rule was broken");
        _exit(0);
    }
    close(ends[1]);
    int outcome = 0;
    char printed[64] = "";
    ck_assert_int_eq(waitpid(child, &outcome, 0), child);
    ck_assert(WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGABRT);
    ck_assert_int_gt(read(ends[0], printed, sizeof printed - 1), 0);
    ck_assert_str_eq(printed, "weft: a rule was broken\n");
    close(ends[0]);
}

TEST(every_status_has_a_text_of_its_own) {
    for (int a = WEFT_OK; a <= WEFT_MISTAKE; a++) {
        for (int b = a + 1; b <= WEFT_MISTAKE + 1; b++) {
            ck_assert_str_ne(weft_status_text((weft_status)a), weft_status_text((weft_status)b));
        }
    }
    ck_assert_str_eq(weft_status_text(WEFT_NO_MEMORY), "no memory");
}
