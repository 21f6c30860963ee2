/* What the tests and the bodies share. */
#ifndef STAGE_H
#define STAGE_H

#include "game/params/hands.h"
#include "weft/adapters.h"

/* Something for a system to do with its handles. */
typedef void (*deed)(const game_hands_param *hands);

typedef struct sightings {
    size_t changed, added, kits;
    size_t created, destroyed, spies_added, spies_removed, bosses_inserted, bosses_removed;
    size_t entered, left;
    size_t flashes, misaligned;
    size_t settled;
    size_t bombs;
    int heavy_hits;
} sightings;

extern deed deeds[3];     /* of the systems first, second and third; each is done once */
extern sightings seen;    /* totals */
extern char journal[512]; /* a word for each hook of Spy and Boss that ran */

void perform(size_t turn, const game_hands_param *hands);
void write_journal(const char *hook, int code);

#endif
