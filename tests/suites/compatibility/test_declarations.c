/* The built-in modules' declarations, fields and defaults, found by reflection and held against the released list. */
#include "fixture.h"

#include <stdarg.h>

FIXTURE(make_world, destroy_world)

static const char released_path[] = "tests/suites/compatibility/built_in_modules.txt";
static char present[1 << 16] = "\n";

static void list(const char *format, ...) {
    size_t used = strlen(present);
    va_list values;
    va_start(values, format);
    vsnprintf(present + used, sizeof present - used, format, values);
    va_end(values);
}

static void list_declaration(const char *kind, weft_label label, const weft_type *type) {
    list("%s.%s: %s\n", label.module, label.name, kind);
    for (size_t i = 0; type && i < type->value_count; i++) {
        list("%s.%s.%s = %d\n", label.module, label.name, type->values[i].label.name, (int)type->values[i].value);
    }
    for (size_t i = 0; type && i < type->field_count; i++) {
        const weft_field *field = &type->fields[i];
        max_align_t value[256];
        char text[64] = "its type's";
        ck_assert_uint_le(type->size, sizeof value);
        weft_value_default(type, value);
        if (field->type->kind != WEFT_KIND_ARRAY && field->type->size <= 16) { /* larger structs may gain fields */
            weft_value_format(text, sizeof text, field->type, (char *)value + field->offset);
        }
        const weft_type *named = field->type->label.name || !field->type->element ? field->type : field->type->element;
        list("%s.%s.%s: %s%s = %s\n", label.module, label.name, field->label.name,
             named->label.name ? named->label.name : "string", named == field->type ? "" : "[]", text);
    }
}

static void list_module(const weft_module *module) {
    for (size_t i = 0; i < module->type_count; i++) {
        list_declaration("type", module->types[i]->label, module->types[i]);
    }
    for (size_t i = 0; i < module->component_count; i++) {
        const weft_component *component = module->components[i];
        list_declaration(component->toggle ? "toggled component" : "component", component->label, component->type);
    }
    for (size_t i = 0; i < module->resource_count; i++) {
        list_declaration("resource", module->resources[i]->label, module->resources[i]->type);
    }
    for (size_t i = 0; i < module->event_count; i++) {
        list_declaration("event", module->events[i]->label, module->events[i]->type);
    }
    for (size_t i = 0; i < module->set_count; i++) {
        list_declaration("set", module->sets[i]->label, NULL);
    }
    for (size_t i = 0; weft_system_at(world, i); i++) {
        weft_label label = weft_system_label(weft_system_at(world, i));
        if (strcmp(label.module, module->name) == 0) {
            list_declaration("system", label, NULL);
        }
    }
}

/* Both texts start and end with a line break. */
static void assert_lines_among(const char *lines, const char *others, const char *complaint) {
    for (const char *at = lines; at[1] != 0; at = strchr(at + 1, '\n')) {
        char line[256];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(at + 1, "\n") + 2, at);
        ck_assert_msg(strstr(others, line), "%s %s:%s", released_path, complaint, line);
    }
}

TEST(built_in_modules_declare_what_was_released) {
    for (size_t i = 0; i < game_schema.module_count; i++) {
        if (strncmp(game_schema.modules[i]->name, "weft_", 5) == 0) {
            list_module(game_schema.modules[i]);
        }
    }
    static char released[sizeof present + 1];
    snprintf(released, sizeof released, "\n%s", drain(fopen(released_path, "r")));
    assert_lines_among(released, present, "has a line that no longer holds");
    assert_lines_among(present, released, "needs a further line");
}

TEST(built_in_modules_keep_their_schedules) {
    ck_assert_ptr_eq(weft_schedule_find(world, "movement"), &weft_transform_movement_schedule);
    ck_assert_ptr_eq(weft_schedule_find(world, "placement"), &weft_transform_placement_schedule);
    ck_assert_ptr_eq(weft_schedule_find(world, "detection"), &weft_transform_detection_schedule);
    ck_assert_ptr_eq(weft_schedule_find(world, "response"), &weft_transform_response_schedule);
    ck_assert_ptr_eq(weft_schedule_find(world, "spawning"), &weft_transform_spawning_schedule);
}
