/* Scans, whose rows are those of one word of a table's bitsets. */
#include "../query/query_state.h"
#include "../world/world.h"

static const table *scanned_table(const weft_scan *scan) {
    return scan->world->state.store.ordered.items[scan->table];
}

bool weft_scan_next(weft_scan *scan) {
    scan->word += scan->rows != 0;
    for (; scan->table < scan->world->state.store.ordered.count; scan->table++, scan->word = 0) {
        const table *t = scanned_table(scan);
        if (scan->word * WEFT_SCAN_ROWS < t->count) {
            scan->entities = table_entities(t) + scan->word * WEFT_SCAN_ROWS;
            scan->rows = rows_in_word(t, scan->word);
            return true;
        }
    }
    scan->rows = 0;
    return false;
}

static uint64_t scanned_holders(const weft_scan *scan, const component_store *c) {
    const table *t = scanned_table(scan);
    if (!c || !table_has(t, c->info->id)) {
        return 0;
    }
    return c->info->sparse ? table_bits(t, c->info->id)[scan->word] : scan->rows;
}

uint64_t weft_scan_having(const weft_scan *scan, const weft_component *component) {
    return scanned_holders(scan, world_component(scan->world, component));
}

uint64_t weft_scan_matching(const weft_scan *scan, const weft_query *query) {
    const query_state *q = world_require(scan->world, ptr_map_get(&scan->world->state.queries, query),
                                         &(weft_label){query->name, "query", NULL});
    const table *t = scanned_table(scan);
    return q && query_bindings(q, t) ? query_match_word(q, t, scan->word) & scan->rows : 0;
}

/* The next entities' places in a sparse set are anywhere in memory, and can arrive while the caller works on these. */
static void prefetch_sparse_rows(const weft_scan *scan, const component_store *c) {
    const table *t = scanned_table(scan);
    size_t next = scan->word + 1;
    uint64_t left = next * WEFT_SCAN_ROWS < t->count ? table_bits(t, c->info->id)[next] : 0;
    for (; left != 0; left &= left - 1) {
        WEFT_PREFETCH(&c->sparse.rows[scan->entities[WEFT_SCAN_ROWS + weft_lowest_bit(left)].index]);
    }
}

static uint64_t point_at_fields(const weft_scan *scan, const component_store *c, size_t offset, const void **fields) {
    uint64_t rows = scanned_holders(scan, c);
    if (rows == 0 || !c->info->type) {
        return 0;
    }
    size_t part = 0;
    while (part + 1 < c->info->width && c->info->columns[part + 1].offset <= offset) {
        part++;
    }
    const column_info *column = &c->info->columns[part];
    const char *first = (const char *)component_columns(c, scanned_table(scan))[part] + (offset - column->offset);
    if (c->dense) {
        prefetch_sparse_rows(scan, c);
    }
    for (uint64_t left = rows; left != 0; left &= left - 1) {
        size_t i = weft_lowest_bit(left);
        size_t row = c->dense ? c->sparse.rows[scan->entities[i].index] - 1 : scan->word * WEFT_SCAN_ROWS + i;
        fields[i] = first + row * column->size;
    }
    return rows;
}

uint64_t weft_scan_values(const weft_scan *scan, const weft_component *component, size_t offset,
                          const void *fields[WEFT_SCAN_ROWS]) {
    return point_at_fields(scan, world_component(scan->world, component), offset, fields);
}

uint64_t weft_scan_children(const weft_scan *scan, weft_entity parent, weft_entity next[WEFT_SCAN_ROWS]) {
    const void *nodes[WEFT_SCAN_ROWS];
    uint64_t rows = point_at_fields(scan, &scan->world->state.store.components[HIERARCHY_ID], 0, nodes);
    for (uint64_t left = rows; left != 0; left &= left - 1) {
        size_t i = weft_lowest_bit(left);
        const hierarchy_node *node = nodes[i];
        bool is_child =
            weft_entity_is_null(parent) ? !weft_entity_is_null(node->parent) : weft_entity_equal(node->parent, parent);
        rows ^= (uint64_t)!is_child << i;
        if (next) {
            next[i] = node->next;
        }
    }
    return rows;
}

uint64_t weft_scan_names(const weft_scan *scan, const char *names[WEFT_SCAN_ROWS]) {
    const void *stored[WEFT_SCAN_ROWS];
    uint64_t rows = point_at_fields(scan, &scan->world->state.store.components[NAME_ID], 0, stored);
    for (uint64_t left = rows; left != 0; left &= left - 1) {
        size_t i = weft_lowest_bit(left);
        names[i] = ((const entity_name *)stored[i])->text.text;
        WEFT_PREFETCH(names[i]);
    }
    return rows;
}

const char *weft_query_name(const weft_query *query) {
    return query->name;
}
