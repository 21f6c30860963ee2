/* Factories, for the group library. An entry's packed world is visited in a runner: a whole world that the factory
 * lends to one entry after another. An entry that is pinned, or cannot be packed again, keeps its runner as its own
 * world, so nothing is ever lost. It then keeps the packed block too, from which that world may still be borrowing. */
#include "weft/private/factory.h"
#include "../threads/job_shares.h"
#include "../threads/platform.h"
#include "../world/setup.h"
#include "packing.h"

#include <stdarg.h>
#include <stdio.h>

/* More ranges than threads let a thread that was slow to wake, or drew cheap worlds, even things out. */
enum { RANGES_PER_THREAD = 32 };
/* How many worlds ahead a block is fetched, and at most how many of its bytes. */
enum { FETCH_AHEAD = 2, MAX_FETCHED = 2048 };
/* A program may mix short visits with long ones, so other threads are left asleep only after this many short ones. */
enum { SHORT_VISITS_BEFORE_SERIAL = 8 };

struct weft_factory {
    shared_threads threads;
    weft_config config; /* with the defaults filled in */
    memory mem;
    world_plan *plan;
    bool stays_on_caller; /* the schema ties systems to a thread, so its worlds cannot be spread over the pool */
    bool packs;
    bool visiting;
    uint32_t short_visits; /* in a row */
    atomic_size_t world_count;
    packed_world *blank;  /* a new world; NULL until one is needed */
    weft_world **runners; /* one for each thread; NULL until it is needed */
};

static weft_world *make_world(weft_factory *factory) {
    return world_create(factory->plan, &factory->config, &factory->threads);
}

/* Frees a world whose rows are no longer its own to look at. A schema that allows packing has no hook to miss. */
static void discard_world(weft_world *world) {
    if (world) {
        world->announced = false;
        world_destroy(world, __func__);
    }
}

static void free_factory(weft_factory *factory) {
    size_t threads = factory->runners ? thread_pool_threads(factory->threads.pool) : 0;
    for (size_t i = 0; i < threads; i++) {
        discard_world(factory->runners[i]);
    }
    FREE(&factory->mem, weft_world *, factory->runners, threads);
    packed_free(&factory->mem, factory->blank);
    thread_pool_destroy(factory->threads.pool);
    background_thread_destroy(factory->threads.background);
    if (factory->plan) {
        plan_release(factory->plan);
    }
    memory last;
    memory_init(&last, factory->config.allocator);
    FREE(&last, weft_factory, factory, 1);
}

static bool init_factory(weft_factory *factory, const weft_schema *schema) {
    shared_threads *threads = &factory->threads;
    memory_init(&factory->mem, factory->config.allocator);
    factory->plan = plan_create(schema, factory->config.allocator);
    if (!factory->plan) {
        return false;
    }
    factory->packs = plan_allows_packing(factory->plan);
    bool wants_background = false;
    for (size_t i = 0; i < schema->app_count; i++) {
        factory->stays_on_caller = factory->stays_on_caller || factory->plan->apps[i].ties_to_thread;
        wants_background = wants_background || factory->plan->apps[i].has_background;
    }
    threads->pool = thread_pool_create(&factory->mem, factory->config.threads, factory->config.jobs);
    threads->background = wants_background ? background_thread_create(&factory->mem) : NULL;
    factory->runners = threads->pool ? NEW(&factory->mem, weft_world *, thread_pool_threads(threads->pool)) : NULL;
    return factory->runners && (!wants_background || threads->background);
}

weft_factory *weft_factory_create(const weft_schema *schema, const weft_config *config) {
    weft_config whole;
    memory first;
    if (!config_complete(&whole, config)) {
        return NULL;
    }
    memory_init(&first, whole.allocator);
    weft_factory *factory = NEW(&first, weft_factory, 1);
    if (!factory) {
        return NULL;
    }
    factory->config = whole;
    if (!init_factory(factory, schema)) {
        free_factory(factory);
        return NULL;
    }
    return factory;
}

weft_status weft_factory_destroy(weft_factory *factory) {
    if (factory && atomic_load(&factory->world_count) != 0) {
        return weft_factory_mistake(factory, "%s: its worlds must be removed first", __func__);
    }
    if (factory) {
        free_factory(factory);
    }
    return WEFT_OK;
}

weft_allocator weft_factory_allocator(const weft_factory *factory) {
    return factory->mem.allocator;
}

weft_status weft_factory_mistake(weft_factory *factory, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    return report_mistake(&(reporter){.on_mistake = factory->config.on_mistake, .user = factory->config.user}, "%s",
                          message);
}

/* ---- One entry ---- */

static bool is_outside_visit(weft_factory *factory, const char *function) {
    if (factory->visiting) {
        weft_factory_mistake(factory, "%s was called during a visit", function);
    }
    return !factory->visiting;
}

weft_status weft_factory_check(weft_factory *factory, const weft_factory_entry *entry, const char *function) {
    bool idle = is_outside_visit(factory, function) && (!entry->world || world_enter_idle(entry->world, function));
    return idle ? WEFT_OK : WEFT_MISTAKE;
}

bool weft_factory_add(weft_factory *factory, weft_factory_entry *entry, bool pack) {
    if (!is_outside_visit(factory, __func__)) {
        return false;
    }
    weft_factory_entry made = {.pinned = !pack};
    if (pack && factory->blank) {
        made.packed = packed_copy(&factory->mem, factory->blank);
    } else {
        made.world = make_world(factory);
    }
    if (!made.world && !made.packed) {
        return false;
    }
    *entry = made;
    atomic_fetch_add(&factory->world_count, 1);
    if (pack && made.world && weft_factory_pack(factory, entry) == WEFT_OK && !entry->world) {
        factory->blank = packed_copy(&factory->mem, entry->packed);
    }
    return true;
}

weft_status weft_factory_remove(weft_factory *factory, weft_factory_entry *entry) {
    if (!is_outside_visit(factory, __func__) || (entry->world && !world_destroy(entry->world, __func__))) {
        return WEFT_MISTAKE;
    }
    atomic_fetch_sub(&factory->world_count, entry->world || entry->packed ? 1 : 0);
    packed_free(&factory->mem, entry->packed);
    *entry = (weft_factory_entry){.paused = true};
    return WEFT_OK;
}

/* Takes `*spare` if that is a world, and otherwise makes one. NULL without memory. */
static inline weft_world *unpack_entry(weft_factory *factory, const weft_factory_entry *entry, weft_world **spare) {
    weft_world *world = *spare ? *spare : make_world(factory);
    *spare = NULL;
    if (world && !world_unpack(world, entry->packed)) {
        discard_world(world);
        return NULL;
    }
    return world;
}

weft_world *weft_factory_unpack(weft_factory *factory, weft_factory_entry *entry) {
    if (!entry->world && entry->packed) {
        entry->world = unpack_entry(factory, entry, &(weft_world *){NULL});
    }
    if (entry->world && !entry->pinned) { /* several threads may ask for a pinned one at once */
        entry->pinned = true;
    }
    return entry->world;
}

/* If it succeeds, the whole world takes the place of `*spare`. */
static inline void pack_entry(weft_factory *factory, weft_factory_entry *entry, weft_world **spare) {
    if (factory->packs && world_pack(entry->world, &factory->mem, &entry->packed)) {
        discard_world(*spare);
        *spare = entry->world;
        entry->world = NULL;
    }
}

weft_status weft_factory_pack(weft_factory *factory, weft_factory_entry *entry) {
    if (weft_factory_check(factory, entry, __func__) != WEFT_OK) {
        return WEFT_MISTAKE;
    }
    entry->pinned = false;
    if (entry->world) {
        pack_entry(factory, entry, &factory->runners[0]);
    }
    return WEFT_OK;
}

/* ---- Visiting ---- */

typedef struct entry_visit {
    job_shares ranges; /* of `grain` entries each, so that a thread finds the same worlds in its cache */
    weft_factory *factory;
    weft_factory_entry *entries;
    size_t count;
    size_t grain;
    weft_status (*visit)(void *user, weft_world *world, size_t index);
    void *user;
    atomic_bool failed;
} entry_visit;

static inline weft_status visit_entry(const entry_visit *v, size_t index, weft_world **runner) {
    weft_factory_entry *entry = &v->entries[index];
    if (!entry->world && !(entry->world = unpack_entry(v->factory, entry, runner))) {
        return WEFT_NO_MEMORY;
    }
    weft_status status = v->visit(v->user, entry->world, index);
    if (!entry->pinned) {
        pack_entry(v->factory, entry, runner);
    }
    return status;
}

/* A later world's block is fetched while this one runs. Its own size has yet to arrive, and a loop whose length varied
 * would be mispredicted, so `size` is the largest that this thread has met. */
static inline void prefetch_packed(const packed_world *next, size_t size) {
    WEFT_UNROLLED for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        prefetch_item(next, offset, 1);
    }
}

static void visit_ranges(void *data, size_t job) {
    entry_visit *v = data;
    weft_world *runner = v->factory->runners[job];
    size_t largest = 0;
    for (size_t range = 0; job_shares_take(&v->ranges, job, &range);) {
        for (size_t i = range * v->grain, end = min_size(i + v->grain, v->count); i < end; i++) {
            weft_factory_entry *entry = &v->entries[i];
            if (entry->packed && i + FETCH_AHEAD < end && entry[FETCH_AHEAD].packed) {
                largest = max_size(largest, min_size(packed_size_in_use(entry->packed), MAX_FETCHED));
                prefetch_packed(entry[FETCH_AHEAD].packed, largest);
            }
            entry->status = entry->paused ? WEFT_OK : visit_entry(v, i, &runner);
            if (entry->status != WEFT_OK) {
                atomic_store_explicit(&v->failed, true, memory_order_relaxed);
            }
        }
    }
    v->factory->runners[job] = runner;
}

weft_status weft_factory_visit(weft_factory *factory, weft_factory_entry *entries, size_t count,
                               weft_status (*visit)(void *user, weft_world *world, size_t index), void *user) {
    if (!is_outside_visit(factory, __func__)) {
        return WEFT_MISTAKE;
    }
    size_t most = factory->stays_on_caller ? 1 : min_size(thread_pool_threads(factory->threads.pool), count);
    size_t jobs = most > 1 && factory->short_visits < SHORT_VISITS_BEFORE_SERIAL ? most : 1;
    size_t grain = jobs == 1 ? max_size(count, 1) : count / (jobs * RANGES_PER_THREAD) + 1;
    entry_visit v = {
        .factory = factory, .entries = entries, .count = count, .grain = grain, .visit = visit, .user = user};
    job_shares_init(&v.ranges, 0, (count + grain - 1) / grain, jobs);
    uint64_t start = most > 1 ? clock_ns() : 0;
    factory->visiting = true;
    thread_pool_for(factory->threads.pool, jobs, visit_ranges, NULL, &v);
    factory->visiting = false;
    if (most > 1) {
        bool was_short = clock_ns() - start < factory->config.min_handoff_ns / 2;
        factory->short_visits = was_short ? factory->short_visits + (jobs > 1) : 0;
    }
    for (size_t i = 0; atomic_load(&v.failed) && i < count; i++) {
        if (entries[i].status != WEFT_OK) {
            return entries[i].status;
        }
    }
    return WEFT_OK;
}
