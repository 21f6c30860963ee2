#include "match.h"

matcher matcher_for(weft_archive *a, const realm *r, const weft_schema *schema) {
    size_t m = 0;
    while (m + 1 < schema->module_count && strcmp(schema->modules[m]->name, a->project) != 0) {
        m++;
    }
    return (matcher){.archive = a, .realm = r, .project = schema->modules[m]->name};
}

/* `path` is a name, or names with dots between them. */
static bool path_opens_with(const char *path, const char *name) {
    size_t length = strlen(name);
    return strncmp(path, name, length) == 0 && (path[length] == 0 || path[length] == '.');
}

static bool path_opens_with_label(const char *path, const weft_label *label) {
    size_t rank = 0;
    while (label_name_at(label, rank) && !path_opens_with(path, label_name_at(label, rank))) {
        rank++;
    }
    return label_name_at(label, rank) != NULL;
}

/* Whether two paths, one in the present names and one in the saved ones, lead from a label to the same field. */
static bool paths_agree(const weft_label *label, const weft_type *type, const char *now, const char *then) {
    if (!path_opens_with(now, label->name) || !path_opens_with_label(then, label)) {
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
    for (size_t i = 0; (key.kind == KEY_CHANGE || key.kind == KEY_EDGE) && i < m->realm->resources.count; i++) {
        const weft_resource *resource = m->realm->resources.items[i].resource;
        if (paths_agree(&resource->label, resource->type, key.part, part)) {
            return true;
        }
    }
    return strcmp(key.part, part) == 0;
}

static bool claim_key(const matcher *m, saved_key *saved, state_key key, size_t rank) {
    if (saved->claimed || saved->kind != key.kind || strcmp(label_name_at(key.label, rank), saved->name) != 0) {
        return false;
    }
    const char *module = strcmp(saved->module, m->archive->project) == 0 ? m->project : saved->module;
    saved->claimed = strcmp(module, key.label->module) == 0 && parts_agree(m, key, saved->part);
    return saved->claimed;
}

saved_record *match_record(matcher *m, state_key key) {
    size_t count = m->archive->records.count;
    for (size_t rank = 0; label_name_at(key.label, rank); rank++) {
        for (size_t i = 0; i < count; i++) {
            size_t at = (m->next + i) % count;
            if (claim_key(m, &m->archive->records.items[at].key, key, rank)) {
                m->next = at + 1;
                return &m->archive->records.items[at];
            }
        }
    }
    return NULL;
}

saved_reader *match_reader(const matcher *m, const saved_record *record, state_key key) {
    for (size_t rank = 0; label_name_at(key.label, rank); rank++) {
        for (size_t i = 0; i < record->reader_count; i++) {
            if (claim_key(m, &record->readers[i].key, key, rank)) {
                return &record->readers[i];
            }
        }
    }
    return NULL;
}
