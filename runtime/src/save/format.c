#include "format.h"

state_key key_of_component(const component_info *info) {
    static const key_kind kinds[] = {[WEFT_ORIGIN_SCHEMA] = KEY_COMPONENT,
                                     [WEFT_ORIGIN_PREFAB] = KEY_PREFAB,
                                     [WEFT_ORIGIN_POOL] = KEY_POOL,
                                     [WEFT_ORIGIN_RUNTIME] = KEY_COMPONENT};
    return (state_key){info->state ? KEY_SCOPE : kinds[info->component->origin], &info->component->label, ""};
}

state_key key_of_uncompared(const component_info *info) {
    return (state_key){KEY_UNCOMPARED, &info->component->label, ""};
}

state_key key_of_singleton(const singleton_info *info) {
    static const key_kind kinds[] = {
        [SINGLETON_CLOCK] = KEY_CLOCK,   [SINGLETON_RESOURCE] = KEY_RESOURCE, [SINGLETON_LOCAL] = KEY_LOCAL,
        [SINGLETON_SYSTEM] = KEY_SYSTEM, [SINGLETON_CHANGE] = KEY_CHANGE,     [SINGLETON_EDGE] = KEY_EDGE,
        [SINGLETON_SET] = KEY_SET,       [SINGLETON_MEMBERS] = KEY_MEMBERS,   [SINGLETON_STATE] = KEY_STATE,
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

static uint32_t crc_of_bytes(uint32_t crc, const unsigned char *bytes, size_t size) {
    uint32_t remainders[256]; /* made anew each time, in a microsecond, so that nothing is global */
    for (uint32_t byte = 0; byte < 256; byte++) {
        remainders[byte] = byte;
        for (size_t bit = 0; bit < 8; bit++) {
            remainders[byte] = (remainders[byte] >> 1) ^ ((remainders[byte] & 1) != 0 ? 0xEDB88320U : 0);
        }
    }
    for (size_t i = 0; i < size; i++) {
        crc = (crc >> 8) ^ remainders[(crc ^ bytes[i]) & 255];
    }
    return crc;
}

enum { CRC_REACH = 300, CRC_CHUNK = 1536 };

/* Reads `count` words, and XORs each with the words that are moved onto it. `from` lies CRC_REACH words before `to`. */
WEFT_INLINE void crc_gather(uint64_t *to, const uint64_t *from, const unsigned char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word = 0;
        memcpy(&word, bytes + 8 * i, 8);
        to[i] = word ^ from[i] ^ from[i + 89] ^ from[i + 117] ^ from[i + 155];
    }
}

/* A table takes a step for each byte, so a long message is first shortened. The CRC's polynomial divides x^300 + x^155
 * + x^117 + x^89 + 1, and so also that with x^64 in place of x. A word of the message can therefore be dropped if it is
 * XORed into the words 145, 183, 211 and 300 places on. That leaves the last CRC_REACH words. */
uint32_t save_checksum(const unsigned char *bytes, size_t size) {
    if (size / 8 <= CRC_REACH) {
        return ~crc_of_bytes(UINT32_MAX, bytes, size);
    }
    uint64_t window[CRC_REACH + CRC_CHUNK] = {0};
    memset(window, 0xFF, 4); /* which inverts the message's first four bytes, as the CRC's starting value does */
    while (size / 8 > CRC_REACH) {
        size_t count = min_size(size / 8 - CRC_REACH, CRC_CHUNK);
        crc_gather(window + CRC_REACH, window, bytes, count);
        memmove(window, window + count, CRC_REACH * sizeof *window);
        bytes += 8 * count;
        size -= 8 * count;
    }
    memset(window + CRC_REACH, 0, CRC_REACH * sizeof *window); /* the words that are left move nowhere */
    uint64_t last[CRC_REACH];
    crc_gather(last, window, bytes, CRC_REACH);
    uint32_t crc = crc_of_bytes(0, (const unsigned char *)last, sizeof last);
    return ~crc_of_bytes(crc, bytes + sizeof last, size - sizeof last);
}
