/* A profiler that writes the Trace Event format. */
#include "../base/file.h"
#include "../threads/platform.h"
#include "world.h"

#include <errno.h>
#include <stdio.h>

typedef struct trace {
    FILE *file;
    uint64_t start;
    os_mutex lock;
    uint64_t threads[THREAD_POOL_MAX_THREADS]; /* a thread's number in the file is its place here */
} trace;

/* Names are C identifiers, so they need no escaping. Times are printed as integers, which no locale changes. */
static void write_trace_event(trace *t, const char *name, char phase) {
    uint64_t ns = clock_ns() - t->start;
    uint64_t self = thread_id();
    mutex_lock(&t->lock);
    unsigned number = 0;
    while (number + 1 < LENGTH_OF(t->threads) && t->threads[number] != 0 && t->threads[number] != self) {
        number++;
    }
    t->threads[number] = self;
    (void)fprintf(t->file, ",\n{\"name\":\"%s\",\"ph\":\"%c\",\"pid\":1,\"tid\":%u,\"ts\":%llu.%03u}", name, phase,
                  number + 1, (unsigned long long)(ns / 1000), (unsigned)(ns % 1000));
    mutex_unlock(&t->lock);
}

static void begin_trace_zone(void *user, const char *name) {
    write_trace_event(user, name, 'B');
}

static void end_trace_zone(void *user, const char *name) {
    write_trace_event(user, name, 'E');
}

weft_status weft_trace_start(weft_world *world, const char *path) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    if (!path) {
        return report_mistake(&world->report, "%s: the path is NULL", __func__);
    }
    weft_status status = weft_trace_stop(world);
    trace *t = status == WEFT_OK ? NEW(&world->mem, trace, 1) : NULL;
    if (!t) {
        return status != WEFT_OK ? status : WEFT_NO_MEMORY;
    }
    t->file = file_open(&world->mem, path, "w");
    if (!t->file) {
        status = report_error(&world->report, WEFT_IO_ERROR, "%s: cannot write the trace: %s", path, strerror(errno));
        FREE(&world->mem, trace, t, 1);
        return status;
    }
    (void)fputs("[{\"name\":\"process_name\",\"ph\":\"M\",\"pid\":1,\"args\":{\"name\":\"weft\"}}", t->file);
    t->start = clock_ns();
    mutex_init(&t->lock);
    world->trace = t;
    return weft_profile_start(world, &(weft_profiler){begin_trace_zone, end_trace_zone, t});
}

weft_status weft_trace_stop(weft_world *world) {
    if (!world_enter_idle(world, __func__)) {
        return WEFT_MISTAKE;
    }
    trace *t = world->trace;
    if (!t) {
        return WEFT_OK;
    }
    if (world->profiler.user == t) {
        weft_profile_stop(world);
    }
    bool written = fputs("]\n", t->file) >= 0 && ferror(t->file) == 0;
    written = fclose(t->file) == 0 && written;
    mutex_destroy(&t->lock);
    FREE(&world->mem, trace, t, 1);
    world->trace = NULL;
    return written ? WEFT_OK : report_error(&world->report, WEFT_IO_ERROR, "the trace file could not be written whole");
}
