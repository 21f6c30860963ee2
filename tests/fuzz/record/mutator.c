/* Changing bytes seldom pairs a verb with another kind of target or value. Now and then this makes up a whole frame of
 * well-formed steps that do. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Weak, since a replay links without libFuzzer. */
__attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

/* Each word ends with a space. */
static const char VERBS[] =
    "update step start run_schedule run_system switch_system switch_set set_interval set_local spawn set_prefab "
    "add_prefab_if_absent remove_prefab acquire release create clone clone_tree spawn_template reserve destroy "
    "destroy_many clear clear_world activate deactivate rename rename_local reparent set add_if_absent remove enable "
    "disable set_components remove_components write write_resource insert insert_if_absent remove_resource send "
    "receive clear_events enter scope run_command ";
static const char TARGETS[] =
    "Position Health Numbers Bag Links Output Marked Target Game Boss Storm Hit Note Ping Mail "
    "Walker Spark sparks Screen Pause Aim extras breed audit crown startup ";
static const char FIELDS[] = "x points team layers grid title pockets items notes label next all who at bag blue air ";

enum { LONGEST_FRAME = 8192, STEPS = 48, TAGS = 14 };

typedef struct frame_maker {
    uint8_t *at;
    uint32_t seed;
    uint32_t verbs; /* how many names there are of each sort */
    uint32_t targets;
    uint32_t fields;
} frame_maker;

static uint32_t draw(frame_maker *m, uint32_t bound) {
    m->seed = m->seed * 1664525U + 1013904223U;
    return (m->seed >> 12) % bound;
}

static void put(frame_maker *m, size_t byte) {
    *m->at++ = (uint8_t)byte;
}

static uint32_t put_names(frame_maker *m, const char *words) {
    uint32_t count = 0;
    for (size_t length; (length = strcspn(words, " ")) != 0; words += length + 1, count++) {
        put(m, length);
        m->at = (uint8_t *)memcpy(m->at, words, length) + length;
        put(m, 0);
    }
    return count;
}

static void put_entity(frame_maker *m) {
    put(m, draw(m, 8) == 0 ? 99 : draw(m, 7));
    put(m, draw(m, 8) == 0 ? draw(m, 3) : 1);
}

/* The tags are those of docs/recording-format.md. */
static void put_value(frame_maker *m, uint32_t depth) {
    uint32_t tag = draw(m, depth < 3 ? TAGS : 10);
    uint32_t field = 1 + m->verbs + m->targets + draw(m, m->fields);
    put(m, tag);
    for (uint32_t bytes = tag == 5 ? 4 : tag == 6 ? 8 : 0; bytes != 0; bytes--) {
        put(m, draw(m, 2) * 0x7F + draw(m, 2) * 0x80);
    }
    if (tag == 3 || tag == 4) {
        put(m, draw(m, 4));
    } else if (tag == 7) {
        put_entity(m);
    } else if (tag == 8) {
        put_names(m, draw(m, 2) == 0 ? "hero " : "a/\n ");
    } else if (tag >= 9) {
        put(m, tag >= 12 ? 1 : field);
    }
    if (tag >= 11) {
        put_value(m, depth + 1);
    }
    for (uint32_t zeros = tag == 10 ? 2 : tag == 11 || tag == 12; zeros != 0; zeros--) {
        put(m, 0);
    }
}

static void put_step(frame_maker *m) {
    enum { SET_COMPONENTS = 35, REMOVE_COMPONENTS = 36 }; /* their places in VERBS */
    uint32_t verb = 1 + draw(m, m->verbs);
    uint32_t count = draw(m, 4) == 0 ? draw(m, 3) : 1;
    uint32_t has_values = draw(m, 4) != 0;
    put(m, verb);
    put(m, 1 | 4 | 8 | has_values << 4);
    put(m, 1 + m->verbs + draw(m, m->targets));
    put_entity(m);
    put(m, count);
    for (uint32_t i = 0; i < count * has_values; i++) {
        if (verb == SET_COMPONENTS || verb == REMOVE_COMPONENTS) {
            put(m, 1 + m->verbs + draw(m, m->targets));
        }
        put_value(m, 0);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    if (seed % 4 != 0 || most < LONGEST_FRAME) {
        return LLVMFuzzerMutate(data, size, most);
    }
    frame_maker m = {.at = data + 2, .seed = seed};
    m.verbs = put_names(&m, VERBS);
    m.targets = put_names(&m, TARGETS);
    m.fields = put_names(&m, FIELDS);
    size_t names = (size_t)(m.at - data) - 2;
    data[0] = (uint8_t)(names | 0x80);
    data[1] = (uint8_t)(names >> 7);
    for (int i = 0; i < STEPS; i++) {
        put_step(&m);
    }
    return (size_t)(m.at - data);
}
