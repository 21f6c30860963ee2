/* The recorder observes a world, and turns what the host does into the steps of a frame, which it writes out when the
 * frame ends. A call becomes a step, and so does a write through a pointer. Whatever has no description, or would cost
 * more to follow than a save, is covered by one: the recorder then ignores the host until systems next run or the frame
 * ends, and makes the whole state a step. */
#include "format.h"
#include "loans.h"
#include "replay.h"

#include <errno.h>

/* Beyond so much work on loans in one frame, in bytes copied, a save is cheaper. The rest grows with the world. */
enum { LEAST_LOAN_WORK = 1 << 20, LOAN_WORK_PER_ENTITY = 1024, LOAN_ROUNDS = 16 };
/* A host that runs no update could fill any memory with steps. */
enum { MOST_STEP_BYTES = 64 << 20 };
enum { DEFAULT_SAVE_INTERVAL = 300 };

struct weft_recorder {
    weft_replay replay; /* which holds the file */
    weft_record_options options;
    weft_observer observer;
    weft_status status;
    char message[RECORD_MESSAGE_SIZE];
    step_writer writer;
    loan_set loans;
    weft_save_buffer save;
    bool needs_state; /* the steps so far do not lead to the world's state */
    bool moved;       /* the replay has moved the world, so the next frame cuts off the later ones */
    bool running;     /* the last step runs systems, and has not returned */
    size_t run_start; /* where that step begins */
    size_t entities;  /* how many were alive before the host's present call */
    double seconds;   /* of the present frame */
};

static void check_recorder(weft_recorder *r, weft_status status) {
    if (status == WEFT_OK || r->status != WEFT_OK) {
        return;
    }
    r->status = status;
    (void)snprintf(r->message, sizeof r->message, "%s", weft_world_error(r->replay.file.world));
}

/* ---- Saves ---- */

static void put_world_state(weft_recorder *r, weft_bytes *out, bool with_length) {
    float fixed_dt = 0;
    uint32_t bits = 0;
    uint32_t max_fixed_steps = 0;
    weft_world_fixed_step(r->replay.file.world, &fixed_dt, &max_fixed_steps);
    memcpy(&bits, &fixed_dt, sizeof bits);
    weft_save_options options = {.game_version = r->options.game_version};
    out->failed = weft_save_memory_with(r->replay.file.world, &r->save, &options) != WEFT_OK || out->failed;
    if (with_length) {
        bytes_put_fixed(out, 8 + r->save.size, 4);
    }
    bytes_put_fixed(out, bits, 4);
    bytes_put_fixed(out, max_fixed_steps, 4);
    weft_bytes_append(out, r->save.bytes, r->save.size);
}

static void put_load_step(weft_recorder *r) {
    steps_put_load(&r->writer);
    put_world_state(r, &r->writer.steps, true);
    r->needs_state = false;
    r->loans.work = 0;
}

static void begin_save(weft_recorder *r) {
    chunks_begin(&r->replay.file, CHUNK_SAVE, r->replay.file.last);
    put_world_state(r, &r->replay.file.chunk, false);
    steps_forget_names(&r->writer);
}

static bool save_is_due(const weft_recorder *r) {
    const record_file *f = &r->replay.file;
    size_t index = chunks_segment_count(f);
    double seconds = 0;
    do {
        seconds += chunks_segment(f, --index)->seconds;
    } while (!chunks_segment(f, index)->has_save);
    return f->last - chunks_segment(f, index)->first >= r->options.save_interval ||
           (r->options.max_seconds > 0 && seconds >= (double)r->options.max_seconds / 2);
}

/* Dropping frames rewrites the file, so it waits until they make up a good part of it. */
static weft_status drop_old_frames(weft_recorder *r) {
    record_file *f = &r->replay.file;
    double most = (double)r->options.max_seconds;
    size_t first = chunks_segment_count(f);
    double kept = 0;
    double dropped = 0;
    do {
        kept += chunks_segment(f, --first)->seconds;
    } while (first != 0 && (kept < most || !chunks_segment(f, first)->has_save));
    for (size_t i = 0; i < first; i++) {
        dropped += chunks_segment(f, i)->seconds;
    }
    return most > 0 && dropped >= most / 2 ? chunks_drop_before(f, first) : WEFT_OK;
}

/* ---- Following the host ---- */

static const char *const FRAME_VERBS[] = {"update", "step", NULL};
static const char *const RUNNING_VERBS[] = {"update", "step", "start", "run_schedule", "run_system", "enter", NULL};
/* These touch no value that a pointer can reach, so their order among the host's writes does not matter. */
static const char *const UNRELATED_VERBS[] = {
    "send", "clear_events", "switch_system", "switch_set", "set_local", "set_interval", NULL};

static bool recorder_listens(const weft_recorder *r) {
    return r->status == WEFT_OK && !r->replay.playing;
}

static void compare_loans(weft_recorder *r) {
    if (r->needs_state) {
        r->loans.current = false;
        return;
    }
    loans_compare(&r->loans, &r->writer);
    size_t most = LEAST_LOAN_WORK + LOAN_ROUNDS * r->loans.images.count +
                  LOAN_WORK_PER_ENTITY * weft_entity_count(r->replay.file.world);
    r->needs_state = r->loans.work > most;
}

/* A run takes its `async` events in after it has been reported, but a replay must send them before. */
static void put_before_run(weft_recorder *r, const weft_call *call) {
    weft_bytes *steps = &r->writer.steps;
    size_t end = steps->count;
    steps_put_call(&r->writer, call);
    size_t added = steps->count - end;
    size_t run = end - r->run_start;
    if (weft_bytes_extend(steps, run)) {
        memcpy(steps->items + end + added, steps->items + r->run_start, run);
        memmove(steps->items + r->run_start, steps->items + end, added + run);
        steps->count -= run;
        r->run_start += added;
    }
}

/* Nothing before a state matters, so the frame starts again with it. */
static void restart_from_state(weft_recorder *r) {
    record_file *f = &r->replay.file;
    r->writer.steps.count = 0;
    if (r->moved) {
        r->moved = false;
        r->replay.first_desync = r->replay.first_desync <= r->replay.present ? r->replay.first_desync : 0;
        r->writer.new_names.count = 0;
        steps_forget_names(&r->writer);
        chunks_begin(f, CHUNK_CUT, r->replay.present);
        check_recorder(r, chunks_write(f));
    }
    put_load_step(r);
}

static void hear_call(void *user, const weft_call *call) {
    weft_recorder *r = user;
    if (!recorder_listens(r)) {
        r->moved = r->needs_state = true;
        return;
    }
    r->replay.placed = false;
    r->needs_state = r->needs_state || !call->verb || call->count > MAX_CALL_COUNT ||
                     r->writer.steps.count > MOST_STEP_BYTES + r->save.size;
    if (r->running && !r->needs_state) {
        put_before_run(r, call);
    }
    if (r->running) {
        return;
    }
    if (!verb_is_among(call->verb, UNRELATED_VERBS)) {
        compare_loans(r);
    }
    r->entities = weft_entity_count(r->replay.file.world);
    r->running = verb_is_among(call->verb, RUNNING_VERBS);
    if (r->running && r->needs_state) {
        restart_from_state(r);
    }
    r->run_start = r->writer.steps.count;
    if (!r->needs_state) {
        steps_put_call(&r->writer, call);
    }
    if (verb_is_among(call->verb, FRAME_VERBS)) {
        float dt = 0;
        weft_world_fixed_step(r->replay.file.world, &dt, &(uint32_t){0});
        r->seconds = (double)(call->values ? *(const float *)call->values : dt);
        loans_expire(&r->loans);
    }
}

static void hear_return(void *user, bool whole) {
    weft_recorder *r = user;
    if (!recorder_listens(r)) {
        return;
    }
    r->running = false;
    r->needs_state = r->needs_state || !whole;
    if (r->entities != weft_entity_count(r->replay.file.world)) {
        loans_expire(&r->loans);
    }
    if (!r->needs_state && !r->loans.current) {
        loans_take_images(&r->loans);
    }
}

static void hear_loan(void *user, const weft_component *component, weft_entity entity, const weft_resource *resource) {
    weft_recorder *r = user;
    if (r->status == WEFT_OK && (resource || component->type)) {
        r->loans.current = r->loans.current && !r->needs_state;
        loans_add(&r->loans, (loan){component, resource, entity});
    }
}

static weft_status write_frame(weft_recorder *r) {
    record_file *f = &r->replay.file;
    step_writer *w = &r->writer;
    chunks_begin(f, CHUNK_FRAME, 0);
    bool hashed = r->options.hash_interval <= 1 || (f->last + 1) % r->options.hash_interval == 0;
    bytes_put_fixed(&f->chunk, hashed ? weft_world_hash(f->world) : NO_HASH, 8);
    bytes_put_number(&f->chunk, w->new_names.count);
    weft_bytes_append(&f->chunk, w->new_names.items, w->new_names.count);
    weft_bytes_append(&f->chunk, w->steps.items, w->steps.count);
    f->chunk.failed = f->chunk.failed || w->new_names.failed || w->steps.failed || loans_failed(&r->loans);
    w->new_names.count = w->steps.count = 0;
    weft_status status = chunks_write(f);
    r->replay.present = f->last;
    chunks_segment(f, chunks_segment_count(f) - 1)->seconds += r->seconds;
    if (status != WEFT_OK || !save_is_due(r)) {
        return status;
    }
    begin_save(r);
    status = chunks_write(f);
    return status == WEFT_OK ? drop_old_frames(r) : status;
}

/* A frame that has failed, as for want of memory, may not fail in the same way again. */
static void end_frame(weft_recorder *r, weft_status status) {
    r->needs_state = r->needs_state || status != WEFT_OK;
    size_t before = r->writer.steps.count;
    bool imaged = r->loans.current;
    compare_loans(r); /* for what subscribers have written */
    if (r->needs_state) {
        put_load_step(r);
    }
    r->loans.current = imaged && r->writer.steps.count == before;
    if (!r->loans.current) {
        loans_take_images(&r->loans);
    }
    r->loans.work = 0;
    check_recorder(r, write_frame(r));
}

/* `on_error` comes last, since it may stop the recorder. */
static void hear_frame(void *user, weft_status status) {
    weft_recorder *r = user;
    if (recorder_listens(r)) {
        end_frame(r, status);
    }
    weft_record_options options = r->options;
    if (r->status != WEFT_OK && options.on_error && !r->replay.playing) {
        char message[RECORD_MESSAGE_SIZE];
        r->options.on_error = NULL;
        options.on_error(options.user, r->status, memcpy(message, r->message, sizeof message));
    }
}

static void hear_destruction(void *user) {
    ((weft_recorder *)user)->replay.file.world = NULL;
}

/* ---- The public functions ---- */

/* The host may have taken its pointers before the recording began. */
static void lend_all_components(weft_recorder *r, const weft_schema *schema) {
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->component_count; i++) {
            hear_loan(r, schema->modules[m]->components[i], weft_entity_null(), NULL);
        }
    }
    r->loans.work = 0;
}

static weft_status start_recorder(weft_recorder *r, weft_world *world) {
    record_file *f = &r->replay.file;
    const weft_schema *schema = weft_world_schema(world);
    if (!(r->options.max_seconds >= 0)) {
        return chunks_fail(f, WEFT_BAD_VALUE, "max_seconds must not be negative or NaN");
    }
    r->options.save_interval = r->options.save_interval != 0 ? r->options.save_interval : DEFAULT_SAVE_INTERVAL;
    r->writer.project = schema->modules[schema->module_count - 1]->name;
    r->observer = (weft_observer){hear_call, hear_return, hear_loan, hear_frame, NULL, hear_destruction, r};
    weft_status status = weft_world_flush(world);
    status = status == WEFT_OK ? weft_world_observe(world, &r->observer) : status;
    status = status == WEFT_OK ? weft_world_fingerprint(world, &f->fingerprint) : status;
    if (status == WEFT_OK) {
        lend_all_components(r, schema);
        begin_save(r);
        status = loans_failed(&r->loans) ? WEFT_NO_MEMORY : WEFT_OK;
    }
    if (status != WEFT_OK) {
        return status == WEFT_NO_MEMORY ? chunks_fail(f, status, "no memory for the recording") : status;
    }
    return chunks_create(f);
}

weft_recorder *weft_record_start(weft_world *world, const char *path, const weft_record_options *options) {
    weft_allocator allocator = weft_world_allocator(world);
    weft_recorder *r = allocator.allocate(allocator.user, sizeof *r, _Alignof(weft_recorder));
    if (!r) {
        weft_world_fail(world, WEFT_NO_MEMORY, "%s: no memory for the recording", path ? path : __func__);
        return NULL;
    }
    memset(r, 0, sizeof *r);
    r->options = options ? *options : (weft_record_options){0};
    r->writer.steps = r->writer.new_names = (weft_bytes){.allocator = allocator};
    loans_init(&r->loans, world);
    if (replay_init(&r->replay, world, path, r->options.max_bytes) != WEFT_OK || start_recorder(r, world) != WEFT_OK) {
        weft_record_stop(r);
        return NULL;
    }
    r->replay.of_recorder = r->replay.compares = true;
    return r;
}

weft_status weft_record_status(const weft_recorder *recorder) {
    return recorder ? recorder->status : WEFT_OK;
}

void weft_record_checkpoint(weft_recorder *recorder) {
    if (recorder) {
        recorder->needs_state = true;
    }
}

weft_replay *weft_record_replay(weft_recorder *recorder) {
    return recorder ? &recorder->replay : NULL;
}

weft_status weft_record_stop(weft_recorder *recorder) {
    if (!recorder) {
        return WEFT_OK;
    }
    weft_world *world = recorder->replay.file.world;
    weft_allocator allocator = recorder->writer.steps.allocator;
    weft_status status = recorder->status;
    if (!replay_free(&recorder->replay) && status == WEFT_OK && recorder->replay.of_recorder) {
        status = WEFT_IO_ERROR;
        (void)snprintf(recorder->message, sizeof recorder->message, "cannot close the recording: %s", strerror(errno));
    }
    if (world) {
        weft_world_unobserve(world, &recorder->observer);
    }
    if (world && status != WEFT_OK) {
        weft_world_fail(world, status, "%s", recorder->message);
    }
    weft_bytes_free(&recorder->writer.steps);
    weft_bytes_free(&recorder->writer.new_names);
    loans_free(&recorder->loans);
    weft_save_buffer_free(&recorder->save);
    allocator.release(allocator.user, recorder, sizeof *recorder, _Alignof(weft_recorder));
    return status;
}
