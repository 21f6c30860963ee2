#include "format.h"

state_key key_of_component(const component_info *info) {
    static const key_kind kinds[] = {[WEFT_ORIGIN_SCHEMA] = KEY_COMPONENT,
                                     [WEFT_ORIGIN_PREFAB] = KEY_PREFAB,
                                     [WEFT_ORIGIN_POOL] = KEY_POOL,
                                     [WEFT_ORIGIN_RUNTIME] = KEY_COMPONENT};
    return (state_key){kinds[info->component->origin], &info->component->label, ""};
}

state_key key_of_uncompared(const component_info *info) {
    return (state_key){KEY_UNCOMPARED, &info->component->label, ""};
}

state_key key_of_singleton(const singleton_info *info) {
    static const key_kind kinds[] = {
        [SINGLETON_CLOCK] = KEY_CLOCK,   [SINGLETON_RESOURCE] = KEY_RESOURCE, [SINGLETON_LOCAL] = KEY_LOCAL,
        [SINGLETON_SYSTEM] = KEY_SYSTEM, [SINGLETON_CHANGE] = KEY_CHANGE,     [SINGLETON_EDGE] = KEY_EDGE,
        [SINGLETON_SET] = KEY_SET,       [SINGLETON_MEMBERS] = KEY_MEMBERS,
    };
    return (state_key){kinds[info->kind], info->owner, info->part ? info->part : ""};
}

state_key key_of_event_queue(const event_info *info) {
    static const weft_label entity_label = RUNTIME_LABEL("entity");
    static const key_kind kinds[] = {[WEFT_EVENTS_DECLARED] = KEY_EVENT,
                                     [WEFT_EVENTS_CREATED] = KEY_CREATED,
                                     [WEFT_EVENTS_DESTROYED] = KEY_DESTROYED,
                                     [WEFT_EVENTS_ADDED] = KEY_ADDED,
                                     [WEFT_EVENTS_REMOVED] = KEY_REMOVED,
                                     [WEFT_EVENTS_INSERTED] = KEY_INSERTED,
                                     [WEFT_EVENTS_RESOURCE_REMOVED] = KEY_RESOURCE_REMOVED};
    return (state_key){kinds[info->kind], info->subject ? info->subject : &entity_label, ""};
}

state_key key_of_reader(const weft_label *system) {
    return (state_key){KEY_READER, system, ""};
}

state_key key_of_changes(const id_info *info) {
    static const key_kind kinds[] = {
        [ID_ADDED] = KEY_SEES_ADDED, [ID_CHANGED] = KEY_SEES_CHANGED, [ID_ANY_CHANGED] = KEY_SEES_ANY_CHANGED};
    return (state_key){kinds[info->kind], info->reader, info->query};
}

saved_kind saved_kind_of(const weft_type *type) {
    static const saved_kind kinds[] = {
        [WEFT_KIND_BOOL] = SAVED_BOOL,         [WEFT_KIND_SIGNED] = SAVED_SIGNED,
        [WEFT_KIND_UNSIGNED] = SAVED_UNSIGNED, [WEFT_KIND_FLOAT] = SAVED_FLOAT,
        [WEFT_KIND_ENTITY] = SAVED_ENTITY,     [WEFT_KIND_ENUM] = SAVED_ENUM,
        [WEFT_KIND_FLAGS] = SAVED_FLAGS,       [WEFT_KIND_STRUCT] = SAVED_STRUCT,
        [WEFT_KIND_ARRAY] = SAVED_ARRAY,       [WEFT_KIND_BOUNDED_STRING] = SAVED_STRING,
        [WEFT_KIND_BOUNDED_LIST] = SAVED_LIST, [WEFT_KIND_STRING] = SAVED_STRING,
        [WEFT_KIND_LIST] = SAVED_LIST,         [WEFT_KIND_OPAQUE] = SAVED_STRUCT,
    };
    return kinds[type->kind];
}

/* Four bytes a step. The tables are made anew each time, in a few microseconds, so that nothing is global. */
uint32_t save_checksum(const unsigned char *bytes, size_t size) {
    uint32_t tables[4][256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (size_t bit = 0; bit < 32; bit++) {
            crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320U : 0);
            tables[bit / 8][byte] = crc;
        }
    }
    uint32_t crc = UINT32_MAX;
    for (; size >= 4; size -= 4, bytes += 4) {
        crc ^= little_u32(bytes);
        crc = tables[3][crc & 255] ^ tables[2][crc >> 8 & 255] ^ tables[1][crc >> 16 & 255] ^ tables[0][crc >> 24];
    }
    for (; size != 0; size--, bytes++) {
        crc = (crc >> 8) ^ tables[0][(crc ^ *bytes) & 255];
    }
    return ~crc;
}
