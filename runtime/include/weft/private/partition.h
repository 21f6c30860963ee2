/* The contract between the generator, the runtime and the regions library, for a schema that has `regions`. Programs
 * use nothing here: it may change with any release. weft/regions.h is what they want. */
#ifndef WEFT_PRIVATE_PARTITION_H
#define WEFT_PRIVATE_PARTITION_H

#include "../world.h"
#include "bytes.h"

WEFT_BEGIN_C

/* ---- What the generator has worked out ---- */

typedef enum weft_operator { WEFT_OPERATOR_SUM, WEFT_OPERATOR_MIN, WEFT_OPERATOR_MAX } weft_operator;

/* A field whose contributions come from several regions: of a component, or else of a shared resource. */
typedef struct weft_merge {
    const weft_component *component;
    const weft_resource *resource;
    const size_t *path; /* the number of a field in each struct on the way, through any arrays and lists */
    size_t path_length;
    weft_operator op;
    bool observed; /* the schedule reads the old value, so a copy of the field cannot start from the identity */
} weft_merge;

/* One fixed schedule that has systems. */
typedef struct weft_stage {
    const struct weft_schedule *schedule;
    bool has_ghosts;    /* it searches an index */
    bool moves;         /* it may leave an entity outside its region */
    bool writes_shared; /* other than by reductions */
    const weft_merge *merges;
    size_t merge_count;
} weft_stage;

typedef struct weft_partition {
    const weft_component *component; /* that holds an entity's place */
    const weft_index_field *fields;
    size_t field_count;
    double reach; /* the default */
    const weft_resource *const *shared;
    size_t shared_count;
    const weft_stage *stages; /* in running order */
    size_t stage_count;
    uint64_t digest; /* of the schema's files */
} weft_partition;

/* ---- A fixed step in parts ---- */

/* These three make one weft_step, with the second called for each stage in turn. The host may change the world between
 * them. Searches may pass the world's bounds by `reach`, and a mistake in any body gives WEFT_MISTAKE. */
weft_status weft_step_begin(weft_world *world);
weft_status weft_step_stage(weft_world *world, const weft_stage *stage, double reach);
weft_status weft_step_end(weft_world *world);

/* From now on, a search of a spatial index that passes these bounds is a mistake. They may be infinite. */
void weft_world_confine(weft_world *world, const double *lower, const double *upper);

/* ---- Values in place ---- */

/* One field of a component in some neighbouring rows. */
typedef struct weft_field_run {
    const weft_entity *entities;
    const char *first;
    size_t stride;
    size_t count;
    size_t table; /* this and the next say where the walk is */
    size_t row;
} weft_field_run;

/* Walks all who have a component, in the order of queries. `run` starts zeroed. False at the end. */
bool weft_field_run_next(const weft_world *world, const weft_component *component, size_t offset, weft_field_run *run);

/* Lets `edit` change the numbers in a component as a reduction would, without hooks. False if the entity lacks it. */
bool weft_component_edit(weft_world *world, const weft_component *component, weft_entity entity,
                         void (*edit)(void *value, void *user), void *user);

/* Folds a value into `hash`, as the hash of a world does. */
uint64_t weft_value_hash(uint64_t hash, const weft_type *type, const void *value);

/* ---- Entities in transit ---- */

/* What weft_entities_pack writes is a multiple of this long, and must start at such an address. */
enum { WEFT_PACKING = 16 };

/* Appends entities to `out`, in a form that only the same build can read. Each comes with its name, its flags, its
 * pending changes and its descendants, unless it is to be a ghost. Entity fields become null. */
weft_status weft_entities_pack(weft_world *world, weft_entity_span entities, bool as_ghosts, weft_bytes *out);

/* Spawns what was packed, and spoils the bytes. The handles of ghosts are appended to `ghosts`, which is NULL for other
 * entities. No hook runs. After a failure, some of the entities may be there. */
weft_status weft_entities_unpack(weft_world *world, char *bytes, size_t size, weft_bytes *ghosts);

/* Destroys those of the entities that are alive, ghosts or not, with their descendants. No hook runs. */
weft_status weft_entities_withdraw(weft_world *world, weft_entity_span entities);

WEFT_END_C

#endif
