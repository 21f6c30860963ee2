/* Setting a store up from a schema, and taking it down. */
#include "store.h"

#include <stdlib.h>

static const weft_field family_fields[] = {
    RUNTIME_FIELD(family, parent, weft_entity_type),     RUNTIME_FIELD(family, first_child, weft_entity_type),
    RUNTIME_FIELD(family, last_child, weft_entity_type), RUNTIME_FIELD(family, previous, weft_entity_type),
    RUNTIME_FIELD(family, next, weft_entity_type),
};

static const weft_field name_fields[] = {
    RUNTIME_FIELD(entity_name, text, weft_string_type),
    RUNTIME_FIELD(entity_name, last_number, weft_u32_type),
};

static const weft_type family_type = {RUNTIME_STRUCT("Family", family, family_fields)};
static const weft_type name_type = {RUNTIME_STRUCT("Name", entity_name, name_fields), .owns = true};

static const weft_component runtime_components[RUNTIME_IDS] = {
    {.label = RUNTIME_LABEL("Inactive"), .origin = WEFT_ORIGIN_RUNTIME, .sparse = true},
    {.label = RUNTIME_LABEL("Family"), .origin = WEFT_ORIGIN_RUNTIME, .sparse = true, .type = &family_type},
    {.label = RUNTIME_LABEL("Name"), .origin = WEFT_ORIGIN_RUNTIME, .sparse = true, .type = &name_type},
};

static int compare_storages(const void *a, const void *b) {
    const weft_component *left = ((const storage *)a)->component;
    const weft_component *right = ((const storage *)b)->component;
    int order = strcmp(left->label.name, right->label.name);
    order = order != 0 ? order : strcmp(left->label.module, right->label.module);
    return order != 0 ? order : (int)left->origin - (int)right->origin;
}

static bool list_storages(store *st, const weft_schema *schema) {
    size_t count = RUNTIME_IDS;
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        count += module->component_count + module->prefab_count + module->pool_count;
    }
    storage *next = st->storages = NEW(st->mem, storage, count);
    if (!next) {
        return false;
    }
    st->storage_count = count;
    for (size_t i = 0; i < RUNTIME_IDS; i++) {
        (next++)->component = &runtime_components[i];
    }
    for (size_t m = 0; m < schema->module_count; m++) {
        const weft_module *module = schema->modules[m];
        for (size_t i = 0; i < module->component_count; i++) {
            (next++)->component = module->components[i];
        }
        for (size_t i = 0; i < module->prefab_count; i++) {
            (next++)->component = &module->prefabs[i]->mark;
        }
        for (size_t i = 0; i < module->pool_count; i++) {
            (next++)->component = &module->pools[i]->mark;
        }
    }
    qsort(st->storages + RUNTIME_IDS, count - RUNTIME_IDS, sizeof(storage), compare_storages);
    return true;
}

static bool number_storages(store *st) {
    for (size_t id = 0; id < st->storage_count; id++) {
        storage *s = &st->storages[id];
        s->layout.id = (uint32_t)id;
        s->type = s->component->type;
        s->is_sparse = s->component->sparse || s->component->origin != WEFT_ORIGIN_SCHEMA;
        if (!ptr_map_put(st->mem, &st->known, s->component, s) ||
            !ARRAY_PUSH(st->mem, &st->ids, ((id_meaning){.kind = ID_COMPONENT, .about = s}))) {
            return false;
        }
    }
    for (size_t id = 0; id < st->storage_count; id++) {
        storage *s = &st->storages[id];
        s->off_plane = (uint32_t)st->ids.count;
        if (s->component->toggle && !ARRAY_PUSH(st->mem, &st->ids, ((id_meaning){.kind = ID_DISABLED, .about = s}))) {
            return false;
        }
        for (size_t i = 0; i < s->component->required_count; i++) {
            if (!ARRAY_PUSH(st->mem, &s->required, store_storage(st, s->component->required[i]))) {
                return false;
            }
        }
    }
    st->inactive = &st->storages[INACTIVE_ID];
    st->family = &st->storages[FAMILY_ID];
    st->name = &st->storages[NAME_ID];
    return true;
}

static bool add_blueprint(store *st, const weft_component *mark) {
    const weft_pool *pool = mark->origin == WEFT_ORIGIN_POOL ? (const weft_pool *)mark : NULL;
    const weft_prefab *prefab = pool ? pool->prefab : (const weft_prefab *)mark;
    blueprint *b = &st->blueprints.items[st->blueprints.count++];
    *b = (blueprint){.prefab = prefab, .pool = pool, .mark = store_storage(st, &prefab->mark)};
    b->pool_mark = pool ? store_storage(st, mark) : NULL;
    for (size_t i = 0; i < prefab->member_count; i++) {
        if (!ARRAY_PUSH(st->mem, &b->members, store_storage(st, prefab->members[i].component))) {
            return false;
        }
    }
    return ptr_map_put(st->mem, &st->recipes, mark, b);
}

static bool is_mark(const storage *s) {
    return s->component->origin == WEFT_ORIGIN_PREFAB || s->component->origin == WEFT_ORIGIN_POOL;
}

static bool add_blueprints(store *st) {
    size_t count = 0;
    for (size_t id = 0; id < st->storage_count; id++) {
        count += is_mark(&st->storages[id]) ? 1 : 0;
    }
    bool ok = ARRAY_RESERVE(st->mem, &st->blueprints, count);
    for (size_t id = 0; ok && id < st->storage_count; id++) {
        ok = !is_mark(&st->storages[id]) || add_blueprint(st, st->storages[id].component);
    }
    return ok;
}

bool store_init(store *st, memory *mem, reporter *report, const weft_schema *schema) {
    st->mem = st->blocks.mem = mem;
    st->report = report;
    return entities_init(mem, &st->entities) && list_storages(st, schema) && number_storages(st) &&
           add_blueprints(st) && ARRAY_RESERVE(mem, &st->staged, st->storage_count) &&
           ARRAY_RESERVE(mem, &st->listed, st->storage_count) &&
           ARRAY_RESERVE(mem, &st->signature, 2 * st->storage_count) &&
           ARRAY_RESERVE(mem, &st->layouts, st->storage_count);
}

static bool add_watch(store *st, weft_query_state *search, storage *s, weft_role role, const weft_label *reader) {
    id_kind kind = role == WEFT_ROLE_ADDED ? ID_ADDED : role == WEFT_ROLE_CHANGED ? ID_CHANGED : ID_ANY_CHANGED;
    watch watching = {(uint32_t)st->ids.count, kind == ID_ADDED};
    s->shadowed = s->shadowed || (kind != ID_ADDED && s->type);
    id_meaning meaning = {.kind = kind, .about = s, .reader = reader, .query = search->query->name};
    sieve_test test = {kind == ID_ANY_CHANGED ? SIEVE_ANY : SIEVE_NEED, watching.plane, true};
    return ARRAY_PUSH(st->mem, &st->ids, meaning) && ARRAY_PUSH(st->mem, &s->watches, watching) &&
           search_add_test(st->mem, search, test);
}

static bool test_flag(store *st, weft_query_state *search, weft_flag_filter sight, uint32_t off_plane) {
    sieve_test test = {sight == WEFT_MATCH_ON ? SIEVE_AVOID : SIEVE_NEED, off_plane, false};
    return sight == WEFT_MATCH_ALL || search_add_test(st->mem, search, test);
}

static bool add_term(store *st, weft_query_state *search, const weft_term *term, const weft_label *reader) {
    storage *s = store_storage(st, term->component);
    if (!ARRAY_PUSH(st->mem, &search->storages, s)) {
        return false;
    }
    if (role_is_optional(term->role)) {
        search->row_by_row = search->row_by_row || s->is_sparse || s->component->toggle;
        return true;
    }
    bool without = term->role == WEFT_ROLE_WITHOUT;
    search->row_by_row = search->row_by_row || (s->is_sparse && term->role <= WEFT_ROLE_WRITE);
    sieve_test presence = {without ? SIEVE_AVOID : SIEVE_NEED, storage_id(s), false};
    return (!s->is_sparse || search_add_test(st->mem, search, presence)) &&
           (without || !s->component->toggle || test_flag(st, search, search->query->components, s->off_plane)) &&
           (term->role < WEFT_ROLE_ADDED || add_watch(st, search, s, term->role, reader));
}

weft_query_state *store_add_search(store *st, const weft_query *query, const weft_label *reader) {
    weft_query_state *search = ARRAY_RESERVE(st->mem, &st->searches, 1) ? NEW(st->mem, weft_query_state, 1) : NULL;
    if (!search) {
        return NULL;
    }
    st->searches.items[st->searches.count++] = search;
    search->query = query;
    search->store = st;
    search->stride = 1 + query->term_count;
    bool ok = test_flag(st, search, query->entities, storage_id(st->inactive));
    for (size_t i = 0; ok && i < query->term_count; i++) {
        ok = add_term(st, search, &query->terms[i], reader);
    }
    return ok ? search : NULL;
}

bool store_open(store *st) {
    for (size_t id = 0; id < st->storage_count; id++) {
        storage *s = &st->storages[id];
        if (!storage_open(&st->blocks, s) || (storage_keeps_by_table(s) && !ARRAY_PUSH(st->mem, &s->by_table, NULL))) {
            return false;
        }
    }
    for (size_t i = 0; i < st->searches.count; i++) {
        weft_query_state *search = st->searches.items[i];
        for (size_t t = 0; t < search->storages.count; t++) {
            bool watched = role_writes(search->query->terms[t].role) && search->storages.items[t]->shadowed;
            search->writes_watched = search->writes_watched || watched;
        }
    }
    for (size_t i = 0; i < st->blueprints.count; i++) {
        blueprint *b = &st->blueprints.items[i];
        b->plain = (st->notices >> NOTICE_CREATED & 1) == 0;
        for (size_t m = 0; m < b->members.count; m++) {
            const storage *s = b->members.items[m];
            b->plain = b->plain && s->notices == 0 && s->watches.count == 0 && !s->dense && !(s->type && s->type->owns);
        }
    }
    return ARRAY_PUSH(st->mem, &st->tables, NULL) && store_table(st, NULL, 0);
}

void store_free(store *st) {
    memory *mem = st->mem;
    if (!mem) {
        return;
    }
    for (size_t i = 0; i < st->ordered.count; i++) {
        table_destroy(&st->blocks, st->ordered.items[i]);
    }
    for (size_t id = 0; id < st->storage_count; id++) {
        storage_close(&st->blocks, &st->storages[id]);
    }
    for (size_t i = 0; i < st->searches.count; i++) {
        search_free(mem, st->searches.items[i]);
    }
    for (size_t i = 0; i < st->blueprints.count; i++) {
        ARRAY_FREE(mem, &st->blueprints.items[i].members);
    }
    for (size_t id = 0; id < st->ids.count; id++) {
        ARRAY_FREE(mem, &st->ids.items[id].holders);
    }
    depot_clear(&st->blocks);
    entities_free(mem, &st->entities);
    FREE(mem, storage, st->storages, st->storage_count);
    FREE(mem, name_entry, st->names, st->name_capacity);
    ptr_map_free(mem, &st->known);
    ptr_map_free(mem, &st->recipes);
    ARRAY_FREE(mem, &st->tables);
    ARRAY_FREE(mem, &st->ordered);
    ARRAY_FREE(mem, &st->ids);
    ARRAY_FREE(mem, &st->blueprints);
    ARRAY_FREE(mem, &st->searches);
    ARRAY_FREE(mem, &st->staged);
    ARRAY_FREE(mem, &st->listed);
    ARRAY_FREE(mem, &st->signature);
    ARRAY_FREE(mem, &st->layouts);
}
