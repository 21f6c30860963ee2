/* A small game that is being recorded, and the hash that it had after each frame. */
#ifndef RECORDING_FIXTURE_H
#define RECORDING_FIXTURE_H

#include "game.h"
#include "support/test.h"
#include "weft/record.h"

/* Two fixed steps fit into a frame. */
#define FIXED_DT 0.25F
#define FRAME_DT 0.5F

enum { MOST_FRAMES = 512 };

extern weft_world *world;
extern weft_recorder *recorder;
extern char file_path[64];
extern weft_entity hero;   /* a wolf with a Sample */
extern weft_entity friend; /* a wolf whose Target is the hero */
extern uint64_t hashes[MOST_FRAMES + 1];
extern size_t frames;

/* The fixture. `make_game_with` takes a config, whose fixed step it fills in. */
void make_game(void);
void make_game_with(weft_config config);
void destroy_game(void);

/* Spawns the hero and the friend, unless they live. */
void populate(void);
void start_recording(const weft_record_options *options);
void stop_recording(void);
/* Notes the hash of a frame that has just been run. */
void note_frame(void);
void play(size_t count);

/* A world that has nothing of the game's, not even its fixed step. */
weft_world *other_world(uint32_t threads);
/* Plays the file in another world, which must go through the first `count` hashes and then be at the end. Returns how
 * many whole states the frames held. */
size_t assert_replays(size_t count, uint32_t threads);

typedef struct file_bytes {
    unsigned char items[1 << 16];
    size_t size;
} file_bytes;

void read_recording(file_bytes *out);
void write_recording(const unsigned char *bytes, size_t size);
long recording_size(void);

#define assert_error(of, words)                                                                                        \
    ck_assert_msg(strstr(weft_world_error(of), words), "the error is \"%s\"", weft_world_error(of))

#endif
