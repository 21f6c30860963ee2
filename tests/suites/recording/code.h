/* What the bodies read from outside the world, with which a test stands in for a change of code or for a crash. */
#ifndef RECORDING_CODE_H
#define RECORDING_CODE_H

#include <stdint.h>

extern uint64_t faster_from_frame; /* `move` goes twice as far from this frame on, counted from zero */
extern uint64_t killed_in_frame;   /* `count` kills the process in this one */

#endif
