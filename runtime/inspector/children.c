/* Siblings are a linked list, and a walk along a long one waits for memory at every step. So a long list is read by a
 * scan, and cut into stretches that are all measured side by side. The walk then jumps over those before the page. */
#include "children.h"

enum { FEW_CHILDREN = 4096, STRETCH_SPACING = 256 };

#define NO_CHILD UINT32_MAX

typedef struct scanned_child {
    weft_entity entity;
    uint32_t next; /* its next sibling: first that entity's index, and once linked its place in the list */
    bool passes;   /* the filter */
} scanned_child;

/* In the order of the scan. */
typedef struct child_list {
    scanned_child *items;
    size_t count;
    uint32_t first;
    uint32_t greatest_index;
    uint64_t passing;
} child_list;

/* The siblings from one whose place is a multiple of STRETCH_SPACING up to the next such. */
typedef struct sibling_stretch {
    uint32_t end; /* the place after it, or NO_CHILD */
    uint32_t passing;
} sibling_stretch;

static void scan_for_children(child_list *list, const weft_world *world, const entity_filter *filter,
                              weft_entity parent) {
    for (weft_scan scan = {.world = world}; weft_scan_next(&scan);) {
        weft_entity next[WEFT_SCAN_ROWS];
        uint64_t rows = weft_scan_children(&scan, parent, next);
        uint64_t passing = filter_rows(filter, &scan, rows);
        list->passing += weft_count_bits(passing);
        FOR_EACH_ROW(row, rows) {
            weft_entity child = scan.entities[row];
            list->items[list->count++] = (scanned_child){child, next[row].index, (passing >> row & 1) != 0};
            list->greatest_index = child.index > list->greatest_index ? child.index : list->greatest_index;
        }
    }
}

/* Turns the indexes of entities into places. No entity has the index zero. */
static bool link_children(child_list *list, weft_entity first) {
    uint32_t *places = calloc((size_t)list->greatest_index + 1, sizeof *places);
    if (!places) {
        return false;
    }
    places[0] = NO_CHILD;
    for (size_t i = 0; i < list->count; i++) {
        places[list->items[i].entity.index] = (uint32_t)i;
    }
    for (size_t i = 0; i < list->count; i++) {
        list->items[i].next = places[list->items[i].next];
    }
    list->first = places[first.index];
    free(places);
    return true;
}

/* Each round takes one step in every stretch that has not ended. To be freed with free; or NULL. */
static sibling_stretch *measure_stretches(const child_list *list) {
    size_t count = (list->count + STRETCH_SPACING - 1) / STRETCH_SPACING;
    sibling_stretch *stretches = calloc(count + 1, sizeof *stretches);
    sibling_stretch **growing = stretches ? calloc(count + 1, sizeof *growing) : NULL;
    if (!growing) {
        free(stretches);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        stretches[i].end = (uint32_t)(i * STRETCH_SPACING);
        growing[i] = &stretches[i];
    }
    while (count != 0) {
        for (size_t i = 0; i < count; i++) {
            const scanned_child *child = &list->items[growing[i]->end];
            *growing[i] = (sibling_stretch){child->next, growing[i]->passing + child->passes};
        }
        size_t kept = 0;
        for (size_t i = 0; i < count; i++) {
            growing[kept] = growing[i];
            kept += growing[i]->end != NO_CHILD && growing[i]->end % STRETCH_SPACING != 0;
        }
        count = kept;
    }
    free(growing);
    return stretches;
}

static void walk_to_page(entity_page *page, const child_list *list, const sibling_stretch *stretches) {
    for (uint32_t at = list->first; at != NO_CHILD && page->count < page->limit;) {
        const sibling_stretch *ahead = at % STRETCH_SPACING == 0 ? &stretches[at / STRETCH_SPACING] : NULL;
        if (ahead && (ahead->passing == 0 || page->total + ahead->passing <= page->offset)) {
            page->total += ahead->passing;
            at = ahead->end;
            continue;
        }
        if (list->items[at].passes) {
            page_add(page, list->items[at].entity);
        }
        at = list->items[at].next;
    }
    page->total = list->passing;
}

static bool has_few_children(const weft_world *world, weft_entity parent) {
    weft_entity child = weft_entity_first_child(world, parent);
    for (size_t i = 0; i < FEW_CHILDREN && !weft_entity_is_null(child); i++) {
        child = weft_entity_next_sibling(world, child);
    }
    return weft_entity_is_null(child);
}

bool children_list(entity_page *page, const weft_world *world, const entity_filter *filter, weft_entity parent) {
    weft_entity child = weft_entity_first_child(world, parent);
    bool filtered = filter->with.count != 0 || filter->without.count != 0 || filter->query || filter->search.text;
    if (!filtered && has_few_children(world, parent)) {
        for (; !weft_entity_is_null(child); child = weft_entity_next_sibling(world, child)) {
            page_add(page, child);
        }
        return true;
    }
    child_list list = {.items = calloc(weft_entity_count(world), sizeof *list.items)};
    if (list.items) {
        scan_for_children(&list, world, filter, parent);
    }
    sibling_stretch *stretches = list.items && link_children(&list, child) ? measure_stretches(&list) : NULL;
    bool ok = stretches != NULL;
    if (ok) {
        walk_to_page(page, &list, stretches);
    }
    free(stretches);
    free(list.items);
    return ok;
}
