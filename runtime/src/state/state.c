/* Hashes, snapshots, diffs and the sync test. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "canon.c"
#include "copy.c"
#include "deeds.c"
#include "diff.c"
#include "differ.c"
#include "hash.c"
#include "history.c"
#include "outside.c"
#include "snapshot.c"
#include "sync.c"
#include "transfer.c"
/* NOLINTEND(bugprone-suspicious-include) */
