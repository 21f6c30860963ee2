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
#include "base/bytes.c"
#include "base/arena.c"
#include "base/report.c"
#include "base/ptr_map.c"
#include "base/sort.c"
#include "base/adapters.c"

#include "types/blocks.c"
#include "types/value.c"
#include "types/stored.c"
#include "types/value_hash.c"
#include "types/resolve.c"
#include "types/list.c"
#include "types/value_vec.c"

#include "threads/task_graph.c"
#include "threads/thread_pool.c"
#include "threads/job_shares.c"
#include "threads/parallel_for.c"
#include "threads/background_thread.c"

#include "storage/entity_allocator.c"
#include "storage/layout.c"
#include "storage/table.c"
#include "storage/component.c"
#include "storage/listeners.c"
#include "storage/store.c"
#include "storage/rows.c"
#include "storage/edit.c"
#include "storage/reorder.c"
#include "storage/write_log.c"
#include "storage/changes.c"
#include "storage/settle.c"
#include "storage/hierarchy.c"
#include "storage/names.c"
#include "storage/prefabs.c"
#include "storage/clone.c"
#include "storage/transfer.c"
#include "storage/verify.c"

#include "query/query_info.c"
#include "query/query_state.c"
#include "query/order.c"
#include "query/cursor.c"
#include "query/tracker.c"

#include "events/event_queue.c"
#include "events/event_bus.c"

#include "state/singleton.c"
#include "state/world_state.c"
#include "state/ownership.c"
#include "state/state_values.c"

#include "index/index.c"
#include "index/entity_map.c"
#include "index/id_table.c"
#include "index/value_index.c"
#include "index/link_fields.c"
#include "index/links.c"
#include "index/cells.c"
#include "index/grid.c"
#include "index/spatial_index.c"
#include "index/search.c"
#include "index/nearest.c"

#include "commands/command_table.c"
#include "commands/command_queue.c"
#include "commands/accessor.c"
#include "commands/reducer.c"
#include "commands/scratch.c"
#include "commands/commit.c"
#include "commands/host_queue.c"
#include "commands/system.c"

#include "schedule/plan.c"
#include "schedule/prefetcher.c"
#include "schedule/bound_body.c"
#include "schedule/body_run.c"
#include "schedule/reductions.c"
#include "schedule/hooks.c"
#include "schedule/load_hooks.c"
#include "schedule/system_instance.c"
#include "schedule/row_driver.c"
#include "schedule/group_run.c"
#include "schedule/sharing_trial.c"
#include "schedule/wave.c"
#include "schedule/scheduler.c"
#include "schedule/scopes.c"
#include "schedule/transitions.c"

#include "world/observers.c"
#include "world/world.c"
#include "world/subscriptions.c"
#include "world/setup.c"
#include "world/entities.c"
#include "world/components.c"
#include "world/indexes.c"
#include "world/resources.c"
#include "world/systems.c"
#include "world/commands.c"
#include "world/frames.c"
#include "world/partition.c"
#include "world/states.c"
#include "world/loop.c"
#include "world/profile.c"
#include "world/trace.c"
#include "world/file.c"

#include "inspect/lookup.c"
#include "inspect/convert.c"
#include "inspect/path.c"
#include "inspect/scan.c"
#include "inspect/print.c"
#include "inspect/floats.c"
#include "inspect/replay.c"

#include "snapshot/staged_copy.c"
#include "snapshot/state_copy.c"
#include "snapshot/templates.c"
#include "snapshot/replace.c"
#include "snapshot/outside.c"
#include "snapshot/snapshot.c"
#include "snapshot/history.c"
#include "snapshot/hash.c"
#include "snapshot/value_diff.c"
#include "snapshot/diff.c"
#include "snapshot/command_log.c"
#include "snapshot/sync.c"

#include "save/flat.c"
#include "save/format.c"
#include "save/value_encoder.c"
#include "save/encode.c"
#include "save/saved.c"
#include "save/archive.c"
#include "save/match.c"
#include "save/converter.c"
#include "save/new_policies.c"
#include "save/restore.c"
#include "save/calls.c"
#include "save/fingerprint.c"

#include "factory/extras.c"
#include "factory/packing.c"
#include "factory/factory.c"

/* These stand low, but come last so that no other part sees <windows.h> and its macros, such as `near`. */
#include "threads/platform.c"
#include "base/file.c"
#include "base/spin_lock.c"
/* clang-format on */
/* NOLINTEND(bugprone-suspicious-include) */

/* A unity build may put any other file next. */
#undef ASSERT
#undef INTERNAL
