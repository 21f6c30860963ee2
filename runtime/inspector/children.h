/* A part of the list of an entity's children, of which there may be a million. */
#ifndef WEFT_INSPECTOR_CHILDREN_H
#define WEFT_INSPECTOR_CHILDREN_H

#include "filter.h"

enum { MAX_ROWS = 1000 };

/* The part of a long list that is asked for. */
typedef struct entity_page {
    uint64_t offset;
    uint64_t limit;
    uint64_t total; /* of the whole list */
    size_t count;
    weft_entity entities[MAX_ROWS];
} entity_page;

/* Counts the list's next entity, and keeps it if it is on the page. */
static inline void page_add(entity_page *page, weft_entity entity) {
    if (page->total++ >= page->offset && page->count < page->limit) {
        page->entities[page->count++] = entity;
    }
}

/* Fills a page with the children that pass a filter, in their order. False if there is no memory. */
INTERNAL bool children_list(entity_page *page, const weft_world *world, const entity_filter *filter,
                            weft_entity parent);

#endif
