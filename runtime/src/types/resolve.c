#include "resolve.h"

/* How far a candidate's module is from the one who asks. */
enum { DISTANCE_NAMED, DISTANCE_PROJECT, DISTANCE_IMPORT, DISTANCE_BUILT_IN, DISTANCE_COUNT };

/* Takes `module` and a dot off the front of `name`, if they are there. */
static bool strip_module(const name_resolver *resolver, string_view *name, const char *module) {
    size_t i = 0;
    for (; i < name->length && module[i] != 0; i++) {
        bool dotted = resolver->as_imported && module[i] == '_' && name->text[i] == '.';
        if (module[i] != name->text[i] && !dotted) {
            return false;
        }
    }
    if (i == name->length || name->text[i] != '.') {
        return false;
    }
    *name = (string_view){name->text + i + 1, name->length - i - 1};
    return true;
}

static size_t module_distance(const name_resolver *resolver, const char *module) {
    if (strcmp(module, resolver->project) == 0) {
        return DISTANCE_PROJECT;
    }
    bool built_in = resolver->as_imported && strncmp(module, "weft_", strlen("weft_")) == 0;
    return built_in ? DISTANCE_BUILT_IN : DISTANCE_IMPORT;
}

/* SIZE_MAX for the present name, less for an earlier one, and 0 if the label does not have this name. */
static size_t name_score(const weft_label *label, string_view name, was_rule was) {
    if (string_view_equals(name, label->name)) {
        return SIZE_MAX;
    }
    for (size_t i = 0; was != WAS_IGNORED && label->was && label->was[i]; i++) {
        if (string_view_equals(name, label->was[i])) {
            size_t age = was == WAS_ORDERED ? i + 1 : 1;
            return SIZE_MAX - age * DISTANCE_COUNT;
        }
    }
    return 0;
}

bool resolver_offer(name_resolver *resolver, string_view name, const weft_label *label, const void *item) {
    bool bare = resolver->project && !strip_module(resolver, &name, label->module);
    size_t score = name_score(label, name, resolver->was);
    if (score != 0 && bare) {
        score -= module_distance(resolver, label->module);
    }
    if (score > resolver->score) {
        resolver->found = item;
        resolver->score = score;
        return true;
    }
    if (score == resolver->score && resolver->unique) {
        resolver->found = NULL;
    }
    return false;
}

const weft_field *resolve_field(const weft_type *type, string_view name, was_rule was) {
    name_resolver resolver = {.was = was};
    for (size_t i = 0; i < type->field_count && !resolver_is_done(&resolver); i++) {
        resolver_offer(&resolver, name, &type->fields[i].label, &type->fields[i]);
    }
    return resolver.found;
}

const weft_enum_value *resolve_enum_value(const weft_type *type, string_view name) {
    name_resolver resolver = {.was = WAS_EQUAL};
    for (size_t i = 0; i < type->value_count && !resolver_is_done(&resolver); i++) {
        resolver_offer(&resolver, name, &type->values[i].label, &type->values[i]);
    }
    return resolver.found;
}

bool resolve_field_path(const char *path, const weft_type **type, size_t *offset) {
    while (path) {
        size_t length = strcspn(path, ".");
        const weft_field *field = resolve_field(*type, (string_view){path, length}, WAS_IGNORED);
        if (!field) {
            return false;
        }
        *type = field->type;
        *offset += field->offset;
        path = path[length] == '.' ? path + length + 1 : NULL;
    }
    return true;
}
