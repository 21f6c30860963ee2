#include "fixture.h"

script the_script;
weft_world *world;
weft_heap heap;
test_heap allocator;
mistake_log mistakes;
weft_entity ann, bob;

weft_world *create_world(uint32_t threads) {
    weft_config config = {.threads = threads,
                          .min_handoff_ns = 1,
                          .allocator = test_allocator(&allocator),
                          .on_mistake = record_mistake,
                          .user = &mistakes};
    weft_world *made = game_world_create(&config);
    ck_assert_ptr_nonnull(made);
    return made;
}

void open_world(void) {
    the_script = (script){0};
    world = create_world(2);
    heap = weft_world_heap(world);
    ann = spawn_bag("ann", 3);
    bob = spawn_bag("bob", 5);
    assert_ok(weft_update(world, 0));
}

void close_world(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_mistake(&mistakes);
    assert_no_leaks(&allocator);
}

game_Bag bag_of(const char *label, size_t count) {
    static const int32_t items[] = {1, 2, 3, 4, 5};
    static game_Page page;
    page = (game_Page){weft_string_of(label), game_i32_list_of(items, count)};
    return (game_Bag){.label = page.title, .items = page.marks, .pages = game_Page_list_of(&page, 1)};
}

weft_entity spawn_bag(const char *label, size_t count) {
    weft_entity entity = weft_entity_create(world);
    assert_ok(game_Bag_set(world, entity, bag_of(label, count)));
    return entity;
}

game_Bag bag_in(weft_entity entity) {
    game_Bag bag = {0};
    ck_assert(game_Bag_get(world, entity, &bag));
    return bag;
}

game_bags_row row_of(weft_entity entity) {
    game_bags_row row;
    ck_assert(game_bags_get(world, entity, &row));
    return row;
}

static char *describe_page(char *at, weft_string title, game_i32_list items) {
    at += sprintf(at, "%s", title.text);
    for (size_t i = 0; i < items.count; i++) {
        at += sprintf(at, " %d", (int)items.items[i]);
    }
    return at;
}

const char *describe(game_Bag bag) {
    static char text[4096];
    char *at = describe_page(text, bag.label, bag.items);
    for (size_t i = 0; i < bag.pages.count; i++) {
        at = describe_page(at + sprintf(at, " ("), bag.pages.items[i].title, bag.pages.items[i].marks);
        at += sprintf(at, ")");
    }
    return text;
}

void reuse_freed_memory(void) {
    static char noise[1024];
    weft_string copies[8 * 32];
    memset(noise, '#', sizeof noise - 1);
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
        weft_string text = weft_string_of(noise + sizeof noise - ((size_t)8 << i % 8));
        weft_value_copy(heap, &weft_string_type, &copies[i], &text);
    }
    for (size_t i = 0; i < sizeof copies / sizeof *copies; i++) {
        weft_value_free(heap, &weft_string_type, &copies[i]);
    }
}
