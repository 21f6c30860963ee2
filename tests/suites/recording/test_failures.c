/* Dying processes, damaged files, full disks and refused memory. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: the C library's own switch */
#include "code.h"
#include "fixture.h"
#include "routes.h"
#include "seal.h"
#include "support/allocator.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

FIXTURE(make_game, destroy_game)

static file_bytes file;

static void play_with_hits(size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_ok(game_Hit_send(world, (game_Hit){(int32_t)frames}));
        play(1);
    }
}

TEST(killed_process_leaves_every_whole_frame) {
    pid_t child = fork();
    if (child == 0) {
        killed_in_frame = 7;
        weft_record_start(world, file_path, &(weft_record_options){.save_interval = 3});
        for (int32_t frame = 0; frame < 10; frame++) {
            game_Hit_send(world, (game_Hit){frame});
            weft_update(world, FRAME_DT);
        }
        _exit(1);
    }
    int outcome = 0;
    ck_assert(waitpid(child, &outcome, 0) == child && WIFSIGNALED(outcome) && WTERMSIG(outcome) == SIGKILL);
    hashes[0] = weft_world_hash(world);
    play_with_hits(7);
    assert_replays(7, 1);
}

/* Three frames, a save and two frames. `ends` gets the file's size at the end of the first save and of each frame. */
static void record_sample(size_t ends[6]) {
    start_recording(&(weft_record_options){.save_interval = 3});
    play_with_hits(5);
    stop_recording();
    read_recording(&file);
    size_t count = 0;
    for (size_t at = FILE_HEADER; at != file.size; at = chunk_end(file.items, file.size, at)) {
        if (count == 0 || file.items[at] == 'F') {
            ends[count++] = chunk_end(file.items, file.size, at);
        }
    }
    ck_assert_uint_eq(count, 6);
}

/* The inside of a save is all alike to the reader, and a save takes long to load, so only some of it is tried. */
static size_t next_place(size_t at, const size_t ends[6]) {
    bool in_save = (at > 64 && at + 64 < ends[0]) || (at > ends[3] + 64 && at + 128 < ends[4]);
    return at + (in_save ? 47 : 1);
}

/* Returns the number of frames that played with the right hash, and the status that ended them; or -1. */
static int play_what_there_is(weft_status *end) {
    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    int played = 0;
    while (replay && (*end = weft_replay_next(replay)) == WEFT_OK && weft_world_hash(world) == hashes[played + 1]) {
        played++;
    }
    weft_replay_close(replay);
    return replay ? played : -1;
}

TEST(file_cut_at_any_byte_plays_every_whole_frame) {
    size_t ends[6];
    record_sample(ends);
    for (size_t size = 0; size <= file.size; size = next_place(size, ends)) {
        write_recording(file.items, size);
        int whole = -1;
        while (whole < 5 && ends[whole + 1] <= size) {
            whole++;
        }
        uint64_t before = weft_world_hash(world);
        weft_status end = WEFT_NOT_FOUND;
        int played = play_what_there_is(&end);
        if (played != whole || end != WEFT_NOT_FOUND ||
            (played < 0 && (weft_world_hash(world) != before || !strstr(weft_world_error(world), file_path)))) {
            ck_abort_msg("cut at %zu, %d of %d frames played: %s", size, played, whole, weft_world_error(world));
        }
    }
}

TEST(damage_at_any_byte_is_named_and_the_frames_before_it_play) {
    size_t ends[6];
    record_sample(ends);
    size_t second_save_end = chunk_end(file.items, file.size, ends[3]);
    for (size_t at = 0; at < file.size; at = next_place(at, ends)) {
        file.items[at] ^= (unsigned char)(1U << at % 8);
        write_recording(file.items, file.size);
        file.items[at] ^= (unsigned char)(1U << at % 8);
        int sound = -1;
        while (ends[sound + 1] <= at) {
            sound++;
        }
        bool unread = at >= ends[3] + CHUNK_HEADER + SEGMENT_PREFIX && at < second_save_end; /* until a seek */
        weft_status end = WEFT_BAD_FILE;
        int played = play_what_there_is(&end);
        if (played != (unread ? 5 : sound) || end != (unread ? WEFT_NOT_FOUND : WEFT_BAD_FILE) ||
            (!unread && !strstr(weft_world_error(world), file_path))) {
            ck_abort_msg("damaged at %zu, %d of %d frames played: %s", at, played, sound, weft_world_error(world));
        }
    }
}

TEST(seek_goes_round_a_damaged_save) {
    size_t ends[6];
    record_sample(ends);
    file.items[ends[3] + 100] ^= 1;
    write_recording(file.items, file.size);
    weft_replay *replay = weft_replay_open(world, file_path, NULL);
    assert_ok(weft_replay_seek(replay, 4));
    ck_assert_uint_eq(weft_world_hash(world), hashes[4]);
    weft_replay_close(replay);
}

static void note_error(void *count, weft_status status, const char *message) {
    ck_assert(status == WEFT_IO_ERROR && strstr(message, file_path) && strstr(message, "cannot write the recording"));
    ++*(int *)count;
}

/* A limit on the size of files cuts a write short and then refuses more, as a full disk does. Check's own files are
 * subject to it too, so it holds only during the updates. */
TEST_LOOP(full_disk_ends_the_recording_and_the_game_goes_on, 0, 3) {
    static const rlim_t spare_bytes[] = {0, 100, 600}; /* none, into a frame, and into a save */
    int errors = 0;
    start_recording(&(weft_record_options){.save_interval = 6, .on_error = note_error, .user = &errors});
    struct rlimit usual;
    ck_assert(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    struct rlimit full = {(rlim_t)recording_size() + spare_bytes[_i], usual.rlim_max};
    bool went_on = setrlimit(RLIMIT_FSIZE, &full) == 0;
    while (went_on && frames < 10) {
        went_on = weft_update(world, FRAME_DT) == WEFT_OK;
        note_frame();
    }
    ck_assert(setrlimit(RLIMIT_FSIZE, &usual) == 0 && went_on);
    play(2);
    ck_assert(errors == 1 && weft_record_status(recorder) == WEFT_IO_ERROR);
    size_t whole = (size_t)weft_replay_get_range(weft_record_replay(recorder)).last;
    ck_assert(_i == 0 ? whole == 0 : _i == 1 ? whole > 0 && whole < 6 : whole == 6);
    assert_ok(weft_replay_seek(weft_record_replay(recorder), whole));
    ck_assert_int_eq(weft_record_stop(recorder), WEFT_IO_ERROR);
    recorder = NULL;
    assert_error(world, "cannot write the recording");
    assert_replays(whole, 1);
}

TEST(what_is_no_recording_is_refused_with_its_cause) {
    size_t ends[6];
    ck_assert_ptr_null(weft_replay_open(world, file_path, NULL));
    assert_error(world, "No such file");
    ck_assert_ptr_null(weft_replay_open(world, "/tmp", NULL));
    assert_error(world, "/tmp: cannot read the recording");
    ck_assert_ptr_null(weft_record_start(world, "/tmp/weft-no-such-folder/run.rec", NULL));
    assert_error(world, "run.rec: cannot write the recording: No such file");
    assert_ok(weft_save_file(world, file_path));
    ck_assert_ptr_null(weft_replay_open(world, file_path, NULL));
    assert_error(world, "this is not a recording");

    record_sample(ends);
    file.items[8] = 2;
    write_recording(file.items, file.size);
    ck_assert_ptr_null(weft_replay_open(world, file_path, NULL));
    assert_error(world, "the recording has format 2, and this release reads format 1");
}

TEST(file_past_the_limit_is_refused_before_it_is_read) {
    start_recording(NULL);
    stop_recording();
    uint64_t size = (uint64_t)recording_size();
    ck_assert_ptr_null(weft_replay_open(world, file_path, &(weft_replay_options){.max_bytes = size - 1}));
    assert_error(world, "of max_bytes");
    weft_replay *replay = weft_replay_open(world, file_path, &(weft_replay_options){.max_bytes = size});
    ck_assert_ptr_nonnull(replay);
    weft_replay_close(replay);
    if (sizeof(off_t) >= 8) { /* the file has a hole, which takes no room */
        ck_assert_int_eq(truncate(file_path, (off_t)(((uint64_t)4 << 30) + 1)), 0);
        ck_assert_ptr_null(weft_replay_open(world, file_path, NULL));
        assert_error(world, "more than the 4294967296 of max_bytes");
    }
}

TEST(recording_stops_before_it_passes_its_limit) {
    start_recording(&(weft_record_options){.max_bytes = 8000});
    while (weft_record_status(recorder) == WEFT_OK) {
        play(1);
    }
    ck_assert_int_le(recording_size(), 8000);
    assert_replays(frames - 1, 1);
}

static void stop_at_error(void *user, weft_status status, const char *message) {
    (void)user;
    ck_assert_int_eq(weft_record_stop(recorder), status);
    ck_assert_ptr_nonnull(strstr(message, "max_bytes"));
    recorder = NULL;
}

static void count_update(void *count, weft_status status) {
    *(size_t *)count += status == WEFT_OK;
}

TEST(handler_of_an_error_may_stop_the_recorder) {
    size_t heard = 0;
    weft_observer other = {.advanced = count_update, .user = &heard};
    start_recording(&(weft_record_options){.max_bytes = 8000, .on_error = stop_at_error});
    assert_ok(weft_world_observe(world, &other));
    while (recorder) {
        play(1);
    }
    ck_assert_uint_eq(heard, frames);
    weft_world_unobserve(world, &other);
}

/* ---- Memory ---- */

static const char *const SOME_ROUTES[] = {"growable_fields_in_a_loop", "queue", "async_events", "snapshot"};

/* It goes on whatever fails. */
static void play_some_routes(void) {
    for (size_t i = 0; i < sizeof SOME_ROUTES / sizeof *SOME_ROUTES; i++) {
        const route *r = routes;
        while (strcmp(r->name, SOME_ROUTES[i]) != 0) {
            r++;
        }
        r->take();
        weft_update(world, FRAME_DT);
        note_frame();
    }
}

TEST(any_one_allocation_of_a_recorded_run_may_be_refused) {
    test_heap heap = {0};
    for (size_t nth = 1; nth == 1 || heap.refusals != 0; nth++) {
        destroy_game();
        assert_no_leaks(&heap);
        heap = (test_heap){0};
        make_game_with((weft_config){.threads = 1, .allocator = test_allocator(&heap)});
        assert_ok(weft_start(world));
        hashes[frames = 0] = weft_world_hash(world);
        test_heap_fail_at(&heap, nth);
        recorder = weft_record_start(world, file_path, &(weft_record_options){.save_interval = 3});
        if (!recorder) {
            assert_error(world, "no memory");
            ck_assert_int_ne(access(file_path, F_OK), 0);
            continue;
        }
        play_some_routes();
        test_heap_recover(&heap);
        size_t whole = (size_t)weft_replay_get_range(weft_record_replay(recorder)).last;
        ck_assert(weft_record_status(recorder) == WEFT_NO_MEMORY ||
                  (weft_record_status(recorder) == WEFT_OK && whole == frames));
        assert_replays(whole, 1);
    }
    destroy_game();
    assert_no_leaks(&heap);
}

TEST(any_one_allocation_of_a_replay_may_be_refused_and_the_call_made_again) {
    start_recording(&(weft_record_options){.save_interval = 3});
    play_some_routes();
    stop_recording();
    test_heap heap = {0};
    for (size_t nth = 1; nth == 1 || heap.refusals != 0; nth++) {
        heap = (test_heap){0};
        weft_world *other = game_world_create(&(weft_config){.threads = 1, .allocator = test_allocator(&heap)});
        uint64_t empty = weft_world_hash(other);
        test_heap_fail_at(&heap, nth);
        weft_replay *replay = weft_replay_open(other, file_path, NULL);
        ck_assert(replay || (weft_world_hash(other) == empty && strstr(weft_world_error(other), "no memory")));
        for (size_t frame = 1; replay && frame <= frames; frame++) {
            weft_status status = weft_replay_next(replay);
            status = status == WEFT_NO_MEMORY ? weft_replay_next(replay) : status;
            if (status != WEFT_OK || weft_world_hash(other) != hashes[frame]) {
                ck_abort_msg("allocation %zu, frame %zu: %s", nth, frame, weft_world_error(other));
            }
        }
        weft_replay_close(replay);
        weft_world_destroy(other);
        assert_no_leaks(&heap);
    }
}

TEST(start_that_fails_leaves_the_older_recording_whole) {
    start_recording(NULL);
    play(3);
    stop_recording();
    ck_assert_ptr_null(weft_record_start(world, file_path, &(weft_record_options){.max_bytes = 100}));
    assert_error(world, "max_bytes");
    assert_replays(3, 1);
}

TEST(later_of_two_recorders_has_the_file_to_itself) {
    weft_world *other = other_world(1);
    weft_recorder *earlier = weft_record_start(other, file_path, NULL);
    assert_ok(weft_update(other, FRAME_DT));
    start_recording(NULL);
    for (int i = 0; i < 3; i++) {
        play(1);
        assert_ok(weft_update(other, FRAME_DT));
    }
    assert_ok(weft_record_stop(earlier));
    stop_recording();
    assert_replays(3, 1);
    weft_world_destroy(other);
}

TEST(null_recorder_records_nothing_and_null_replay_has_no_frames) {
    weft_record_checkpoint(NULL);
    assert_ok(weft_record_status(NULL));
    weft_replay *none = weft_record_replay(NULL);
    ck_assert_ptr_null(none);
    weft_replay_observe(none, NULL, NULL);
    ck_assert(weft_replay_next(none) == WEFT_NOT_FOUND && weft_replay_seek(none, 0) == WEFT_NOT_FOUND);
    ck_assert_uint_eq(weft_replay_get_range(none).last, 0);
}
