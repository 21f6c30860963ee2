/* Reads the components that a file gives to one entity, and the values that it gives to resources. */
#ifndef WEFT_SCENE_COMPONENTS_H
#define WEFT_SCENE_COMPONENTS_H

#include "loader.h"

/* What one entity gets. */
typedef struct component_set {
    weft_component_value *values;
    size_t value_count;
    size_t given_count;             /* the values after these are the defaults of required components */
    const weft_component **removed; /* those that are null in the file */
    size_t removed_count;
    const weft_component **disabled;
    size_t disabled_count;
    bool inactive;
} component_set;

/* What becomes of one resource. */
typedef struct resource_edit {
    const weft_resource *resource;
    const void *value; /* NULL removes it */
    void *before;      /* while building: an owning copy of what it held, or NULL */
} resource_edit;

/* These two reset the loader's `values` and then fill it, so a result lasts until the next call of either. */
INTERNAL bool read_components(loader *l, const entity_desc *d, component_set *set);
INTERNAL bool read_resources(loader *l, resource_edit **changes, size_t *count);

#endif
