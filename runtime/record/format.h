/* The constants of the file format, which docs/recording-format.md specifies. */
#ifndef WEFT_RECORD_FORMAT_H
#define WEFT_RECORD_FORMAT_H

#define RECORD_MAGIC "\x89WREC\r\n\x1A"

enum {
    RECORD_VERSION = 1,
    RECORD_MAGIC_SIZE = 8,
    RECORD_HEADER_SIZE = 12,
    CHUNK_HEADER_SIZE = 8,
    CHUNK_PREFIX_SIZE = 20, /* of a save or a cut */
    CHUNK_CHECKSUM_SIZE = 4
};

enum { CHUNK_SAVE = 'S', CHUNK_FRAME = 'F', CHUNK_CUT = 'C' };

/* In place of the hash of a frame that has none. */
enum { NO_HASH = 0 };

/* The limits that a writer keeps to and a reader insists on. */
enum { MAX_CHUNK_SIZE = 1 << 30, MAX_CALL_COUNT = 1 << 20, MAX_VALUE_DEPTH = 128 };
#define DEFAULT_MAX_BYTES ((uint64_t)4 << 30)

/* What a step has besides its verb. */
enum { STEP_TARGET = 1, STEP_PARAM = 2, STEP_ENTITY = 4, STEP_COUNT = 8, STEP_VALUES = 16, STEP_ALL = 31 };

typedef enum value_tag {
    TAG_DEFAULT,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_NEGATIVE,
    TAG_F32,
    TAG_F64,
    TAG_ENTITY,
    TAG_TEXT,
    TAG_NAMED,
    TAG_FLAGS,
    TAG_FIELDS,
    TAG_ITEMS,
    TAG_LIST
} value_tag;

#endif
