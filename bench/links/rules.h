/* The workloads on links, for Weft and its peer alike. The targets are made first, and then the holders. Entities are
 * numbered from 1 in that order.
 *
 *     holders_*   for every entity, add its number times each of its holders' numbers to the checksum
 *     retarget_*  give 1% of the holders another target, and then do the same for the targets only
 *     death_*     destroy 1% of the targets; the checksum is the number of links that are left
 */
#ifndef BENCH_LINKS_RULES_H
#define BENCH_LINKS_RULES_H

#include "../harness.h"

enum { FEW_TARGETS = 10, HOLDERS_PER_TARGET = 10, PERCENT = 100 };

/* These count from 0 among the targets, or among the holders. */

static inline uint32_t first_target(uint32_t holder, uint32_t targets) {
    return targets != 0 ? mix(holder) % targets : 0;
}

static inline uint32_t turned_holder(uint32_t frame, uint32_t i, uint32_t holders) {
    return mix(frame << 20 | i) % holders;
}

static inline uint32_t next_target(uint32_t frame, uint32_t i, uint32_t targets) {
    return mix(~(frame << 20 | i)) % targets;
}

static inline uint32_t doomed_target(uint32_t frame, uint32_t i) {
    return i * PERCENT + frame;
}

#endif
