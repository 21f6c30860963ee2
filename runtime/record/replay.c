#include "replay.h"

#include "format.h"

#include <inttypes.h>

static void report_loss(void *user, const weft_loss *loss) {
    const weft_replay *replay = user;
    const weft_load_options *options = &replay->player.load;
    chunks_fail(&replay->file, WEFT_OK, "frame %" PRIu64 ": not kept: %s (%s)", replay->present + 1 - replay->base,
                loss->path, weft_loss_text(loss->kind));
    if (options->on_loss) {
        options->on_loss(options->user, loss);
    }
}

weft_status replay_init(weft_replay *replay, weft_world *world, const char *path, uint64_t max_bytes) {
    weft_bytes empty = {.allocator = weft_world_allocator(world)};
    step_reader reader = {.names = empty, .name_offsets = empty, .on_loss = report_loss, .user = replay};
    *replay = (weft_replay){.player = {&replay->file, reader, .handles = empty}};
    return chunks_init(&replay->file, world, path, max_bytes);
}

bool replay_free(weft_replay *replay) {
    weft_bytes_free(&replay->player.reader.names);
    weft_bytes_free(&replay->player.reader.name_offsets);
    weft_bytes_free(&replay->player.handles);
    return chunks_free(&replay->file);
}

/* ---- Moving ---- */

static void enter_segment(weft_replay *replay, size_t index) {
    replay->segment = index;
    replay->offset = chunks_segment(&replay->file, index)->frames;
    weft_bytes_clear(&replay->player.reader.names);
    weft_bytes_clear(&replay->player.reader.name_offsets);
}

static weft_status load_segment(weft_replay *replay, size_t index) {
    const record_segment *segment = chunks_segment(&replay->file, index);
    uint64_t offset = segment->start;
    byte_reader state = {0};
    weft_status status = chunks_read(&replay->file, &offset, CHUNK_SAVE, &state);
    status = status == WEFT_OK ? steps_load_state(&replay->player, state) : status;
    if (status == WEFT_OK) {
        enter_segment(replay, index);
        replay->present = segment->first;
        replay->placed = true;
        replay->hash = weft_world_hash(replay->file.world);
    }
    return status;
}

/* Judges a frame whose steps have been played. A call that was refused memory has done no harm if the hash is right. */
static weft_status finish_played_frame(weft_replay *replay, uint64_t recorded) {
    const step_player *p = &replay->player;
    uint64_t frame = replay->present + 1 - replay->base;
    bool compared = replay->compares && recorded != NO_HASH;
    bool agrees = compared && weft_world_hash(replay->file.world) == recorded;
    if (p->reader.out_of_memory || (p->starved && !agrees)) {
        return chunks_fail(&replay->file, WEFT_NO_MEMORY, "no memory to play frame %" PRIu64, frame);
    }
    if (p->reader.in.failed) {
        return chunks_fail(&replay->file, WEFT_BAD_FILE, "the recording is damaged in frame %" PRIu64, frame);
    }
    replay->placed = true;
    replay->present++;
    replay->hash = agrees ? recorded : NO_HASH;
    if (agrees || !compared) {
        return WEFT_OK;
    }
    replay->first_desync = replay->first_desync != 0 && replay->first_desync < frame ? replay->first_desync : frame;
    if (replay->first_desync == frame) {
        return chunks_fail(&replay->file, WEFT_DESYNC, "frame %" PRIu64 " is the first that differs from the recording",
                           frame);
    }
    return chunks_fail(&replay->file, WEFT_DESYNC,
                       "frame %" PRIu64 " is the first that differs from the recording, and frame %" PRIu64 " does too",
                       replay->first_desync, frame);
}

static weft_status play_frame(weft_replay *replay) {
    record_file *f = &replay->file;
    while (replay->segment + 1 < chunks_segment_count(f) &&
           chunks_segment(f, replay->segment + 1)->first == replay->present) {
        enter_segment(replay, replay->segment + 1);
    }
    step_reader *r = &replay->player.reader;
    weft_status status = chunks_read(f, &replay->offset, CHUNK_FRAME, &r->in);
    if (status != WEFT_OK) {
        return status;
    }
    replay->placed = false;
    uint64_t recorded = bytes_take_fixed(&r->in, 8);
    byte_reader names = {.left = (size_t)bytes_take_number(&r->in)};
    names.at = bytes_take(&r->in, names.left);
    steps_learn_names(r, names);
    status = steps_play(&replay->player);
    return status == WEFT_OK ? finish_played_frame(replay, recorded) : status;
}

/* The last of the first `count` segments that has a save and begins no later than `frame`. */
static size_t find_save(const record_file *f, size_t count, uint64_t frame) {
    do {
        count--;
    } while (chunks_segment(f, count)->first > frame || !chunks_segment(f, count)->has_save);
    return count;
}

/* A difference on the way does not count once a later frame agrees again, as one does that follows a checkpoint. */
static weft_status play_up_to(weft_replay *replay, uint64_t frame) {
    uint64_t earlier_desync = replay->first_desync;
    weft_status result = WEFT_OK;
    while (replay->present < frame) {
        weft_status status = play_frame(replay);
        if (status == WEFT_DESYNC) {
            result = WEFT_DESYNC;
        } else if (status != WEFT_OK) {
            return status;
        } else if (replay->hash != NO_HASH) {
            result = WEFT_OK;
            replay->first_desync = earlier_desync;
        }
    }
    return result;
}

/* It plays on from where it is if that is as good as the save, and no further away. */
static weft_status move_to(weft_replay *replay, uint64_t frame) {
    size_t index = find_save(&replay->file, chunks_segment_count(&replay->file), frame);
    bool goes_on = replay->placed && replay->hash != NO_HASH && replay->present <= frame &&
                   replay->present >= chunks_segment(&replay->file, index)->first &&
                   weft_world_hash(replay->file.world) == replay->hash;
    weft_status status = goes_on ? WEFT_OK : load_segment(replay, index);
    while (status == WEFT_BAD_FILE && index != 0) { /* an earlier save leads there too */
        index = find_save(&replay->file, index, frame);
        status = load_segment(replay, index);
    }
    return status == WEFT_OK ? play_up_to(replay, frame) : status;
}

/* The core knows no name for the host's step that sets a hook off. */
static void relay_acted(void *user, weft_actor actor, const char *name) {
    const step_player *p = user;
    p->acted(p->user, actor, name ? name : actor == WEFT_ACTOR_HOST ? p->step_name : "");
}

static weft_status play_observed(weft_replay *replay) {
    weft_observer observer = {.acted = relay_acted, .user = &replay->player};
    if (replay->acted && weft_world_observe(replay->file.world, &observer) != WEFT_OK) {
        return chunks_fail(&replay->file, WEFT_NO_MEMORY, "no memory to observe the replay");
    }
    replay->player.acted = replay->acted;
    weft_status status = play_frame(replay);
    replay->player.acted = NULL;
    weft_world_unobserve(replay->file.world, &observer);
    return status;
}

/* ---- The public functions ---- */

weft_status weft_replay_next(weft_replay *replay) {
    if (!replay || !replay->file.world) {
        return WEFT_NOT_FOUND;
    }
    record_file *f = &replay->file;
    if (replay->present == f->last) {
        return f->damaged ? chunks_fail(f, WEFT_BAD_FILE, "the recording is damaged at byte %" PRIu64, f->size)
                          : WEFT_NOT_FOUND;
    }
    replay->playing = true;
    weft_status status = replay->placed ? WEFT_OK : move_to(replay, replay->present);
    status = status == WEFT_OK || status == WEFT_DESYNC ? play_observed(replay) : status;
    replay->playing = false;
    return status;
}

weft_status weft_replay_seek(weft_replay *replay, uint64_t frame) {
    weft_replay_range range = weft_replay_get_range(replay);
    if (!replay || !replay->file.world) {
        return WEFT_NOT_FOUND;
    }
    if (frame < range.first || frame > range.last) {
        return chunks_fail(&replay->file, WEFT_NOT_FOUND,
                           "frame %" PRIu64 " is not in the recording, which goes from %" PRIu64 " to %" PRIu64, frame,
                           range.first, range.last);
    }
    replay->playing = true;
    weft_status status = move_to(replay, frame + replay->base);
    replay->playing = false;
    return status;
}

weft_replay_range weft_replay_get_range(const weft_replay *replay) {
    if (!replay) {
        return (weft_replay_range){0};
    }
    return (weft_replay_range){chunks_segment(&replay->file, 0)->first - replay->base, replay->file.last - replay->base,
                               replay->present - replay->base, replay->first_desync, replay->compares};
}

void weft_replay_observe(weft_replay *replay, void (*acted)(void *user, weft_actor actor, const char *name),
                         void *user) {
    if (replay) {
        replay->acted = acted;
        replay->player.user = user;
    }
}

static void replay_lose_world(void *user) {
    ((weft_replay *)user)->file.world = NULL;
}

static weft_status open_replay(weft_replay *replay, weft_world *world) {
    uint64_t fingerprint = 0;
    replay->observer = (weft_observer){.destroying = replay_lose_world, .user = replay};
    weft_status status = weft_world_observe(world, &replay->observer);
    status = status == WEFT_OK ? weft_world_fingerprint(world, &fingerprint) : status;
    if (status != WEFT_OK) {
        return status == WEFT_NO_MEMORY ? chunks_fail(&replay->file, status, "no memory for the recording") : status;
    }
    status = chunks_open(&replay->file);
    if (status != WEFT_OK) {
        return status;
    }
    replay->compares = fingerprint == replay->file.fingerprint;
    replay->base = chunks_segment(&replay->file, 0)->first;
    return load_segment(replay, 0);
}

weft_replay *weft_replay_open(weft_world *world, const char *path, const weft_replay_options *options) {
    weft_replay_options chosen = options ? *options : (weft_replay_options){0};
    weft_allocator allocator = weft_world_allocator(world);
    weft_replay *replay = allocator.allocate(allocator.user, sizeof *replay, _Alignof(weft_replay));
    if (!replay) {
        weft_world_fail(world, WEFT_NO_MEMORY, "%s: no memory for the recording", path ? path : __func__);
        return NULL;
    }
    weft_status status = replay_init(replay, world, path, chosen.max_bytes);
    replay->player.load = chosen.load;
    if (status != WEFT_OK || open_replay(replay, world) != WEFT_OK) {
        weft_replay_close(replay);
        return NULL;
    }
    return replay;
}

void weft_replay_close(weft_replay *replay) {
    if (!replay || replay->of_recorder) {
        return;
    }
    weft_allocator allocator = replay->file.path.allocator;
    if (replay->file.world) {
        weft_world_unobserve(replay->file.world, &replay->observer);
    }
    replay_free(replay);
    allocator.release(allocator.user, replay, sizeof *replay, _Alignof(weft_replay));
}
