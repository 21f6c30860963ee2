/* Hashes, snapshots, diffs and the sync test. */
#include "weft/state.h"
