#include "scout.h"

#include "../threads/platform.h"

enum { TRIAL_ROWS = 1024, LAP_ROWS = 128 * TRIAL_ROWS, SLOTS_AHEAD = 32, SCOUT_MOST_COLUMNS = 4 };

static void find_leads(scout *sc, lead at, const weft_type *type) {
    if (type->kind == WEFT_KIND_ENTITY && sc->lead_count < SCOUT_MOST_LEADS) {
        sc->leads[sc->lead_count++] = at;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        find_leads(sc, (lead){at.id, at.part, at.offset + type->fields[i].offset}, type->fields[i].type);
    }
    for (size_t i = 0; type->kind == WEFT_KIND_ARRAY && i < min_size(type->count, SCOUT_MOST_LEADS); i++) {
        find_leads(sc, (lead){at.id, at.part, at.offset + i * type->element->size}, type->element);
    }
}

void scout_open(scout *sc, const weft_query_state *each) {
    for (size_t i = 0; i < each->storages.count; i++) {
        const storage *s = each->storages.items[i];
        for (uint32_t part = 0; each->query->terms[i].role < WEFT_ROLE_WITH && !s->is_sparse && part < s->width;
             part++) {
            find_leads(sc, (lead){storage_id(s), part, 0}, s->layout.shapes[part].type);
        }
    }
}

static inline weft_entity handle_at(const char *handle) {
    weft_entity entity;
    memcpy(&entity, handle, sizeof entity);
    return entity;
}

/* Fetches one column's values for the rows' handles, and the slots for those some rows further on. */
WEFT_INLINE void follow_handles(const char *handle, size_t stride, const scouted_rows *rows, const port *p, size_t part,
                                bool sparse) {
    const storage *s = p->target;
    size_t size = s->layout.shapes[part].size;
    weft_entity_index directory = *p->shared.directory;
    size_t with_ahead = rows->reach - min_size(rows->reach, SLOTS_AHEAD);
    for (size_t i = 0; i < rows->count; i++, handle += stride) {
        size_t ahead = i < with_ahead ? handle_at(handle + SLOTS_AHEAD * stride).index : 0;
        WEFT_PREFETCH(directory.slots + (ahead < directory.count ? ahead : 0));
        if (sparse && ahead < s->sparse.extent) {
            WEFT_PREFETCH(s->sparse.rows + ahead);
        }
        size_t row = 0;
        void *const *columns = sparse ? weft_accessor_find_sparse(&p->shared, handle_at(handle), &row)
                                      : weft_accessor_find(&p->shared, handle_at(handle), &row);
        if (columns) {
            WEFT_PREFETCH((const char *)columns[part] + row * size);
        }
    }
}

static void follow_lead(lead at, const scouted_rows *rows, const port *p) {
    const table *t = rows->table;
    const storage *s = p->target;
    size_t column = t->place[at.id] + at.part;
    const char *handle = (const char *)table_cell(t, column, rows->first) + at.offset;
    for (size_t part = 0; part < s->width && s->width <= SCOUT_MOST_COLUMNS; part++) {
        if (s->is_sparse) {
            follow_handles(handle, t->shapes[column].size, rows, p, part, true);
        } else {
            follow_handles(handle, t->shapes[column].size, rows, p, part, false);
        }
    }
}

static bool scout_goes(const scout *sc) {
    if (sc->lap.rows < 2 * (size_t)TRIAL_ROWS) {
        return sc->lap.rows >= TRIAL_ROWS;
    }
    return sc->lap.trial_ns[1] * sc->lap.trial_rows[0] < sc->lap.trial_ns[0] * sc->lap.trial_rows[1];
}

uint64_t scout_before(const scout *sc, const scouted_rows *rows) {
    uint64_t started = sc->lap.rows < 2 * (size_t)TRIAL_ROWS ? clock_ns() : 0;
    for (size_t i = 0; i < sc->lead_count && scout_goes(sc); i++) {
        for (size_t k = 0; k < rows->port_count && rows->table->place[sc->leads[i].id] != 0; k++) {
            if (port_looks_up_values(rows->ports[k]->kind, rows->ports[k]->target)) {
                follow_lead(sc->leads[i], rows, rows->ports[k]);
            }
        }
    }
    return started;
}

void scout_after(scout *sc, size_t rows, uint64_t started) {
    size_t stretch = sc->lap.rows / TRIAL_ROWS;
    if (stretch < 2) {
        sc->lap.trial_ns[stretch] += clock_ns() - started;
        sc->lap.trial_rows[stretch] += rows;
    }
    sc->lap.rows += rows;
    if (sc->lap.rows >= LAP_ROWS) {
        sc->lap = (scout_lap){0};
    }
}
