#include "query_info.h"

static bool add_filter(memory *mem, query_info *info, row_filter filter) {
    if (filter.rule == FILTER_EXCLUDE) {
        info->excluded_mask |= (uint64_t)1 << (filter.id % 64);
    } else {
        info->requires_bits = true;
    }
    return ARRAY_PUSH(mem, &info->filters, filter);
}

/* `off_id` is the bitset of the rows where the flag is off. */
static bool filter_by_flag(memory *mem, query_info *info, weft_flag_filter wanted, uint32_t off_id) {
    row_filter filter = {wanted == WEFT_MATCH_ON ? FILTER_EXCLUDE : FILTER_REQUIRE, off_id, false};
    return wanted == WEFT_MATCH_ALL || add_filter(mem, info, filter);
}

static bool filter_by_changes(memory *mem, store_layout *layout, query_info *info, id_info tracked) {
    row_filter filter = {tracked.kind == ID_ANY_CHANGED ? FILTER_ANY : FILTER_REQUIRE, (uint32_t)layout->ids.count,
                         true};
    info->tracks_changes = true;
    return layout_track_changes(mem, layout, tracked) && add_filter(mem, info, filter);
}

/* The prefabs that extend one may be in modules that its own knows nothing of, so they are found here. */
static bool filter_by_derived(memory *mem, const store_layout *layout, query_info *info, size_t term) {
    const weft_prefab *base = layout->components[info->ids[term]].prefab;
    bool wanted = info->query->terms[term].role != WEFT_ROLE_WITHOUT;
    info->derived_term = wanted ? 1 + term : info->derived_term;
    info->needs_nothing = info->needs_nothing && !wanted;
    bool ok = true;
    for (uint32_t id = 0; ok && id < layout->component_count; id++) {
        if (!layout->components[id].pool && prefab_is_a(layout->components[id].prefab, base)) {
            ok = add_filter(mem, info, (row_filter){wanted ? FILTER_PREFAB : FILTER_NOT_PREFAB, id, false});
        }
    }
    return ok;
}

static bool add_term(memory *mem, store_layout *layout, query_info *info, size_t term, const weft_label *reader) {
    static const id_kind tracked_kinds[] = {
        [WEFT_ROLE_ADDED] = ID_ADDED, [WEFT_ROLE_CHANGED] = ID_CHANGED, [WEFT_ROLE_ANY_CHANGED] = ID_ANY_CHANGED};
    const component_info *c = layout_find(layout, info->query->terms[term].component);
    weft_role role = info->query->terms[term].role;
    info->ids[term] = c->id;
    if ((c->sparse && role_has_values(role)) || (c->component->toggle && role_is_optional(role))) {
        info->row_by_row = true;
    }
    if (role_is_optional(role)) {
        return true;
    }
    if (info->query->derived && c->component->origin == WEFT_ORIGIN_PREFAB) {
        return filter_by_derived(mem, layout, info, term);
    }
    if (role == WEFT_ROLE_WITHOUT) {
        return !c->sparse || add_filter(mem, info, (row_filter){FILTER_EXCLUDE, c->id, false});
    }
    info->needs_nothing = false;
    id_info tracked = {tracked_kinds[role], c->id, reader, info->query->name};
    return (!c->sparse || add_filter(mem, info, (row_filter){FILTER_REQUIRE, c->id, false})) &&
           (!c->component->toggle || filter_by_flag(mem, info, info->query->components, c->disabled_id)) &&
           (tracked.kind < ID_ADDED || filter_by_changes(mem, layout, info, tracked));
}

query_info *query_info_create(memory *mem, store_layout *layout, const weft_query *query, const weft_label *reader,
                              bool for_host) {
    query_info *info = NEW(mem, query_info, 1);
    if (!info) {
        return NULL;
    }
    *info = (query_info){.query = query, .ids = NEW(mem, uint32_t, query->term_count), .for_host = for_host};
    info->top_level = !reader;
    info->row_by_row = query->order_count != 0;
    info->needs_nothing = true;
    bool ok = info->ids && filter_by_flag(mem, info, query->entities, INACTIVE_ID);
    if (ok && layout->ghost_id != 0 && (reader || for_host)) {
        ok = add_filter(mem, info, (row_filter){FILTER_EXCLUDE, layout->ghost_id, false});
    }
    for (size_t term = 0; ok && term < query->term_count; term++) {
        ok = add_term(mem, layout, info, term, reader);
    }
    if (info->needs_nothing) {
        info->excluded_mask |= (uint64_t)1 << HIERARCHY_ID; /* those entities have a parent or a child */
    }
    return ok ? info : NULL;
}
