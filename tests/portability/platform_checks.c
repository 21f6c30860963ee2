#include "platform_checks.h"

#include "../../runtime/src/base/atomic.h"
#include "../support/float_modes.h"

#include <stdio.h>

enum { STACK_ITEMS = 100000 };

typedef struct shared_stack {
    _Atomic(void *) top;
    atomic_size_t pushes;
    atomic_size_t winners;
    atomic_bool won;
    void *below[STACK_ITEMS];
} shared_stack;

static void push_items(void *data, size_t first, size_t count) {
    shared_stack *stack = data;
    for (void **item = &stack->below[first]; item != &stack->below[first + count]; item++) {
        *item = atomic_load(&stack->top);
        while (!atomic_compare_exchange_weak(&stack->top, item, (void *)item)) {
        }
        atomic_fetch_add_explicit(&stack->pushes, 3, memory_order_relaxed);
        atomic_fetch_sub(&stack->pushes, 2);
    }
    bool won = false;
    if (atomic_compare_exchange_strong(&stack->won, &won, true) || !won) {
        atomic_fetch_add_explicit(&stack->winners, 1, memory_order_relaxed);
    }
}

/* The runtime defines its own atomics for MSVC. */
bool atomics_work(weft_world *world) {
    static shared_stack stack;
    weft_parallel_for(weft_world_tasks(world), STACK_ITEMS, 100, push_items, &stack);
    size_t depth = 0;
    for (void **item = atomic_exchange(&stack.top, NULL); item; item = *item) {
        depth++;
    }
    bool right = depth == STACK_ITEMS && atomic_load(&stack.pushes) == STACK_ITEMS && atomic_load(&stack.winners) == 1;
    if (!right || atomic_load(&stack.top)) {
        fputs("an atomic operation was lost\n", stderr);
        return false;
    }
    return true;
}

static void *observe_mode(weft_tasks tasks, void *mode) {
    (void)tasks;
    *(int *)mode = observed_float_mode();
    return NULL;
}

/* A task that is only polled runs on another thread, if there is one. */
bool float_modes_are_carried(weft_world *world) {
    weft_tasks tasks = weft_world_tasks(world);
    bool carried = true;
    for (int round = 0; round <= FLOAT_MODE_COUNT; round++) {
        int mode = round % FLOAT_MODE_COUNT;
        int seen = -1;
        weft_future future;
        enter_float_mode(mode);
        weft_task_start(tasks, &(weft_task){.run = observe_mode, .data = &seen}, &future);
        while (!weft_future_ready(tasks, future)) {
        }
        weft_future_drop(tasks, future);
        if (seen != mode) {
            fprintf(stderr, "a task that was started in float mode %d ran in mode %d\n", mode, seen);
            carried = false;
        }
    }
    return carried;
}

enum { PATH_SIZE = 1024 };

/* An e with an acute accent, a Chinese character and a bee: two, three and four bytes of UTF-8. */
#define UTF8_ENDING "-\xC3\xA9\xE9\x9B\xAA\xF0\x9F\x90\x9D"

/* Removes the file by the name that the system knows it by, which fails if Weft spelt that otherwise. */
static bool remove_by_true_name(const char *path) {
#ifdef _WIN32
    static const wchar_t ending[] = {L'-', 0xE9, 0x96EA, 0xD83D, 0xDC1D, 0};
    wchar_t wide[PATH_SIZE];
    size_t length = strlen(path) - strlen(UTF8_ENDING);
    for (size_t i = 0; i < length; i++) {
        wide[i] = (wchar_t)path[i];
    }
    memcpy(wide + length, ending, sizeof ending);
    return _wremove(wide) == 0;
#else
    return remove(path) == 0;
#endif
}

static bool holds(const weft_world *world, bool fact, const char *what) {
    if (!fact) {
        fprintf(stderr, "%s does not work by a path outside ASCII: %s\n", what, weft_world_error(world));
    }
    return fact;
}

bool paths_are_utf8(weft_world *world, const char *stem) {
    char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, "%s%s", stem, UTF8_ENDING);
    bool works = holds(world, weft_file_replace(world, path, "old", 3) == WEFT_OK, "writing") &&
                 holds(world, weft_save_file(world, path) == WEFT_OK, "saving over a file") &&
                 holds(world, weft_load_file(world, path) == WEFT_OK && remove_by_true_name(path), "loading") &&
                 holds(world, weft_trace_start(world, path) == WEFT_OK, "starting a trace") &&
                 holds(world, weft_trace_stop(world) == WEFT_OK && remove_by_true_name(path), "tracing");
#ifdef _WIN32
    /* A path in the ANSI code page, as `argv` gives it, names the file that it does for the C library. */
    (void)snprintf(path, sizeof path, "%s-\xE9.save", stem);
    works = works && holds(world, weft_save_file(world, path) == WEFT_OK && remove(path) == 0, "the ANSI code page");
#endif
    return works;
}
