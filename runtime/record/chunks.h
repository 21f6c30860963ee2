/* A recording's file, and an index of it. The file is a series of chunks, and is only ever appended to, so one that is
 * cut anywhere still has its whole frames. Going back appends a cut, which voids the later frames where they lie.
 *
 * A segment is a run of frames that follow a save or a cut. The first segment has a save, and each begins at the frame
 * where the one before ends. */
#ifndef WEFT_RECORD_CHUNKS_H
#define WEFT_RECORD_CHUNKS_H

#include "bytes.h"

#include <stdio.h>

typedef struct record_segment {
    uint64_t start;  /* the offset of its save or cut */
    uint64_t frames; /* the offset of its first frame */
    uint64_t first;  /* the number of frames before it */
    double seconds;  /* of play, which only a recorder counts */
    bool has_save;
} record_segment;

typedef struct record_file {
    weft_world *world; /* NULL once it has gone */
    weft_bytes path;
    FILE *file;
    uint64_t size;     /* up to the end of the last whole chunk */
    uint64_t position; /* of `file`; UINT64_MAX if it must be set before the next read */
    bool appending;    /* `file` is at its end, after a write */
    uint64_t max_bytes;
    weft_bytes segments;
    uint64_t last;        /* the number of frames up to the end */
    uint64_t fingerprint; /* of the release and schema that wrote it */
    bool damaged;         /* at `size`, and not merely cut */
    weft_bytes chunk;     /* that is being written, or was last read */
} record_file;

/* These report their failures to the world. After one, chunks_free still works. */
INTERNAL weft_status chunks_init(record_file *f, weft_world *world, const char *path, uint64_t max_bytes);
/* Replaces the file with one that holds the chunk that has been begun, which is a save. */
INTERNAL weft_status chunks_create(record_file *f);
INTERNAL weft_status chunks_open(record_file *f);
/* False if closing the file has failed. */
INTERNAL bool chunks_free(record_file *f);
INTERNAL weft_status chunks_fail(const record_file *f, weft_status status, const char *format, ...) WEFT_PRINTF(3, 4);

/* Starts `chunk`, to which the caller appends the body. A save or a cut starts a segment after `frame` frames. */
INTERNAL void chunks_begin(record_file *f, int kind, uint64_t frame);
/* Appends `chunk` to the file in one write, and to the index. */
INTERNAL weft_status chunks_write(record_file *f);
/* Reads and checks the chunk at `*offset`, which moves past it. The body of a save comes without its prefix. */
INTERNAL weft_status chunks_read(record_file *f, uint64_t *offset, int kind, byte_reader *body);
/* Replaces the file with one that begins at a segment, which has a save. */
INTERNAL weft_status chunks_drop_before(record_file *f, size_t segment);

static inline record_segment *chunks_segment(const record_file *f, size_t index) {
    return (record_segment *)(void *)f->segments.items + index;
}

static inline size_t chunks_segment_count(const record_file *f) {
    return f->segments.count / sizeof(record_segment);
}

#endif
