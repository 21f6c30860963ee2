#include "loans.h"

#include "image.h"

/* Only this many of the latest loans are searched for a repeat. As many outlast their pointers, since a program that
 * keeps one too long mostly gets away with it, and should then be recorded too. */
enum { RECENT_LOANS = 32 };
/* What finding a value costs, in bytes copied. */
enum { LOAN_OVERHEAD = 64 };

void loans_init(loan_set *set, weft_world *world) {
    weft_bytes empty = {.allocator = weft_world_allocator(world)};
    *set = (loan_set){world, empty, empty, empty, .current = true};
}

void loans_free(loan_set *set) {
    weft_bytes_free(&set->loans);
    weft_bytes_free(&set->images);
    weft_bytes_free(&set->value);
}

static loan *loans_of(const loan_set *set, size_t *count) {
    *count = set->loans.count / sizeof(loan);
    return (loan *)(void *)set->loans.items;
}

static const weft_type *loan_type(loan l) {
    return l.resource ? l.resource->type : l.component->type;
}

/* NULL if it is absent. The buffer starts zeroed each time, since `layout: fields` fills no padding in. */
static const void *loan_value(loan_set *set, loan l) {
    set->work += LOAN_OVERHEAD + loan_type(l)->size;
    if (l.resource) {
        return weft_resource_read(set->world, l.resource);
    }
    set->value.count = 0;
    void *value = weft_bytes_extend(&set->value, l.component->type->size);
    if (value && l.component->by_fields) {
        memset(value, 0, l.component->type->size);
    }
    return value && weft_component_get(set->world, l.component, l.entity, value) ? value : NULL;
}

static void take_one_image(loan_set *set, loan l) {
    const void *value = loan_value(set, l);
    if (value) {
        weft_bytes_append(&set->images, &l, sizeof l);
        image_append(&set->images, loan_type(l), value);
    }
}

static void take_loan_images(loan_set *set, loan l) {
    if (l.resource || !weft_entity_is_null(l.entity)) {
        take_one_image(set, l);
        return;
    }
    while (!weft_entity_is_null(l.entity = weft_component_next(set->world, l.component, l.entity))) {
        take_one_image(set, l);
    }
}

void loans_add(loan_set *set, loan added) {
    size_t count = 0;
    const loan *all = loans_of(set, &count);
    for (size_t i = count > RECENT_LOANS ? count - RECENT_LOANS : 0; i < count; i++) {
        bool covers = weft_entity_is_null(all[i].entity) || weft_entity_equal(all[i].entity, added.entity);
        if (covers && all[i].component == added.component && all[i].resource == added.resource) {
            return;
        }
    }
    weft_bytes_append(&set->loans, &added, sizeof added);
    if (set->current) {
        take_loan_images(set, added);
    }
}

void loans_take_images(loan_set *set) {
    size_t count = 0;
    const loan *all = loans_of(set, &count);
    set->images.count = 0;
    for (size_t i = 0; i < count; i++) {
        take_loan_images(set, all[i]);
    }
    set->current = true;
}

void loans_compare(loan_set *set, step_writer *out) {
    const unsigned char *at = WEFT_BYTES_ITEMS(&set->images, unsigned char);
    const unsigned char *end = at ? at + set->images.count : NULL;
    while (set->current && !loans_failed(set) && at && at != end) {
        loan l;
        memcpy(&l, at, sizeof l);
        const unsigned char *image = at += sizeof l;
        const void *value = loan_value(set, l);
        if (!image_matches(&at, loan_type(l), value) && value) {
            weft_call call = {l.resource ? "write_resource" : "write", .entity = l.entity, .count = 1};
            call.target = l.resource ? &l.resource->label : &l.component->label;
            call.type = loan_type(l);
            call.values = value;
            steps_put_difference(out, &call, image);
        }
    }
    set->current = false;
}

void loans_expire(loan_set *set) {
    size_t count = 0;
    size_t kept = 0;
    loan *all = loans_of(set, &count);
    for (size_t i = 0; i < count; i++) {
        if (all[i].resource || (i + RECENT_LOANS >= count && weft_entity_alive(set->world, all[i].entity))) {
            all[kept++] = all[i];
        }
    }
    set->loans.count = kept * sizeof(loan);
}
