#include "match.h"

#include "../types/resolve.h"
#include "weft/inspect.h"

matcher matcher_for(weft_archive *a, const state_layout *layout, const weft_schema *schema) {
    size_t m = 0;
    while (m + 1 < schema->module_count && strcmp(schema->modules[m]->name, a->project) != 0) {
        m++;
    }
    return (matcher){.archive = a, .layout = layout, .schema = schema, .project = schema->modules[m]->name};
}

/* Whether the first name of a path such as "Game.team" is one that a label has. */
static bool path_opens_with(const char *path, const weft_label *label, was_rule was) {
    return resolver_offer(&(name_resolver){.was = was}, (string_view){path, strcspn(path, ".")}, label, label);
}

/* Whether two paths, one in the present names and one in the saved ones, lead from a label to the same field. */
static bool paths_agree(const weft_label *label, const weft_type *type, const char *now, const char *then) {
    if (!path_opens_with(now, label, WAS_IGNORED) || !path_opens_with(then, label, WAS_EQUAL)) {
        return false;
    }
    now = strchr(now, '.');
    then = strchr(then, '.');
    for (size_t f = 0; now && then && f < type->field_count; f++) {
        if (paths_agree(&type->fields[f].label, type->fields[f].type, now + 1, then + 1)) {
            return true;
        }
    }
    return !now && !then;
}

/* A trigger is known by its path. Were a renamed one taken for new, it would fire again on loading. */
static bool parts_agree(const matcher *m, state_key key, const char *part) {
    for (size_t i = 0; (key.kind == KEY_CHANGE || key.kind == KEY_EDGE) && i < m->layout->singletons.count; i++) {
        const weft_resource *resource = resource_of(m->layout->singletons.items[i]);
        if (resource && paths_agree(&resource->label, resource->type, key.part, part)) {
            return true;
        }
    }
    return strcmp(key.part, part) == 0;
}

/* Offers a saved key that is still free, if all but its name agrees with `key`. The name decides among those. */
static void offer_key(const matcher *m, name_resolver *resolver, saved_key *saved, state_key key) {
    if (saved->claimed || saved->kind != key.kind) {
        return;
    }
    const char *module = strcmp(saved->module, m->archive->project) == 0 ? m->project : saved->module;
    if (strcmp(module, key.label->module) == 0 && parts_agree(m, key, saved->part)) {
        resolver_offer(resolver, string_view_of(saved->name), key.label, saved);
    }
}

/* Returns the record or reader whose key was found. Each starts with its key. */
static void *claim_key(const name_resolver *resolver) {
    saved_key *key = (saved_key *)resolver->found;
    if (key) {
        key->claimed = true;
    }
    return key;
}

saved_record *match_record(matcher *m, state_key key) {
    saved_record *all = m->archive->records.items;
    size_t count = m->archive->records.count;
    name_resolver resolver = {.was = WAS_ORDERED};
    for (size_t i = 0; i < count && !resolver_is_done(&resolver); i++) {
        offer_key(m, &resolver, &all[(m->next + i) % count].key, key);
    }
    saved_record *record = claim_key(&resolver);
    if (record) {
        m->next = (size_t)(record - all) + 1;
    }
    return record;
}

saved_reader *match_reader(const matcher *m, const saved_record *record, state_key key) {
    name_resolver resolver = {.was = WAS_ORDERED};
    for (size_t i = 0; i < record->reader_count && !resolver_is_done(&resolver); i++) {
        offer_key(m, &resolver, &record->readers[i].key, key);
    }
    return claim_key(&resolver);
}

const char *match_prefab_name(const matcher *m, const char *name) {
    size_t length = strlen(m->archive->project);
    if (strncmp(name, m->archive->project, length) == 0 && name[length] == '.' &&
        strcmp(m->archive->project, m->project) != 0) {
        name += length + 1;
    }
    return name[0] == 0 || weft_schema_prefab_or_pool(m->schema, name, NULL) ? name : NULL;
}
