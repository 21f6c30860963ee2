/* What the tests and the bodies share. */
#ifndef SHARED_H
#define SHARED_H

#include "game/params/handles.h"
#include "weft/adapters.h"

/* A function that a test has a system call, with that system's handles. */
typedef void (*action)(const game_handles_param *handles);

typedef struct observations {
    size_t changed, added, kits;
    size_t created, destroyed, spies_added, spies_removed, bosses_inserted, bosses_removed;
    size_t entered, left;
    size_t flashes, misaligned;
    size_t settled;
    size_t bombs;
    int heavy_hits;
} observations;

extern action actions[3]; /* for the systems first, second and third; each is called once */
extern observations seen; /* totals */
extern char journal[512]; /* a word for each hook of Spy and Boss that ran */

void call_action(size_t system, const game_handles_param *handles);
void write_journal(const char *hook, int code);

#endif
