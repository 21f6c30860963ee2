#include "link_fields.h"

link_field *link_fields_of(memory *mem, const weft_type *type) {
    while (type && type->element) {
        type = type->element;
    }
    link_field *first = NULL;
    for (size_t i = type && type->has_links ? type->field_count : 0; i-- != 0;) {
        const weft_field *field = &type->fields[i];
        link_field link = {field, field->transient ? NULL : link_fields_of(mem, field->type), first, NULL};
        link_field *added = link.inner || field->on_death != WEFT_ON_DEATH_KEEP ? NEW(mem, link_field, 1) : NULL;
        if (added) {
            *added = link;
            first = added;
        }
    }
    return first;
}

static bool visit_handle(const link_field *link, const char *value, link_visitor visit, void *user) {
    weft_entity target;
    memcpy(&target, value, sizeof target);
    return !weft_entity_is_null(target) && visit(user, link, target);
}

/* Nothing is written unless an item goes, so a visitor that takes none may be given a value that it only borrows. */
static void visit_handle_list(const link_field *link, const weft_type *type, char *list, link_visitor visit,
                              void *user) {
    typed_span items = value_items(type, list);
    weft_entity *handles = (weft_entity *)(void *)items.items;
    uint32_t kept = 0;
    for (size_t i = 0; i < items.count; i++) {
        if (!visit_handle(link, (const char *)&handles[i], visit, user) && kept++ != i) {
            handles[kept - 1] = handles[i];
        }
    }
    if (kept != items.count) {
        memset(handles + kept, 0, (items.count - kept) * sizeof *handles);
        memcpy(list + (type->kind == WEFT_KIND_LIST ? offsetof(growable, count) : type->length_offset), &kept,
               sizeof kept);
    }
}

static void visit_part(const link_field *link, const weft_type *type, char *value, link_visitor visit, void *user) {
    if (type->kind == WEFT_KIND_ENTITY) {
        if (visit_handle(link, value, visit, user)) {
            memset(value, 0, sizeof(weft_entity));
        }
    } else if (type->kind == WEFT_KIND_STRUCT) {
        link_fields_visit(link->inner, value, visit, user);
    } else if (kind_is_list(type->kind) && type->element->kind == WEFT_KIND_ENTITY) {
        visit_handle_list(link, type, value, visit, user);
    } else {
        typed_span items = value_items(type, value);
        for (size_t i = 0; i < items.count; i++) {
            visit_part(link, items.type, (char *)items.items + i * items.type->size, visit, user);
        }
    }
}

void link_field_visit(const link_field *link, char *value, link_visitor visit, void *user) {
    visit_part(link, link->field->type, value, visit, user);
}

void link_fields_visit(const link_field *first, char *value, link_visitor visit, void *user) {
    for (const link_field *link = first; link; link = link->next) {
        link_field_visit(link, value + link->field->offset, visit, user);
    }
}
