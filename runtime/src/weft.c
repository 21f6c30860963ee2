/* The whole runtime, as one unit. The parts stack one way, each on those above it here. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for clocks and affinity */
#endif
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS /* NOLINT: MSVC would warn of standard calls such as strerror */
#endif
#define WEFT_ONE_UNIT

#include "weft/compiler.h"

WEFT_NO_FUSING

/* NOLINTBEGIN(bugprone-suspicious-include) */
/* clang-format off */
#include "base/memory.c"
#include "base/report.c"
#include "base/ptr_map.c"
#include "base/sort.c"
#include "base/adapters.c"

#include "types/value.c"
#include "types/value_hash.c"
#include "types/resolve.c"
#include "types/list.c"
#include "types/value_vec.c"

#include "threads/task_graph.c"
#include "threads/thread_pool.c"
#include "threads/parallel_for.c"
#include "threads/background_thread.c"

#include "storage/entities.c"
#include "storage/table.c"
#include "storage/storage.c"
#include "storage/search.c"
#include "storage/store.c"
#include "storage/archetypes.c"
#include "storage/changes.c"
#include "storage/edit.c"
#include "storage/family.c"
#include "storage/names.c"
#include "storage/lifetime.c"
#include "storage/bulk.c"
#include "storage/cursor.c"
#include "storage/directory.c"
#include "storage/verify.c"

#include "frame/cell.c"
#include "frame/channel.c"
#include "frame/queue.c"
#include "frame/realm.c"
#include "frame/tracker.c"
#include "frame/port.c"
#include "frame/scout.c"
#include "frame/binding.c"
#include "frame/actor.c"
#include "frame/hooks.c"
#include "frame/commit.c"
#include "frame/gate.c"
#include "frame/blocks.c"
#include "frame/step.c"
#include "frame/timetable.c"
#include "frame/scheduler.c"

#include "world/world.c"
#include "world/entities.c"
#include "world/resources.c"
#include "world/systems.c"
#include "world/frames.c"
#include "world/loop.c"
#include "world/profile.c"
#include "world/file.c"

#include "inspect/lookup.c"
#include "inspect/convert.c"
#include "inspect/path.c"
#include "inspect/print.c"
#include "inspect/floats.c"
#include "inspect/loaders.c"

#include "snapshot/canon.c"
#include "snapshot/copy.c"
#include "snapshot/deeds.c"
#include "snapshot/diff.c"
#include "snapshot/value_diff.c"
#include "snapshot/hash.c"
#include "snapshot/history.c"
#include "snapshot/outside.c"
#include "snapshot/snapshot.c"
#include "snapshot/sync.c"
#include "snapshot/staged_copy.c"

#include "save/format.c"
#include "save/value_encoder.c"
#include "save/encode.c"
#include "save/saved.c"
#include "save/archive.c"
#include "save/match.c"
#include "save/converter.c"
#include "save/restore.c"
#include "save/calls.c"

/* These stand low, but come last so that no other part sees <windows.h> and its macros, such as `near`. */
#include "threads/platform.c"
#include "base/file.c"
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */

/* A unity build may put the scene library next, which has its own. */
#undef ASSERT
#undef INTERNAL
