/* Messages about an unknown name, which suggest the nearest known one. */
#ifndef WEFT_SCENE_CHOICES_H
#define WEFT_SCENE_CHOICES_H

#include "document.h"

/* Starts zeroed, but for `typed`. */
typedef struct choices {
    const char *typed;
    const char *nearest; /* NULL while none is near */
    const char *module;  /* to write before `nearest`, or NULL */
    size_t distance;
    char all[128];
    bool too_many; /* for `all` */
} choices;

/* Adds a known name. It becomes the suggestion if it is the nearest so far and at most a third of it differs. */
INTERNAL void choices_offer(choices *c, const char *module, const char *name);

/* Reports "'typed' is not <what> <owner>", with the nearest choice, or else all of them if they are few. */
INTERNAL bool fail_choice(document *doc, node place, const choices *c, const char *what, const char *owner);

#endif
