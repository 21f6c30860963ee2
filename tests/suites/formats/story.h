/* The game whose files are kept in release_1_1/. It makes each call that a recording can describe, and ends with each
 * kind of state that a save can hold. */
#ifndef FORMATS_STORY_H
#define FORMATS_STORY_H

#include "fort.h"

#define RELEASE_1_1 "tests/suites/formats/release_1_1"
#define FRAME_DT 0.5F

enum { STORY_FRAMES = 9, STORY_VERSION = 7 };

/* Plays it in a new world, and writes into a folder:
 *
 *     run.rec        all of its frames
 *     exported.json  the world after camp.json has been loaded
 *     world.save     the world after the last frame and leave_things_pending
 *     atlas.save     the sub-app
 */
void write_story(const char *folder);

/* Makes changes and lifecycle events that no system has seen yet. */
void leave_things_pending(weft_world *played);

typedef struct story_path {
    char text[512];
} story_path;

story_path story_file(const char *folder, const char *name);

#endif
