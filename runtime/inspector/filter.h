/* The params that choose entities: `with`, `without`, `query` and `search`. */
#ifndef WEFT_INSPECTOR_FILTER_H
#define WEFT_INSPECTOR_FILTER_H

#include "request.h"

#define FILTER_PARAMS "with? without? query? search?"

/* Gives `row` the number of each bit that is set in `rows`. */
#define FOR_EACH_ROW(row, rows)                                                                                        \
    for (uint64_t row##_left = (rows), (row) = 0; row##_left != 0 && ((row) = weft_lowest_bit(row##_left), true);      \
         row##_left &= row##_left - 1)

/* Components, or the marks of prefabs and pools. */
typedef struct mark_list {
    const weft_component **items;
    size_t count;
} mark_list;

typedef struct search_text {
    const char *text; /* in lower case and without blanks around it; NULL if there is no search */
    size_t length;
    uint64_t ignored; /* the bits of `tail` that do not count */
    uint64_t tail;    /* its last eight bytes, with those bits set */
} search_text;

/* It lasts as long as its request. */
typedef struct entity_filter {
    mark_list with;
    mark_list without;
    const weft_query *query;
    search_text search;
    mark_list prefabs;  /* whose names hold that text */
    weft_entity handle; /* that the text spells; the generation is zero for a bare index, and the index for neither */
} entity_filter;

INTERNAL entity_filter param_filter(request *r);
/* Those of some rows of a scan that pass. */
INTERNAL uint64_t filter_rows(const entity_filter *filter, const weft_scan *scan, uint64_t rows);

#endif
