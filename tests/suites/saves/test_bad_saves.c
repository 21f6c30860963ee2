/* A save that is damaged, foreign or impossible is refused with its cause, and the world stays as it was. */
#include "midgame.h"
#include "seal.h"
#include "support/allocator.h"

#include <stdlib.h>

static test_heap heap;
static weft_world *world;
static uint64_t untouched;
static unsigned char bytes[1 << 14];
static size_t size;

static void set_up(void) {
    FILE *file = fopen(FIXTURE_PATH, "rb");
    size = fread(bytes, 1, sizeof bytes, file);
    ck_assert_int_eq(fclose(file), 0);
    world = midgame_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    assert_ok(weft_update(world, 1));
    untouched = weft_world_hash(world);
}

static void tear_down(void) {
    ck_assert_pstr_eq(weft_world_verify(world), NULL);
    weft_world_destroy(world);
    assert_no_leaks(&heap);
}

FIXTURE(set_up, tear_down)

static void assert_refused(const char *words) {
    ck_assert_int_eq(weft_load_memory(world, bytes, size), WEFT_BAD_FILE);
    assert_error(world, words);
    ck_assert_uint_eq(weft_world_hash(world), untouched);
}

/* The offset just after the first occurrence of a word, from an offset on. */
static size_t after(size_t from, const char *word) {
    while (from < size && memcmp(bytes + from, word, strlen(word)) != 0) {
        from++;
    }
    ck_assert_msg(from < size, "the fixture lacks '%s'", word);
    return from + strlen(word);
}

static void insert(size_t at, const void *more, size_t count) {
    memmove(bytes + at + count, bytes + at, size - at);
    memcpy(bytes + at, more, count);
    size += count;
    seal(bytes, size);
}

TEST(save_cut_at_any_byte_is_refused) {
    size_t accepted = 0;
    for (size_t length = 0; length < size; length++) {
        accepted += weft_load_memory(world, bytes, length) != WEFT_BAD_FILE;
    }
    ck_assert_uint_eq(accepted, 0);
    size--;
    assert_refused("cut short");
    size += 2;
    assert_refused("goes on past");
}

TEST(save_with_any_bit_flipped_is_refused) {
    size_t accepted = 0;
    for (size_t bit = 0; bit < 8 * size; bit += bit / 8 < SEAL_HEADER_SIZE || bit / 8 > size - 8 ? 1 : 7) {
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        accepted += weft_load_memory(world, bytes, size) != WEFT_BAD_FILE;
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    ck_assert_uint_eq(accepted, 0);
    bytes[size / 2] ^= 1;
    assert_refused("checksum");
}

TEST(other_files_and_later_formats_are_named_for_what_they_are) {
    bytes[8] = 2;
    seal(bytes, size);
    assert_refused("format version 2");
    bytes[0] = '{';
    assert_refused("not a Weft save");
    size = 0;
    assert_refused("it is empty");
}

TEST(unknown_section_is_skipped_only_if_its_tag_is_in_lower_case) {
    size_t at = size - SEAL_CHECKSUM_SIZE;
    insert(at, "Icon\2\0\0\0\0\0\0\0hi", 14);
    assert_refused("a section is unknown");
    bytes[at] = 'i';
    insert(SEAL_HEADER_SIZE, "note\0\0\0\0\0\0\0\0", 12);
    assert_ok(weft_load_memory(world, bytes, size));
    ck_assert_uint_eq(weft_world_time(world).frame, 27);
}

/* A number written at an offset from a word, which is looked for from a section's tag on. */
static const struct {
    const char *section;
    const char *word;
    int offset;
    size_t width;
    uint64_t number;
    const char *fault;
} forgeries[] = {
    {"PROJ", "", 0, 8, UINT64_MAX, "a section ends too soon"},
    {"PROJ", "keep", 0, 1, 'x', "a string has no end"},
    {"PROJ", "kee", 0, 1, 0x1B, "not plain ASCII"},
    {"PROJ", "", -4, 1, 'p', "a section is out of order"},
    {"TYPE", "", 8, 4, UINT32_MAX, "a count passes"},
    {"TYPE", "", 12, 1, 12, "no known kind"},
    {"TYPE", "parent", 1, 4, 1, "not before it"},
    {"TYPE", "u32", 1, 1, 3, "impossible size"},
    {"TYPE", "Team", 1, 4, 0, "not an integer"},
    {"ENTS", "", 8, 4, 1 << 30, "a count passes"},
    {"ENTS", "", 12, 4, 0, "no generation"},
    {"ENTS", "COMP", -8, 4, 1, "a slot is used twice"},
    {"ENTS", "COMP", -8, 4, 1 << 20, "has no slot"},
    {"COMP", "", 8, 1, 0x21, "a key is out of place"},
    {"COMP", "Inactive", 6, 4, 1000, "not in the table"},
    {"COMP", "Inactive", 22, 4, UINT32_MAX, "out of range"},
    {"COMP", "Name", -34, 4, 1, "breaks the rule that"}, /* the last link of the last `Family` value */
    {"COMP", "hero", -1, 1, 0, "a name is a line of text"},
    {"CELL", "Clock", 10, 4, 2, "ends too soon"},
    {"CELL", "Clock", 14, 8, 0x7FF8000000000000, "times are finite"},
    {"CELL", "Clock", 22, 8, 0xBFF0000000000000, "times are finite"},
    {"CELL", "Clock", 50, 1, 2, "a bool is neither"},
    {"CELL", "Ogre", -8, 4, 3, "a string has no end"},
    {"CHAN", "Hit", 14, 4, 1000, "the counts of events disagree"},
    {"CHAN", "suffer", 6, 4, 1000, "past the last event"},
};

TEST_LOOP(forgery_with_a_good_checksum_is_refused, 0, sizeof forgeries / sizeof *forgeries) {
    unsigned char *at = bytes + after(after(0, forgeries[_i].section), forgeries[_i].word) + forgeries[_i].offset;
    put_little(at, forgeries[_i].number, forgeries[_i].width);
    seal(bytes, size);
    assert_refused(forgeries[_i].fault);
}

TEST(two_entities_with_one_name_are_refused) {
    assert_ok(weft_entity_set_name(world, weft_entity_create(world), "zero"));
    untouched = weft_world_hash(world);
    weft_save_buffer save = save_of(world);
    size = 0;
    insert(0, save.bytes, save.size);
    weft_save_buffer_free(&save);
    bytes[after(0, "zero") - 4] = 'h';
    seal(bytes, size);
    assert_refused("no two entities share a name");
}

TEST(slot_at_its_last_generation_stays_retired) {
    assert_ok(weft_load_memory(world, bytes, size));
    uint32_t next = weft_entity_create(world).index;
    put_little(bytes + after(0, "ENTS") + 8 + 4 * (size_t)next, UINT32_MAX, 4);
    seal(bytes, size);
    assert_ok(weft_load_memory(world, bytes, size));
    weft_entity last = weft_entity_create(world);
    ck_assert(last.index == next && last.generation == UINT32_MAX);
    assert_ok(weft_entity_destroy(world, last));
    weft_world *loaded = reloaded(world);
    ck_assert(weft_entity_create(loaded).index != next && !weft_entity_alive(loaded, last));
    weft_world_destroy(loaded);
}

TEST(types_nested_without_end_are_refused) {
    enum { DEPTH = 65, LIST_SIZE = 10 };
    size_t at = after(0, "TYPE");
    put_little(bytes + at, 4 + 6 + DEPTH * LIST_SIZE, 8);
    put_little(bytes + at + 8, 1 + DEPTH, 4);
    memset(bytes + at + 12, 0, 6 + DEPTH * LIST_SIZE);
    bytes[at + 12] = 1;
    for (size_t i = 0; i < DEPTH; i++) {
        bytes[at + 18 + i * LIST_SIZE] = 11;
        put_little(bytes + at + 18 + i * LIST_SIZE + 6, i, 4);
    }
    seal(bytes, size);
    assert_refused("nest too deeply");
}

TEST(save_that_unpacks_past_max_memory_is_refused) {
    weft_load_options options = {.max_memory = size};
    ck_assert_int_eq(weft_load_memory_with(world, bytes, size, &options), WEFT_NO_MEMORY);
    assert_error(world, "max_memory");
    ck_assert_uint_eq(weft_world_hash(world), untouched);
    options.max_memory = SIZE_MAX;
    assert_ok(weft_load_memory_with(world, bytes, size, &options));
}

static weft_status change_nothing(void *user, weft_world *draft, const weft_archive *old) {
    (void)user;
    return weft_archive_entities(old).count == weft_entity_count(draft) ? WEFT_OK : WEFT_BAD_VALUE;
}

TEST(load_fails_whole_at_every_allocation) {
    weft_world_destroy(world);
    world = keep_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
    untouched = weft_world_hash(world);
    size_t nth = 0;
    size_t faults = 0;
    for (weft_status status = WEFT_NO_MEMORY; status != WEFT_OK;) {
        size_t refusals = heap.refusals;
        test_heap_fail_at(&heap, ++nth);
        status = weft_load_file_with(world, FIXTURE_PATH, &(weft_load_options){.migrate = change_nothing});
        test_heap_recover(&heap);
        bool whole = status == WEFT_NO_MEMORY && weft_world_hash(world) == untouched && !weft_world_verify(world) &&
                     strstr(weft_world_error(world), "no memory");
        faults += heap.refusals != refusals ? !whole : status != WEFT_OK;
        ck_assert_msg(faults == 0, "allocation %zu gave '%s'", nth, weft_status_text(status));
    }
    ck_assert_uint_gt(nth, 200);
    weft_world *original = midgame_create(NULL);
    assert_same_save(original, world);
    weft_world_destroy(original);
}
