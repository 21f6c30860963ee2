/* The whole runtime, as one unit. The parts stack one way, each on those above it here. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: the C library's own switch, for clocks and affinity */
#endif
#define WEFT_ONE_UNIT

/* NOLINTBEGIN(bugprone-suspicious-include) */
/* clang-format off */
#include "base/memory.c"
#include "base/report.c"
#include "base/registry.c"
#include "base/value.c"
#include "base/list.c"
#include "base/pile.c"
#include "base/sort.c"
#include "base/adapters.c"
#include "base/terminals.c"

#include "store/entities.c"
#include "store/table.c"
#include "store/storage.c"
#include "store/search.c"
#include "store/store.c"
#include "store/archetypes.c"
#include "store/changes.c"
#include "store/edit.c"
#include "store/family.c"
#include "store/names.c"
#include "store/lifetime.c"
#include "store/bulk.c"
#include "store/cursor.c"
#include "store/directory.c"
#include "store/verify.c"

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

#include "inspect/inspect.c"
#include "state/state.c"
#include "save/save.c"

/* Threads stand just above the base, but come last so that no other part sees the system's headers. */
#include "threads/threads.c"
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */
