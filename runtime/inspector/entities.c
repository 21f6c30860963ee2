/* Listing and reading entities. */
#include "children.h"
#include "facts.h"
#include "methods.h"
#include "place.h"
#include "references.h"

enum { DEFAULT_ROWS = 100 };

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

static void list_in_query_order(entity_page *page, const weft_world *world, const entity_filter *filter,
                                bool only_roots) {
    for (weft_scan scan = {.world = world}; weft_scan_next(&scan);) {
        uint64_t children = only_roots ? weft_scan_children(&scan, weft_entity_null(), NULL) : 0;
        uint64_t rows = filter_rows(filter, &scan, scan.rows & ~children);
        if (page->total + WEFT_SCAN_ROWS <= page->offset || page->count == page->limit) {
            page->total += weft_count_bits(rows);
            continue;
        }
        FOR_EACH_ROW(row, rows) {
            page_add(page, scan.entities[row]);
        }
    }
}

json_t *answer_entities_list(request *r) {
    entity_filter filter = param_filter(r);
    weft_entity parent = param_entity(r, "parent");
    entity_page page = {.offset = param_count(r, "offset", 0, UINT32_MAX)};
    page.limit = param_count(r, "limit", DEFAULT_ROWS, MAX_ROWS);
    if (r->failed) {
        return NULL;
    }
    if (weft_entity_is_null(parent)) {
        list_in_query_order(&page, r->world, &filter, param_raw(r, "parent") != NULL);
    } else if (!children_list(&page, r->world, &filter, parent)) {
        return NULL;
    }
    json_t *rows = json_array();
    for (size_t i = 0; i < page.count; i++) {
        json_push(&rows, row_json(r->world, page.entities[i]));
    }
    return json_pack("{soso}", "total", count_json(page.total), "rows", rows);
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
    weft_entity target; /* whose holders it lists; with null it lists targets */
    uint64_t limit;
    uint64_t total;
    json_t *items;
} link_list;

static void list_link(void *user, const reference *found) {
    link_list *list = user;
    bool outward = weft_entity_is_null(list->target);
    if ((!outward && !weft_entity_equal(*found->target, list->target)) || list->total++ >= list->limit) {
        return;
    }
    weft_entity other = outward ? *found->target : found->holder;
    char *path = path_spell(found->path);
    json_t *link = json_pack("{sssoso}", "path", path, "entity", entity_json(other), "name",
                             text_json(weft_entity_name(list->world, other)));
    free(path);
    if (outward) {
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
    link_list to = {r->world, weft_entity_null(), MAX_ROWS, 0, json_array()};
    for (size_t i = 0; components[i]; i++) {
        const void *value = read_component(r, components[i], entity);
        if (value) {
            reference start = {.path = &(path_step){NULL, &components[i]->label, 0}};
            references_in_value(&(reference_visitor){.visit = list_link, .user = &to}, start, components[i]->type,
                                value);
        }
    }
    link_list from = {r->world, entity, limit, 0, json_array()};
    entity_sieve sieve = {0};
    sieve_add(&sieve, entity);
    references_in_world(&(reference_visitor){.visit = list_link, .user = &from, .targets = &sieve}, r->world);
    return json_pack("{sososo}", "to", to.items, "from", from.items, "from_total", count_json(from.total));
}
