/* What any body may ask about any entity, through `ctx->entities`. */
#include "family.h"
#include "names.h"

static const store *store_behind(weft_entities entities) {
    return (const store *)(const void *)entities.index;
}

bool weft_alive(weft_entities entities, weft_entity entity) {
    return entities_find(entities.index, entity) != NULL;
}

bool weft_active(weft_entities entities, weft_entity entity) {
    const store *st = store_behind(entities);
    return store_slot(st, entity) && !store_has(st, st->inactive, entity);
}

size_t weft_count(weft_entities entities) {
    return store_behind(entities)->entities.alive;
}

const char *weft_name(weft_entities entities, weft_entity entity) {
    return names_get(store_behind(entities), entity);
}

weft_entity weft_find(weft_entities entities, const char *name) {
    return names_find(store_behind(entities), name);
}

weft_entity weft_parent(weft_entities entities, weft_entity entity) {
    return family_of(store_behind(entities), entity).parent;
}

weft_entity weft_first_child(weft_entities entities, weft_entity entity) {
    return family_of(store_behind(entities), entity).first_child;
}

weft_entity weft_next_sibling(weft_entities entities, weft_entity entity) {
    return family_of(store_behind(entities), entity).next;
}

weft_entity weft_next_descendant(weft_entities entities, weft_entity root, weft_entity entity) {
    return family_next_descendant(store_behind(entities), root, entity);
}
