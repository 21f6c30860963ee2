#include "filter.h"

enum { MAX_FILTER_NAMES = 64 };

static char lower_ascii(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

/* A search goes through a million names. So the last eight bytes of a name slide through a word, in which one
 * comparison finds the few places where the part may end. Setting bit 5 of a byte makes both cases alike. */
static bool holds_text(const char *text, const search_text *part) {
    uint64_t window = 0;
    for (size_t end = 0; text[end] != 0; end++) {
        window = window << 8 | (unsigned char)text[end];
        if (WEFT_LIKELY((window | part->ignored) != part->tail) || end + 1 < part->length) {
            continue;
        }
        const char *start = text + end + 1 - part->length;
        size_t same = 0;
        while (same < part->length && lower_ascii(start[same]) == part->text[same]) {
            same++;
        }
        if (same == part->length) {
            return true;
        }
    }
    return false;
}

/* It trims `text`, which has more than blanks, and makes it lower case. */
static search_text prepare_search(char *text) {
    search_text part = {text, strlen(text), UINT64_MAX, 0};
    while (strchr(" \t", text[part.length - 1])) {
        text[--part.length] = 0;
    }
    for (size_t i = 0; i < part.length; i++) {
        text[i] = lower_ascii(text[i]);
        part.ignored = part.ignored << 8 | 0x20;
        part.tail = part.tail << 8 | (unsigned char)text[i];
    }
    part.tail |= part.ignored;
    return part;
}

static const weft_component *find_mark_named(const weft_schema *schema, const char *name) {
    const weft_component *component = weft_schema_component(schema, name);
    const weft_prefab *prefab = weft_schema_prefab(schema, name);
    const weft_pool *pool = weft_schema_pool(schema, name);
    return component ? component : prefab ? &prefab->mark : pool ? &pool->mark : NULL;
}

static mark_list param_marks(request *r, const char *key) {
    const json_t *names = param_given(r, key);
    size_t count = json_is_array(names) ? json_array_size(names) : names != NULL;
    if (count > MAX_FILTER_NAMES) {
        request_fail(r, RPC_BAD_PARAM, "'%s' may have at most %d names", key, MAX_FILTER_NAMES);
    }
    mark_list marks = {request_keep(r, calloc(MAX_FILTER_NAMES, sizeof *marks.items)), 0};
    for (; !r->failed && marks.count < count; marks.count++) {
        const char *name = plain_text(json_is_array(names) ? json_array_get(names, marks.count) : names);
        marks.items[marks.count] = name ? find_mark_named(r->schema, name) : NULL;
        if (!name) {
            request_fail(r, RPC_BAD_PARAM, "'%s' must be an array of names", key);
        } else if (!marks.items[marks.count]) {
            request_fail(r, RPC_BAD_PARAM, "no single component, prefab or pool is named '%.200s'", name);
        }
    }
    return marks;
}

static mark_list prefabs_holding(request *r, const search_text *text) {
    size_t most = 1;
    for (size_t m = 0; m < r->schema->module_count; m++) {
        most += r->schema->modules[m]->prefab_count;
    }
    mark_list marks = {request_keep(r, calloc(most, sizeof *marks.items)), 0};
    for (size_t m = 0; marks.items && m < r->schema->module_count; m++) {
        for (size_t i = 0; i < r->schema->modules[m]->prefab_count; i++) {
            const weft_component *mark = &r->schema->modules[m]->prefabs[i]->mark;
            if (holds_text(mark->label.name, text)) {
                marks.items[marks.count++] = mark;
            }
        }
    }
    return marks;
}

static void read_search(request *r, entity_filter *filter) {
    const char *typed = param_text(r, "search");
    char *text = typed ? request_keep(r, strdup(typed + strspn(typed, " \t"))) : NULL;
    if (!text || text[0] == 0) {
        return;
    }
    filter->search = prepare_search(text);
    filter->prefabs = prefabs_holding(r, &filter->search);
    if (!handle_from_text(text, &filter->handle)) {
        unsigned long long index = text[strspn(text, "0123456789")] == 0 ? strtoull(text, NULL, 10) : 0;
        filter->handle = (weft_entity){index <= UINT32_MAX ? (uint32_t)index : 0, 0};
    }
}

entity_filter param_filter(request *r) {
    entity_filter filter = {.with = param_marks(r, "with")};
    filter.without = param_marks(r, "without");
    filter.query = param_declaration(r, "query");
    read_search(r, &filter);
    return filter;
}

static uint64_t search_rows(const entity_filter *filter, const weft_scan *scan, uint64_t rows) {
    uint64_t found = 0;
    for (size_t i = 0; i < filter->prefabs.count && (rows & ~found) != 0; i++) {
        found |= weft_scan_having(scan, filter->prefabs.items[i]);
    }
    const char *names[WEFT_SCAN_ROWS];
    FOR_EACH_ROW(row, (rows & ~found) != 0 ? weft_scan_names(scan, names) & rows & ~found : 0) {
        found |= (uint64_t)holds_text(names[row], &filter->search) << row;
    }
    weft_entity wanted = filter->handle;
    FOR_EACH_ROW(row, wanted.index != 0 ? rows : 0) {
        weft_entity entity = scan->entities[row];
        bool same = entity.index == wanted.index && (wanted.generation == 0 || wanted.generation == entity.generation);
        found |= (uint64_t)same << row;
    }
    return rows & found;
}

uint64_t filter_rows(const entity_filter *filter, const weft_scan *scan, uint64_t rows) {
    for (size_t i = 0; i < filter->with.count && rows != 0; i++) {
        rows &= weft_scan_having(scan, filter->with.items[i]);
    }
    for (size_t i = 0; i < filter->without.count && rows != 0; i++) {
        rows &= ~weft_scan_having(scan, filter->without.items[i]);
    }
    if (filter->query && rows != 0) {
        rows &= weft_scan_matching(scan, filter->query);
    }
    return filter->search.text ? search_rows(filter, scan, rows) : rows;
}
