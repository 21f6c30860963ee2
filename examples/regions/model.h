/* What the host needs to know of a model. */
#ifndef MODEL_H
#define MODEL_H

#include "weft/regions.h"

typedef struct model {
    const char *name;
    const weft_schema *schema;
    /* The side of the periodic square that so many agents live in. */
    uint32_t (*side)(uint32_t agents);
    /* The least width of a region. */
    uint32_t narrowest;
    /* Gives this rank's regions their first state. False when there is no memory. */
    bool (*populate)(const weft_regions *regions, uint32_t agents);
    /* A region's term in the checksum that the model's plain C version prints. */
    uint64_t (*checksum)(const weft_region *region);
} model;

extern const model flock_model;
extern const model herd_model;

/* A grid of up to `across` by `across` regions over a model's square. */
static inline weft_regions_config model_grid(const model *m, uint32_t agents, uint32_t across) {
    uint32_t side = m->side(agents);
    across = across < side / m->narrowest ? across : side / m->narrowest;
    return (weft_regions_config){.upper = {side, side}, .counts = {across, across}, .periodic = {true, true}};
}

static inline uint64_t model_checksum(const model *m, weft_regions *regions) {
    uint64_t sum = 0;
    for (size_t i = 0; i < weft_regions_count(regions); i++) {
        sum += m->checksum(weft_regions_at(regions, i));
    }
    weft_regions_sum(regions, &sum, 1);
    return sum;
}

#endif
