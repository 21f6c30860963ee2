/* What the systems of this suite did, as words in order, and the world that a test runs them in. */
#ifndef FRAME_JOURNAL_H
#define FRAME_JOURNAL_H

#include "weft.h"

/* Appends a word. Any thread may. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The words so far, which it then forgets. */
const char *journal_take(void);

/* What `meddle` and `meddle_alone` call. */
extern void (*journal_meddling)(weft_world *world);
extern weft_world *journal_world;

#endif
