/* The constants of the save format, which docs/save-format.md lays out. Files hold these numbers, so none may change.
 */
#ifndef WEFT_SAVE_FORMAT_H
#define WEFT_SAVE_FORMAT_H

#include "../state/world_state.h"

#define SAVE_MAGIC "\x89WEFT\r\n\x1A"
#define SAVE_NO_TYPE UINT32_MAX
/* An array that an enum indexes is saved as a struct with this name, and with a field for each item. */
#define SAVE_INDEXED_ARRAY "[]"

enum {
    SAVE_VERSION = 1,
    SAVE_MAGIC_SIZE = 8,
    SAVE_VERSION_AT = 8,
    SAVE_GAME_VERSION_AT = 12,
    SAVE_LENGTH_AT = 16,
    SAVE_HEADER_SIZE = 24,
    SAVE_CHECKSUM_SIZE = 4,
    SAVE_TAG_SIZE = 4,
    SAVE_MAX_DEPTH = 64
};

/* By default a save may unpack to SAVE_MEMORY_RATIO times the sum of its size and SAVE_MEMORY_BASE. */
enum { SAVE_MEMORY_RATIO = 256, SAVE_MEMORY_BASE = 1 << 20 };

/* The shapes of types. Whether a string or list is bounded is no part of a save. */
typedef enum saved_kind {
    SAVED_BOOL = 1,
    SAVED_SIGNED,
    SAVED_UNSIGNED,
    SAVED_FLOAT,
    SAVED_ENTITY,
    SAVED_ENUM,
    SAVED_FLAGS,
    SAVED_STRUCT,
    SAVED_ARRAY,
    SAVED_STRING,
    SAVED_LIST
} saved_kind;

/* What a key names. Its upper four bits say where it may stand. */
typedef enum key_kind {
    KEY_COMPONENT = 0x10,
    KEY_PREFAB,
    KEY_POOL,
    KEY_UNCOMPARED,
    KEY_SCOPE,
    KEY_CLOCK = 0x20,
    KEY_RESOURCE,
    KEY_LOCAL,
    KEY_SYSTEM,
    KEY_CHANGE,
    KEY_EDGE,
    KEY_MEMBERS,
    KEY_SET,
    KEY_STATE,
    KEY_EVENT = 0x30,
    KEY_CREATED,
    KEY_DESTROYED,
    KEY_ADDED,
    KEY_REMOVED,
    KEY_INSERTED,
    KEY_RESOURCE_REMOVED,
    KEY_READER = 0x40,
    KEY_SEES_ADDED = 0x50,
    KEY_SEES_CHANGED,
    KEY_SEES_ANY_CHANGED
} key_kind;

/* How a piece of a world's state is known in a save. */
typedef struct state_key {
    key_kind kind;
    const weft_label *label;
    const char *part; /* a query's name, a trigger's path, a param's place in a context, or "" */
} state_key;

INTERNAL state_key key_of_component(const component_info *info);
INTERNAL state_key key_of_uncompared(const component_info *info);
INTERNAL state_key key_of_singleton(const singleton_info *info);
INTERNAL state_key key_of_event_queue(const event_info *info);
INTERNAL state_key key_of_reader(const weft_label *system);
INTERNAL state_key key_of_changes(const id_info *info);
INTERNAL saved_kind saved_kind_of(const weft_type *type);

/* The CRC-32 of zlib and PNG. */
INTERNAL uint32_t save_checksum(const unsigned char *bytes, size_t size);

static inline void little_write(unsigned char *bytes, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (unsigned char)(number >> (8 * i));
    }
}

#endif
