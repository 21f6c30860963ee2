/* Hashes, snapshots, diffs and the sync test. */
#ifndef WEFT_STATE_H
#define WEFT_STATE_H

#include "base.h"

#endif
