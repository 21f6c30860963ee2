#include "load_hooks.h"

#include "hooks.h"

static bool has_hook(const weft_component *component, weft_hook kind) {
    return component->hooks && component->hooks[kind];
}

typedef void (*value_visitor)(bound_app *app, component_store *c, weft_entity entity, weft_hook kind);

/* Goes in the order of queries. No hook moves a row. */
static void visit_holders(bound_app *app, const weft_component *component, value_visitor visit, weft_hook kind) {
    store *st = &app->state->store;
    component_store *c = store_find(st, component);
    for (size_t i = 0; i < st->holders[c->info->id].count; i++) {
        const table *t = st->holders[c->info->id].items[i];
        for (size_t row = 0; row < t->count; row++) {
            if (component_in_row(c, t, row)) {
                visit(app, c, table_entities(t)[row], kind);
            }
        }
    }
}

/* ---- Transient fields ---- */

/* `value` lies at `offset` in a `whole`, whose default it takes. Without memory, a growable default is left empty. */
static void reset_transient_fields(memory *mem, const weft_type *type, char *value, const weft_type *whole,
                                   size_t offset) {
    FOR_EACH_FIELD(field, type, WALK_ALL) {
        char *part = value + field->offset;
        if (field->transient) {
            values_drop(mem, field->type, part, 1);
            value_default_part(whole, offset + field->offset, field->type->size, part);
            values_own(mem, field->type, part, 1);
        } else {
            reset_transient_fields(mem, field->type, part, whole, offset + field->offset);
        }
    }
    bool may_hold_fields = type->element && !kind_is_scalar(type->element->kind);
    bool is_array = type->kind == WEFT_KIND_ARRAY;
    for (size_t i = 0, count = may_hold_fields ? value_items(type, value).count : 0; i < count; i++) {
        size_t at = i * type->element->size;
        reset_transient_fields(mem, type->element, (char *)value_items(type, value).items + at,
                               is_array ? whole : type->element, is_array ? offset + at : 0);
    }
}

static void reset_stored_value(memory *mem, const weft_type *type, void *value) {
    reset_transient_fields(mem, type, value, type, 0);
    stored_place(mem, type, value, 1);
}

static void reset_component_value(bound_app *app, component_store *c, weft_entity entity, weft_hook kind) {
    (void)kind;
    store *st = &app->state->store;
    row_ref at = store_ref(st, c, entity);
    component_move_out(st->mem, c, at, c->gathered);
    reset_stored_value(st->mem, c->info->type, c->gathered);
    component_move_in(st->mem, c, at, c->gathered);
}

static void reset_module_values(bound_app *app, const weft_module *module) {
    for (size_t i = 0; i < module->resource_count; i++) {
        const weft_resource *resource = module->resources[i];
        void *value = singleton_value(state_find(app->state, resource));
        if (value && (resource->on_load || resource->on_unload)) {
            reset_stored_value(app->state->mem, resource->type, value);
        }
    }
    for (size_t i = 0; i < module->component_count; i++) {
        const weft_component *component = module->components[i];
        if (component->type && (has_hook(component, WEFT_HOOK_LOAD) || has_hook(component, WEFT_HOOK_UNLOAD))) {
            visit_holders(app, component, reset_component_value, WEFT_HOOK_LOAD);
        }
    }
}

/* ---- The two passes ---- */

void hooks_load(bound_app *app, const weft_schema *schema, load_cause cause) {
    for (size_t m = 0; m < schema->module_count; m++) {
        reset_module_values(app, schema->modules[m]);
    }
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->resource_count; i++) {
            const weft_resource *resource = schema->modules[m]->resources[i];
            bool inserts = !resource->on_load && cause == CAUSE_RESET;
            hooks_run_on_resource(app, resource, inserts ? resource->on_insert : resource->on_load);
        }
    }
    for (size_t m = 0; m < schema->module_count; m++) {
        for (size_t i = 0; i < schema->modules[m]->component_count; i++) {
            if (has_hook(schema->modules[m]->components[i], WEFT_HOOK_LOAD)) {
                visit_holders(app, schema->modules[m]->components[i], hooks_run_on_component, WEFT_HOOK_LOAD);
            }
        }
    }
}

static void unload_component(bound_app *app, const weft_component *component, load_cause cause) {
    if (has_hook(component, WEFT_HOOK_UNLOAD)) {
        if (cause != CAUSE_DESTROY || !has_hook(component, WEFT_HOOK_REMOVE)) {
            visit_holders(app, component, hooks_run_on_component, WEFT_HOOK_UNLOAD);
        }
    } else if (cause == CAUSE_RESET && component->hooks) {
        visit_holders(app, component, hooks_run_on_component, WEFT_HOOK_REMOVE);
    }
}

void hooks_unload(bound_app *app, const weft_schema *schema, load_cause cause) {
    for (size_t m = schema->module_count; m-- != 0;) {
        for (size_t i = schema->modules[m]->component_count; i-- != 0;) {
            unload_component(app, schema->modules[m]->components[i], cause);
        }
    }
    for (size_t m = schema->module_count; cause != CAUSE_DESTROY && m-- != 0;) {
        for (size_t i = schema->modules[m]->resource_count; i-- != 0;) {
            const weft_resource *resource = schema->modules[m]->resources[i];
            bool removes = !resource->on_unload && cause == CAUSE_RESET;
            hooks_run_on_resource(app, resource, removes ? resource->on_remove : resource->on_unload);
        }
    }
}
