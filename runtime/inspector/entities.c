/* Listing and reading entities. */
#include "facts.h"
#include "filter.h"
#include "methods.h"
#include "place.h"
#include "references.h"

enum { DEFAULT_ROWS = 100, MAX_ROWS = 1000 };

static json_t *row_json(const weft_world *world, weft_entity entity) {
    const weft_component **components = list_components_of(world, entity);
    json_t *names = components ? json_array() : NULL;
    for (size_t i = 0; components && components[i]; i++) {
        json_push(&names, label_json(&components[i]->label));
    }
    free(components);
    const weft_prefab *prefab = weft_entity_prefab(world, entity);
    return json_pack(
        "{sososososbsbso}", "entity", entity_json(entity), "name", text_json(weft_entity_name(world, entity)), "prefab",
        label_json(prefab ? &prefab->mark.label : NULL), "parent", entity_json(weft_entity_parent(world, entity)),
        "children", !weft_entity_is_null(weft_entity_first_child(world, entity)), "active",
        weft_entity_active(world, entity), "components", names);
}

/* ---- The list ---- */

/* The part of a long list that is asked for. */
typedef struct row_page {
    const weft_world *world;
    uint64_t offset;
    uint64_t limit;
    uint64_t total;
    json_t *rows;
} row_page;

static void page_add(row_page *page, weft_entity entity) {
    if (page->total >= page->offset && page->total - page->offset < page->limit) {
        json_push(&page->rows, row_json(page->world, entity));
    }
    page->total++;
}

static void list_in_query_order(row_page *page, const entity_filter *filter, bool only_roots) {
    for (weft_scan scan = {.world = page->world}; weft_scan_next(&scan);) {
        uint64_t rows = filter_rows(filter, &scan, only_roots ? scan.rows & ~weft_scan_children(&scan) : scan.rows);
        if (page->total + WEFT_SCAN_ROWS <= page->offset || page->total >= page->offset + page->limit) {
            page->total += weft_count_bits(rows);
            continue;
        }
        FOR_EACH_ROW(row, rows) {
            page_add(page, scan.entities[row]);
        }
    }
}

/* A filter works on scans, so one first marks the indexes of all the children that pass. */
static bool list_children(row_page *page, const entity_filter *filter, weft_entity parent) {
    bool filtered = filter->with.count != 0 || filter->without.count != 0 || filter->query || filter->search;
    vector passes = {0};
    for (weft_scan scan = {.world = page->world}; filtered && weft_scan_next(&scan);) {
        FOR_EACH_ROW(row, filter_rows(filter, &scan, weft_scan_children(&scan))) {
            size_t index = scan.entities[row].index;
            if (index >= passes.size && !vector_extend(&passes, index + 1 - passes.size)) {
                vector_free(&passes);
                return false;
            }
            passes.bytes[index] = true;
        }
    }
    for (weft_entity child = weft_entity_first_child(page->world, parent); !weft_entity_is_null(child);
         child = weft_entity_next_sibling(page->world, child)) {
        if (!filtered || (child.index < passes.size && passes.bytes[child.index])) {
            page_add(page, child);
        }
    }
    vector_free(&passes);
    return true;
}

json_t *answer_entities_list(request *r) {
    entity_filter filter = param_filter(r);
    weft_entity parent = param_entity(r, "parent");
    row_page page = {.world = r->world, .offset = param_count(r, "offset", 0, UINT32_MAX)};
    page.limit = param_count(r, "limit", DEFAULT_ROWS, MAX_ROWS);
    if (r->failed) {
        return NULL;
    }
    page.rows = json_array();
    if (weft_entity_is_null(parent)) {
        list_in_query_order(&page, &filter, param_raw(r, "parent") != NULL);
    } else if (!list_children(&page, &filter, parent)) {
        json_push(&page.rows, NULL);
    }
    return json_pack("{soso}", "total", count_json(page.total), "rows", page.rows);
}

/* ---- One entity ---- */

/* It lasts as long as the request. NULL for a tag, and after a failure. */
static const void *read_component(request *r, const weft_component *component, weft_entity entity) {
    void *value = component->type ? request_keep(r, value_room(component->type)) : NULL;
    return value && weft_component_get(r->world, component, entity, value) ? value : NULL;
}

static json_t *ancestors_json(const weft_world *world, weft_entity entity) {
    json_t *rows = json_array();
    for (size_t count = 0; rows && count < MAX_ROWS; count++) {
        entity = weft_entity_parent(world, entity);
        if (weft_entity_is_null(entity)) {
            break;
        }
        if (json_array_insert_new(rows, 0, row_json(world, entity)) != 0) {
            json_push(&rows, NULL);
        }
    }
    return rows;
}

json_t *answer_entity_get(request *r) {
    weft_entity entity = param_entity(r, "entity");
    const weft_component **components = r->failed ? NULL : request_keep(r, list_components_of(r->world, entity));
    if (!components) {
        return NULL;
    }
    json_t *values = json_array();
    for (size_t i = 0; components[i]; i++) {
        json_t *entry = json_pack("{sosb}", "component", label_json(&components[i]->label), "enabled",
                                  weft_component_enabled(r->world, components[i], entity));
        json_put_value(&entry, components[i]->type, read_component(r, components[i], entity));
        json_push(&values, entry);
    }
    json_t *row = row_json(r->world, entity);
    json_put(&row, "ancestors", ancestors_json(r->world, entity));
    json_put(&row, "values", values);
    return row;
}

json_t *answer_value_get(request *r) {
    value_place at = param_place(r);
    const void *value = place_read(r, &at);
    return value ? json_pack("{soso}", "value", value_json(at.type, value), "type", type_json(at.type)) : NULL;
}

/* ---- Links ---- */

typedef struct link_list {
    const weft_world *world;
    bool outward; /* it lists targets, and not holders */
    uint64_t limit;
    uint64_t total;
    json_t *items;
} link_list;

static void list_link(void *user, const reference *found) {
    link_list *list = user;
    if (list->total++ >= list->limit) {
        return;
    }
    weft_entity other = list->outward ? *found->target : found->holder;
    char *path = path_spell(found->path);
    json_t *link = json_pack("{sssoso}", "path", path, "entity", entity_json(other), "name",
                             text_json(weft_entity_name(list->world, other)));
    free(path);
    if (list->outward) {
        json_put(&link, "alive", json_boolean(weft_entity_alive(list->world, other)));
    }
    json_push(&list->items, link);
}

json_t *answer_entity_links(request *r) {
    weft_entity entity = param_entity(r, "entity");
    uint64_t limit = param_count(r, "limit", DEFAULT_ROWS, MAX_ROWS);
    const weft_component **components = r->failed ? NULL : request_keep(r, list_components_of(r->world, entity));
    if (!components) {
        return NULL;
    }
    link_list to = {r->world, true, MAX_ROWS, 0, json_array()};
    for (size_t i = 0; components[i]; i++) {
        const void *value = read_component(r, components[i], entity);
        if (value) {
            reference start = {.path = &(path_step){NULL, &components[i]->label, 0}};
            references_in_value(&(reference_visitor){.visit = list_link, .user = &to}, start, components[i]->type,
                                value);
        }
    }
    link_list from = {r->world, false, limit, 0, json_array()};
    references_in_world(&(reference_visitor){list_link, &from, entity}, r->world);
    return json_pack("{sososo}", "to", to.items, "from", from.items, "from_total", count_json(from.total));
}
