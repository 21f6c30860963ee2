/* Saves a world of the schema `old` that holds the hardest values of every type, loads it under `new`, and prints each
 * loss as `weft compat` spells it. */
#include "new.h"
#include "old.h"
#include "weft/contract.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROUNDS = 4, LONGEST = 12 };

static void fill(const weft_type *type, char *value, size_t round);

static void fill_integer(const weft_type *type, char *value, size_t round) {
    bool is_signed = type->kind == WEFT_KIND_SIGNED;
    uint64_t most = UINT64_MAX >> (64 - 8 * type->size + is_signed);
    int64_t least = is_signed ? -(int64_t)most - 1 : 0;
    if (round % 2 == 0) {
        weft_value_convert(type, value, &weft_u64_type, &most);
    } else {
        weft_value_convert(type, value, &weft_i64_type, &least);
    }
}

/* What growable values borrow is never freed. */
static void fill_items(const weft_type *type, char *value, size_t round) {
    uint32_t count = type->kind == WEFT_KIND_LIST ? LONGEST : (uint32_t)type->count;
    char *items = type->kind == WEFT_KIND_LIST ? calloc(count, type->element->size) : value;
    for (size_t i = 0; i < count; i++) {
        fill(type->element, items + i * type->element->size, round);
    }
    if (type->kind == WEFT_KIND_LIST) {
        memcpy(value, &(weft_string){items, count, 0}, sizeof(weft_string));
    } else if (type->kind == WEFT_KIND_BOUNDED_LIST) {
        memcpy(value + type->length_offset, &count, sizeof count);
    }
}

static void fill(const weft_type *type, char *value, size_t round) {
    if (type->kind == WEFT_KIND_BOOL) {
        *value = 1;
    } else if (type->kind == WEFT_KIND_SIGNED || type->kind == WEFT_KIND_UNSIGNED) {
        fill_integer(type, value, round);
    } else if (type->kind == WEFT_KIND_FLOAT) {
        double most = type->size == sizeof(float) ? (double)FLT_MAX : DBL_MAX;
        weft_value_convert(type, value, &weft_f64_type, round % 2 == 0 ? &most : &(double){0.1});
    } else if (round < type->value_count) {
        weft_value_convert(type, value, &weft_i64_type, &type->values[round].value);
    } else if (type->kind == WEFT_KIND_BOUNDED_STRING) {
        memset(value, 'x', type->count);
    } else if (type->kind == WEFT_KIND_STRING) {
        memcpy(value, &(weft_string){"xxxxxxxxxxxx", LONGEST, 0}, sizeof(weft_string));
    } else if (type->element && type->value_count == 0) {
        fill_items(type, value, round);
    }
    for (size_t f = 0; f < type->field_count; f++) {
        fill(type->fields[f].type, value + type->fields[f].offset, round);
    }
}

static void *filled(const weft_type *type, size_t round) {
    char *value = type ? calloc(1, type->size) : NULL;
    if (value) {
        fill(type, value, round);
    }
    return value;
}

static void populate(weft_world *world, const weft_module *module, size_t round) {
    weft_entity entity = weft_entity_create(world);
    for (size_t i = 0; i < module->component_count; i++) {
        weft_component_set(world, module->components[i], entity, filled(module->components[i]->type, round));
        if (module->components[i]->toggle) {
            weft_component_enable(world, module->components[i], entity, false);
        }
    }
    for (size_t i = 0; i < module->resource_count; i++) {
        weft_resource_insert(world, module->resources[i], filled(module->resources[i]->type, round));
    }
    for (size_t i = 0; i < module->event_count; i++) {
        weft_event_send(world, module->events[i], filled(module->events[i]->type, round), 1);
    }
    for (size_t i = 0; i < module->prefab_count; i++) {
        weft_prefab_spawn(world, module->prefabs[i], NULL);
    }
    for (size_t i = 0; i < module->pool_count; i++) {
        weft_pool_acquire(world, module->pools[i], NULL);
    }
}

static void print_loss(void *user, const weft_loss *loss) {
    (void)user;
    printf("%s (%s)\n", loss->path, weft_loss_text(loss->kind));
}

int main(void) {
    for (size_t round = 0; round < ROUNDS; round++) {
        weft_world *before = old_world_create(&(weft_config){.threads = 1});
        weft_world *after = new_world_create(&(weft_config){.threads = 1});
        for (size_t m = 0; m < old_schema.module_count; m++) {
            populate(before, old_schema.modules[m], round);
        }
        weft_save_buffer save = {0};
        if (weft_save_memory(before, &save) != WEFT_OK ||
            weft_load_memory_with(after, save.bytes, save.size, &(weft_load_options){.on_loss = print_loss}) !=
                WEFT_OK) {
            (void)fprintf(stderr, "%s%s\n", weft_world_error(before), weft_world_error(after));
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
