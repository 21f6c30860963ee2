#include "timeline.h"

#include "values.h"

#include <sys/stat.h>

/* A game may be left running all day, so its recording keeps only this much. */
#define RECORDED_SECONDS 600.0F

uint64_t timeline_position(const timeline *t) {
    return t->replay ? weft_replay_get_range(t->replay).present : t->polls;
}

uint64_t timeline_last(const timeline *t) {
    return t->present ? t->last : timeline_position(t);
}

json_t *timeline_json(const timeline *t) {
    if (!t->replay) {
        return json_null();
    }
    weft_replay_range range = weft_replay_get_range(t->replay);
    json_t *desync =
        range.first_desync == 0 || range.first_desync > timeline_last(t)
            ? json_null()
            : json_sprintf("position %" PRIu64 " is the first that differs from the recording", range.first_desync);
    return json_pack("{sosososbso}", "first", count_json(range.first), "last", count_json(timeline_last(t)), "position",
                     count_json(range.present), "recording", t->recorder != NULL, "desync", desync);
}

/* ---- Changing the recording ---- */

static void forget_present(timeline *t) {
    weft_snapshot_destroy(t->present);
    t->present = NULL;
}

static void replace_recording(timeline *t, weft_recorder *recorder, weft_replay *replay) {
    forget_present(t);
    weft_replay_close(t->replay);
    weft_record_stop(t->recorder);
    t->recorder = recorder;
    t->replay = replay;
    t->swapped = 0;
}

void timeline_note_swap(timeline *t) {
    if (t->recorder) {
        weft_record_checkpoint(t->recorder);
        t->swapped = timeline_last(t) + 1;
    }
}

weft_status timeline_plan(timeline *t, const char *path) {
    free(t->path);
    t->path = path ? strdup(path) : NULL;
    return path && !t->path ? WEFT_NO_MEMORY : WEFT_OK;
}

weft_status timeline_record(timeline *t, const char *path) {
    char *kept = path ? strdup(path) : NULL;
    weft_record_options options = {.max_seconds = RECORDED_SECONDS};
    weft_recorder *recorder = kept ? weft_record_start(t->world, kept, &options) : NULL;
    if (path && !recorder) {
        weft_status status = kept ? WEFT_IO_ERROR : WEFT_NO_MEMORY;
        free(kept);
        return status;
    }
    replace_recording(t, recorder, recorder ? weft_record_replay(recorder) : NULL);
    free(t->path);
    t->path = kept;
    return WEFT_OK;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat left;
    struct stat right;
    return stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

/* A replay that differs from its recording still arrives, and its range says where. */
static weft_status apart_from_desync(weft_status status) {
    return status == WEFT_DESYNC ? WEFT_OK : status;
}

weft_status timeline_open(timeline *t, const char *path, weft_load_options load) {
    /* Recording there later would overwrite it, whether it can be opened or not. */
    bool is_own = t->path && is_same_file(t->path, path);
    if (is_own && !t->recorder) {
        timeline_plan(t, NULL);
    }
    weft_snapshot *before = weft_snapshot_create(t->world);
    weft_replay *replay = before ? weft_replay_open(t->world, path, &(weft_replay_options){.load = load}) : NULL;
    weft_status status = replay ? WEFT_OK : before ? WEFT_BAD_FILE : WEFT_NO_MEMORY;
    if (replay) {
        if (is_own) {
            timeline_plan(t, NULL);
        }
        replace_recording(t, NULL, replay);
        t->replaying = true;
        status = apart_from_desync(weft_replay_seek(replay, weft_replay_get_range(replay).last));
        t->replaying = false;
    }
    if (replay && status != WEFT_OK) {
        weft_snapshot_restore(before, t->world);
        replace_recording(t, NULL, NULL);
    }
    weft_snapshot_destroy(before);
    return status;
}

weft_status timeline_branch(timeline *t) {
    uint64_t next = timeline_position(t) + 1;
    t->swapped = t->swapped < next ? t->swapped : next;
    forget_present(t);
    if (t->recorder || !t->replay) {
        return WEFT_OK;
    }
    replace_recording(t, NULL, NULL);
    return timeline_record(t, t->path);
}

/* ---- Moving ---- */

/* Ends a move. The replay has come to the present, or has failed and so leaves no past to be in. */
static weft_status arrive(timeline *t, weft_status status) {
    status = apart_from_desync(status);
    if (status != WEFT_OK || timeline_position(t) == t->last) {
        weft_status restored = weft_snapshot_restore(t->present, t->world);
        status = status == WEFT_OK ? restored : status;
        forget_present(t);
    }
    t->replaying = false;
    return status;
}

weft_status timeline_seek(timeline *t, uint64_t position) {
    if (!t->present && position == timeline_position(t)) {
        return WEFT_OK;
    }
    if (!t->present) {
        weft_world_flush(t->world);
        t->last = timeline_position(t);
        t->present = weft_snapshot_create(t->world);
    }
    if (!t->present) {
        return weft_world_fail(t->world, WEFT_NO_MEMORY, "no memory to keep the present while going back in time");
    }
    t->replaying = true;
    return arrive(t, weft_replay_seek(t->replay, position));
}

weft_status timeline_play(timeline *t, void (*acted)(void *user, weft_actor actor, const char *name), void *user) {
    t->replaying = true;
    weft_replay_observe(t->replay, acted, user);
    weft_status status = weft_replay_next(t->replay);
    weft_replay_observe(t->replay, NULL, NULL);
    return arrive(t, status);
}
