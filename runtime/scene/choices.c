#include "choices.h"

enum { LONGEST_COMPARED = 100 };

static bool same_letter(char a, char b) {
    int lower = a | 0x20;
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | 0x20));
}

/* Insertions, deletions, replacements and swaps of neighbours. Case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t least = above[j] < row[j - 1] ? above[j] : row[j - 1];
            least = above[j - 1] < least ? above[j - 1] : least;
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                least = rows[(i + 1) % 3][j - 2] < least ? rows[(i + 1) % 3][j - 2] : least;
            }
            row[j] = same_letter(a[i - 1], b[j - 1]) ? above[j - 1] : least + 1;
        }
    }
    return rows[a_length % 3][b_length];
}

void choices_offer(choices *c, const char *module, const char *name) {
    size_t used = strlen(c->all);
    int added = snprintf(c->all + used, sizeof c->all - used, "%s%s", used != 0 ? ", " : "", name);
    c->too_many = c->too_many || (size_t)added >= sizeof c->all - used;

    size_t typed_length = strlen(c->typed);
    size_t length = strlen(name);
    if (typed_length <= LONGEST_COMPARED && length <= LONGEST_COMPARED) {
        size_t distance = edit_distance(c->typed, typed_length, name, length);
        if (distance <= length / 3 && (!c->nearest || distance < c->distance)) {
            c->nearest = name;
            c->module = module;
            c->distance = distance;
        }
    }
}

bool fail_choice(document *doc, node place, const choices *c, const char *what, const char *owner) {
    char remedy[160] = "";
    if (c->nearest) {
        (void)snprintf(remedy, sizeof remedy, "; did you mean '%s%s%s'?", c->module ? c->module : "",
                       c->module ? "." : "", c->nearest);
    } else if (c->all[0] != 0 && !c->too_many) {
        (void)snprintf(remedy, sizeof remedy, "; the choices are %s", c->all);
    }
    return fail_at(doc, place, "'%.60s' is not %s %s%s", c->typed, what, owner, remedy);
}

const char *module_to_name(const weft_schema *schema, const weft_label *label) {
    return strcmp(label->module, schema->modules[schema->module_count - 1]->name) != 0 ? label->module : NULL;
}

static const void *declaration_named(const weft_schema *schema, declaration_kind kind, const char *name) {
    return kind == A_COMPONENT  ? (const void *)weft_schema_component(schema, name)
           : kind == A_RESOURCE ? (const void *)weft_schema_resource(schema, name)
           : kind == A_PREFAB   ? (const void *)weft_schema_prefab(schema, name)
                                : (const void *)weft_schema_pool(schema, name);
}

/* NULL past the last. */
static const weft_label *label_at(const weft_module *module, declaration_kind kind, size_t i) {
    switch (kind) {
    case A_COMPONENT:
        return i < module->component_count ? &module->components[i]->label : NULL;
    case A_RESOURCE:
        return i < module->resource_count ? &module->resources[i]->label : NULL;
    case A_PREFAB:
        return i < module->prefab_count ? &module->prefabs[i]->mark.label : NULL;
    default:
        return i < module->pool_count ? &module->pools[i]->mark.label : NULL;
    }
}

static bool fail_undeclared(document *doc, node place, declaration_kind kind, const char *name) {
    static const char *const kinds[] = {"a component", "a resource", "a prefab", "a pool"};
    static const char *const keys[] = {"an entity's \"components\"", "the scene's \"resources\"", "\"prefab\"",
                                       "\"pool\""};
    const weft_schema *schema = weft_world_schema(doc->world);
    for (declaration_kind other = A_COMPONENT; other <= A_POOL; other++) {
        if (declaration_named(schema, other, name)) {
            return fail_at(doc, place, "'%s' is %s, not %s; it goes under %s", name, kinds[other], kinds[kind],
                           keys[other]);
        }
    }
    choices c = {.typed = name};
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; label_at(schema->modules[m], kind, i); i++) {
            const weft_label *label = label_at(schema->modules[m], kind, i);
            choices_offer(&c, module_to_name(schema, label), label->name);
        }
    }
    if (c.nearest && c.module && strcmp(c.nearest, name) == 0) {
        return fail_at(doc, place, "several modules declare '%s'; say which, as in '%s.%s'", name, c.module, name);
    }
    return fail_choice(doc, place, &c, kinds[kind], "of the schema");
}

const void *find_declaration(document *doc, node place, declaration_kind kind) {
    const char *name = place.at_key ? place.key : json_string_value(place.value);
    const void *found = declaration_named(weft_world_schema(doc->world), kind, name);
    if (!found) {
        fail_undeclared(doc, place, kind, name);
    }
    return found;
}
