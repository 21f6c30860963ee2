/* Each kind of state, changed with as little else as can be: the hash and the diff notice, and a restore takes it back.
 */
#include "fixture.h"

FIXTURE(NULL, clean_up)

static void write_field(weft_world *world) {
    game_Position_set(world, named(world, "page"), (game_Position){2, 0.5F});
}

static void write_nested_string(weft_world *world) {
    weft_string note = weft_string_of("lump");
    weft_path_set(world, named(world, "hero"), "Bag.items[1].note", &weft_string_type, &note);
}

static void shorten_list(weft_world *world) {
    weft_path_set(world, named(world, "hero"), "Bag.pockets.count", &weft_u32_type, &(uint32_t){0});
}

static void write_enum(weft_world *world) {
    game_Padded_set(world, named(world, "hero"), (game_Padded){.mood = GAME_MOOD_ANGRY});
}

static void add_sparse_tag(weft_world *world) {
    game_Burning_set(world, named(world, "page"));
}

static void add_table_tag(weft_world *world) {
    game_Frozen_set(world, named(world, "page"));
}

static void disable_component(weft_world *world) {
    game_Health_enable(world, named(world, "page"), false);
}

static void deactivate(weft_world *world) {
    weft_entity_set_active(world, named(world, "page"), false);
}

static void rename_entity(weft_world *world) {
    weft_entity_set_name(world, named(world, "page"), "knave");
}

static void adopt(weft_world *world) {
    weft_entity_set_parent(world, named(world, "page"), named(world, "hero"));
}

static void destroy_entity(weft_world *world) {
    weft_entity_destroy(world, named(world, "page"));
}

static void acquire(weft_world *world) {
    game_sparks_acquire(world, NULL);
}

static void use_up_a_handle(weft_world *world) {
    weft_entity_destroy(world, weft_entity_create(world));
}

static void reorder_rows(weft_world *world) {
    weft_entity squire = named(world, "squire");
    weft_entity page = named(world, "page");
    weft_entity earlier = weft_entity_equal(weft_entity_next(world, squire), page) ? squire : page;
    game_Frozen_set(world, earlier);
    game_Frozen_remove(world, earlier);
}

static void change_and_change_back(weft_world *world) {
    game_Health_set(world, named(world, "page"), (game_Health){1});
    game_Health_set(world, named(world, "page"), (game_Health){1000});
}

static void add_again(weft_world *world) {
    weft_entity hero = named(world, "hero");
    weft_entity donor = named(world, "page");
    game_Bag bag;
    game_Bag_get(world, hero, &bag);
    game_Bag_set(world, donor, bag);
    game_Bag_remove(world, hero);
    game_Bag_get(world, donor, &bag);
    game_Bag_set(world, hero, bag);
    game_Bag_remove(world, donor);
}

static void write_resource(weft_world *world) {
    weft_string_set(weft_world_heap(world), &game_Rules_resource(world)->motto, "back");
}

static void insert_resource(weft_world *world) {
    game_Boss_insert(world, (game_Boss){weft_string_of("Grok")});
}

static void advance_local(weft_world *world) {
    weft_system_run(world, &game_breed_system, 0);
}

static void switch_system(weft_world *world) {
    weft_system_enable(world, &game_drift_system, false);
}

static void switch_set(weft_world *world) {
    weft_set_enable(world, &game_play_set, true);
}

static void let_time_pass(weft_world *world) {
    weft_update(world, FRAME);
}

static void arm_change_trigger(weft_world *world) {
    game_Rules_resource(world)->level = 5;
    weft_update(world, 0);
    game_Rules_resource(world)->level = 0;
}

static void arm_edge_trigger(weft_world *world) {
    game_Rules_resource(world)->mood = GAME_MOOD_ANGRY;
    weft_update(world, 0);
    game_Rules_resource(world)->mood = GAME_MOOD_CALM;
}

static void track_entity(weft_world *world) {
    add_sparse_tag(world);
    weft_system_run(world, &game_audit_system, 0);
    game_Burning_remove(world, named(world, "page"));
}

static void send_event(weft_world *world) {
    game_Hit_send(world, (game_Hit){.cause = weft_string_of("fall")});
}

static void leave_event_unread(weft_world *world) {
    send_event(world);
    weft_update(world, 0);
    weft_update(world, 0);
}

static void leave_lifecycle_event_unread(weft_world *world) {
    use_up_a_handle(world);
    weft_update(world, 0);
}

static void leave_recent_event(weft_world *world) {
    game_Unheard_send(world, (game_Unheard){1});
    weft_update(world, 0);
}

static void keep_manual_event(weft_world *world) {
    game_Memo_send(world, (game_Memo){1});
    weft_system_run(world, &game_audit_system, 0);
}

static const struct {
    void (*change)(weft_world *world);
    weft_difference_kind kind;
    const char *text;
} changes[] = {
    {write_field, WEFT_DIFFERS_COMPONENT, "entity 3v1: Position.y: 5.0 against 0.5"},
    {write_nested_string, WEFT_DIFFERS_COMPONENT, "entity 1v1: Bag.items[1].note: \"lamp\" against \"lump\""},
    {shorten_list, WEFT_DIFFERS_COMPONENT, "entity 1v1: Bag.pockets: 1 in all against 0"},
    {write_enum, WEFT_DIFFERS_COMPONENT, "entity 1v1: Padded.mood: calm against angry"},
    {add_sparse_tag, WEFT_DIFFERS_COMPONENT, "entity 3v1: Burning: absent against present"},
    {add_table_tag, WEFT_DIFFERS_COMPONENT, "entity 3v1: Frozen: absent against present"},
    {disable_component, WEFT_DIFFERS_COMPONENT, "entity 3v1: Health: enabled against disabled"},
    {deactivate, WEFT_DIFFERS_COMPONENT, "entity 3v1: Inactive: absent against present"},
    {rename_entity, WEFT_DIFFERS_COMPONENT, "entity 3v1: Name.text: \"page\" against \"knave\""},
    {adopt, WEFT_DIFFERS_COMPONENT, "entity 3v1: Family: absent against present"},
    {destroy_entity, WEFT_DIFFERS_ENTITY, "entity 3v1: life: alive against dead"},
    {acquire, WEFT_DIFFERS_ENTITY, "entity 5v2: life: dead against alive"},
    {use_up_a_handle, WEFT_DIFFERS_ORDER, "the handles that come next: 5v2 against 5v3"},
    {reorder_rows, WEFT_DIFFERS_ORDER, "place in its table"},
    {change_and_change_back, WEFT_DIFFERS_CHANGE, "entity 3v1: Health, as audit sees it: as before against changed"},
    {add_again, WEFT_DIFFERS_CHANGE, "entity 1v1: Bag, as audit sees it: as before against added"},
    {write_resource, WEFT_DIFFERS_RESOURCE, "resource Rules.motto: \"onward\" against \"back\""},
    {insert_resource, WEFT_DIFFERS_RESOURCE, "resource Boss: absent against present"},
    {advance_local, WEFT_DIFFERS_SYSTEM, "locals of breed.seed: 1 against "},
    {switch_system, WEFT_DIFFERS_SYSTEM, "system drift.enabled: true against false"},
    {switch_set, WEFT_DIFFERS_SYSTEM, "set play: false against true"},
    {let_time_pass, WEFT_DIFFERS_CLOCK, "the Clock.frame: 8 against 9"},
    {let_time_pass, WEFT_DIFFERS_SYSTEM, "system audit.owed: "},
    {arm_change_trigger, WEFT_DIFFERS_SYSTEM, "last value seen by level_up in Rules.level: 0 against 5"},
    {arm_edge_trigger, WEFT_DIFFERS_SYSTEM, "last test made by rage in Rules.mood: false against true"},
    {track_entity, WEFT_DIFFERS_SYSTEM, "entities tracked by audit in alight: 0 in all against 1"},
    {send_event, WEFT_DIFFERS_EVENTS, "waiting events Hit: 0 in all against 1"},
    {leave_event_unread, WEFT_DIFFERS_EVENTS, "published events Hit: 0 in all against 1"},
    {leave_lifecycle_event_unread, WEFT_DIFFERS_EVENTS, "published events destroyed: 0 in all against 1"},
    {leave_recent_event, WEFT_DIFFERS_EVENTS, "published events Unheard: 0 in all against 1"},
    {keep_manual_event, WEFT_DIFFERS_EVENTS, "published events Memo: 0 in all against 1"},
};

enum { CHANGES = sizeof changes / sizeof changes[0] };

static bool is_not_the_expected(void *user, const weft_difference *difference) {
    int *index = user;
    if (difference->kind == changes[*index].kind && strstr(difference->text, changes[*index].text)) {
        *index = -1;
    }
    return *index >= 0;
}

TEST_LOOP(change_is_hashed_named_and_undone, 0, CHANGES) {
    weft_world *world = new_midgame();
    weft_snapshot *before = weft_snapshot_create(world);
    const weft_world *view = weft_snapshot_view(before);
    changes[_i].change(world);
    ck_assert_uint_ne(weft_world_hash(view), weft_world_hash(world));
    int unmet = _i;
    weft_world_diff(view, world, is_not_the_expected, &unmet);
    weft_difference first = first_difference(view, world);
    ck_assert_msg(unmet < 0, "no \"%s\"; the first was \"%s\"", changes[_i].text, first.text);
    assert_ok(weft_snapshot_restore(before, world));
    assert_same_state(world, new_midgame());
    weft_snapshot_destroy(before);
}

TEST_LOOP(change_travels_to_another_world_which_plays_on_alike, 0, CHANGES) {
    weft_world *world = new_midgame();
    weft_world *other = new_world();
    changes[_i].change(world);
    weft_snapshot *after = weft_snapshot_create(world);
    assert_ok(weft_snapshot_restore(after, other));
    weft_snapshot_destroy(after);
    assert_same_state(world, other);
    play(world, 8);
    play(other, 8);
    assert_same_state(world, other);
}

/* The changes above that need a frame change the clock too. Here both worlds run the same calls. */
TEST(unread_event_counts_by_its_value) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    for (int i = 0; i < 2; i++) {
        assert_ok(game_Hit_send(worlds[i], (game_Hit){.tiny = (uint8_t)i}));
        play(worlds[i], 2);
    }
    weft_difference found = first_difference(worlds[0], worlds[1]);
    ck_assert_str_eq(found.text, "published events Hit[0].tiny: 0 against 1");
    ck_assert_uint_ne(weft_world_hash(worlds[0]), weft_world_hash(worlds[1]));
}

TEST(place_of_a_reader_counts) {
    weft_world *worlds[] = {new_midgame(), new_midgame()};
    for (int i = 0; i < 2; i++) {
        assert_ok(game_Memo_send(worlds[i], (game_Memo){1}));
        assert_ok(weft_system_run(worlds[i], i == 0 ? &game_audit_system : &game_count_pings_system, 0));
        game_Tally_resource(worlds[i])->sum = 0;
    }
    weft_difference found = first_difference(worlds[0], worlds[1]);
    ck_assert_str_eq(found.text, "events Memo, as audit sees them: 0 unread against 1");
    ck_assert_uint_ne(weft_world_hash(worlds[0]), weft_world_hash(worlds[1]));
}

TEST(order_of_free_handles_counts) {
    weft_world *worlds[] = {new_world(), new_world()};
    for (int i = 0; i < 2; i++) {
        weft_entity pair[] = {weft_entity_create(worlds[i]), weft_entity_create(worlds[i])};
        assert_ok(weft_entity_destroy(worlds[i], pair[i]));
        assert_ok(weft_entity_destroy(worlds[i], pair[1 - i]));
        assert_ok(weft_system_run(worlds[i], &game_audit_system, 0));
    }
    ck_assert_uint_eq(weft_world_diff(worlds[0], worlds[1], NULL, NULL), 1);
    ck_assert_uint_ne(weft_world_hash(worlds[0]), weft_world_hash(worlds[1]));
}

TEST(diff_gives_entity_component_and_field_of_each_difference) {
    weft_world *left = new_midgame();
    weft_world *right = new_midgame();
    assert_ok(game_Position_set(right, named(right, "squire"), (game_Position){-1, -1}));
    write_field(right);
    weft_difference first = first_difference(left, right);
    assert_same_entity(first.entity, named(left, "squire"));
    ck_assert_str_eq(first.subject, "Position");
    ck_assert_str_eq(first.field, "x");
    ck_assert_uint_eq(weft_world_diff(left, right, NULL, NULL), 3);
    ck_assert_uint_eq(weft_world_diff(left, right, is_not_the_expected, &(int){0}), 3);
}

TEST(long_strings_are_shown_where_they_differ) {
    weft_world *worlds[] = {new_world(), new_world()};
    char motto[200] = "";
    memset(motto, 'a', sizeof motto - 1);
    for (int i = 0; i < 2; i++) {
        motto[150] = (char)('X' + i);
        assert_ok(weft_string_set(weft_world_heap(worlds[i]), &game_Rules_resource(worlds[i])->motto, motto));
    }
    weft_difference found = first_difference(worlds[0], worlds[1]);
    ck_assert_msg(strstr(found.text, "aXa") && strstr(found.text, "aYa"), "%s", found.text);
}
