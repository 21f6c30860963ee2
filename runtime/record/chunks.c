#include "chunks.h"

#include "format.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>

weft_status chunks_fail(const record_file *f, weft_status status, const char *format, ...) {
    char cause[RECORD_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    return weft_world_fail(f->world, status, "%s: %s", f->path.items, cause);
}

static weft_status chunks_fail_memory(const record_file *f) {
    return chunks_fail(f, WEFT_NO_MEMORY, "no memory for the recording");
}

static weft_status chunks_fail_io(record_file *f, const char *action) {
    f->position = UINT64_MAX;
    f->appending = false;
    return errno == ENOMEM ? chunks_fail_memory(f)
                           : chunks_fail(f, WEFT_IO_ERROR, "cannot %s the recording: %s", action, strerror(errno));
}

weft_status chunks_init(record_file *f, weft_world *world, const char *path, uint64_t max_bytes) {
    weft_bytes empty = {.allocator = weft_world_allocator(world)};
    *f = (record_file){.world = world, .path = empty, .segments = empty, .chunk = empty, .position = UINT64_MAX};
    f->max_bytes = max_bytes != 0 ? max_bytes : DEFAULT_MAX_BYTES;
    f->max_bytes = f->max_bytes < (uint64_t)LONG_MAX ? f->max_bytes : (uint64_t)LONG_MAX; /* for fseek */
    if (!path) {
        return weft_world_mistake(world, "the path of a recording is NULL");
    }
    weft_bytes_append(&f->path, path, strlen(path) + 1);
    return f->path.failed ? weft_world_fail(world, WEFT_NO_MEMORY, "%s: no memory for the recording", path) : WEFT_OK;
}

bool chunks_free(record_file *f) {
    weft_bytes_free(&f->path);
    weft_bytes_free(&f->segments);
    weft_bytes_free(&f->chunk);
    return !f->file || fclose(f->file) == 0;
}

/* ---- The index ---- */

/* Takes in a chunk that lies at the end. A save or a cut says where its segment begins, in its first bytes. */
static bool index_chunk(record_file *f, int kind, uint64_t size, const unsigned char *prefix) {
    size_t count = chunks_segment_count(f);
    if (kind == CHUNK_FRAME) {
        f->last += count != 0;
        f->size += count != 0 ? size : 0;
        return count != 0;
    }
    byte_reader in = {prefix, CHUNK_PREFIX_SIZE, false};
    uint64_t first = bytes_take_fixed(&in, 8);
    uint64_t fingerprint = bytes_take_fixed(&in, 8);
    bool in_range = count == 0 ? kind == CHUNK_SAVE && first <= INT64_MAX
                               : first >= chunks_segment(f, 0)->first && first <= f->last;
    if (bytes_take_fixed(&in, 4) != bytes_checksum(prefix, 16) || !in_range) {
        return false;
    }
    while (count != 0 && chunks_segment(f, count - 1)->first > first) {
        f->last = chunks_segment(f, --count)->first;
    }
    record_segment *ended = count != 0 ? chunks_segment(f, count - 1) : NULL;
    if (ended && f->last != first) {
        ended->seconds *= (double)(first - ended->first) / (double)(f->last - ended->first);
    }
    f->segments.count = count * sizeof(record_segment);
    weft_bytes_append(&f->segments, &(record_segment){f->size, f->size + size, first, 0, kind == CHUNK_SAVE},
                      sizeof(record_segment));
    f->fingerprint = fingerprint;
    f->last = first;
    f->size += size;
    return !f->segments.failed;
}

/* ---- Writing ---- */

static weft_status chunks_reopen(record_file *f) {
    f->file = weft_file_open(f->world, f->path.items, "r+b");
    f->position = UINT64_MAX;
    f->appending = false;
    return f->file && setvbuf(f->file, NULL, _IONBF, 0) == 0 ? WEFT_OK : chunks_fail_io(f, "write");
}

static void put_file_header(weft_bytes *w) {
    weft_bytes_append(w, RECORD_MAGIC, RECORD_MAGIC_SIZE);
    bytes_put_fixed(w, RECORD_VERSION, 4);
}

void chunks_begin(record_file *f, int kind, uint64_t frame) {
    weft_bytes_clear(&f->chunk);
    bytes_put_fixed(&f->chunk, (uint64_t)kind, CHUNK_HEADER_SIZE);
    if (kind != CHUNK_FRAME) {
        bytes_put_fixed(&f->chunk, frame, 8);
        bytes_put_fixed(&f->chunk, f->fingerprint, 8);
        bytes_put_fixed(&f->chunk, f->chunk.failed ? 0 : bytes_checksum(f->chunk.items + CHUNK_HEADER_SIZE, 16), 4);
    }
}

/* Fills in the length and the checksums of the chunk, if it may be written. */
static weft_status seal_chunk(record_file *f) {
    weft_bytes *chunk = &f->chunk;
    size_t length = chunk->count - CHUNK_HEADER_SIZE;
    bytes_put_fixed(chunk, chunk->failed ? 0 : bytes_checksum(chunk->items + CHUNK_HEADER_SIZE, length), 4);
    if (chunk->failed || !weft_bytes_extend(&f->segments, sizeof(record_segment))) {
        return chunks_fail_memory(f);
    }
    f->segments.count -= sizeof(record_segment); /* so that the index has room */
    if (length > MAX_CHUNK_SIZE) {
        return chunks_fail(f, WEFT_IO_ERROR, "a frame or a save of %zu bytes is more than a recording can hold",
                           length);
    }
    if (f->size + chunk->count > f->max_bytes) {
        return chunks_fail(f, WEFT_IO_ERROR, "the recording would pass the %" PRIu64 " bytes of max_bytes",
                           f->max_bytes);
    }
    weft_bytes header = {.items = chunk->items, .count = 1, .capacity = CHUNK_HEADER_SIZE};
    bytes_put_fixed(&header, length, 4);
    bytes_put_fixed(&header, bytes_checksum(chunk->items, 5), 3);
    return WEFT_OK;
}

weft_status chunks_create(record_file *f) {
    weft_bytes *chunk = &f->chunk;
    f->size = RECORD_HEADER_SIZE;
    weft_status status = seal_chunk(f);
    size_t size = chunk->count;
    if (status != WEFT_OK || !weft_bytes_extend(chunk, RECORD_HEADER_SIZE)) {
        return status != WEFT_OK ? status : chunks_fail_memory(f);
    }
    const unsigned char *moved = memmove(chunk->items + RECORD_HEADER_SIZE, chunk->items, size);
    put_file_header(&(weft_bytes){.items = chunk->items, .capacity = RECORD_HEADER_SIZE});
    if (weft_file_replace(f->world, f->path.items, chunk->items, chunk->count) != WEFT_OK) {
        return chunks_fail_io(f, "write");
    }
    index_chunk(f, CHUNK_SAVE, size, moved + CHUNK_HEADER_SIZE);
    return chunks_reopen(f);
}

weft_status chunks_write(record_file *f) {
    const weft_bytes *chunk = &f->chunk;
    weft_status status = seal_chunk(f);
    if (status != WEFT_OK) {
        return status;
    }
    f->position = UINT64_MAX;
    if ((!f->appending && fseek(f->file, (long)f->size, SEEK_SET) != 0) ||
        fwrite(chunk->items, chunk->count, 1, f->file) != 1) {
        return chunks_fail_io(f, "write");
    }
    f->appending = true;
    index_chunk(f, chunk->items[0], chunk->count, (const unsigned char *)chunk->items + CHUNK_HEADER_SIZE);
    return WEFT_OK;
}

/* ---- Reading ---- */

static weft_status read_bytes(record_file *f, uint64_t offset, void *bytes, size_t size) {
    if (!f->file) {
        return chunks_fail(f, WEFT_IO_ERROR, "the recording could not be opened again");
    }
    f->appending = false;
    if (f->position != offset && fseek(f->file, (long)offset, SEEK_SET) != 0) {
        return chunks_fail_io(f, "read");
    }
    f->position = offset + size;
    if (fread(bytes, 1, size, f->file) == size) {
        return WEFT_OK;
    }
    f->position = UINT64_MAX;
    return ferror(f->file) ? chunks_fail_io(f, "read")
                           : chunks_fail(f, WEFT_BAD_FILE, "the recording has become shorter");
}

/* The size of the whole chunk, or zero if this is no chunk's header. */
static size_t size_of_chunk(const unsigned char *header) {
    byte_reader in = {header + 1, CHUNK_HEADER_SIZE - 1, false};
    uint64_t length = bytes_take_fixed(&in, 4);
    bool starts_segment = header[0] == CHUNK_SAVE || header[0] == CHUNK_CUT;
    bool sound = bytes_take_fixed(&in, 3) == (bytes_checksum(header, 5) & 0xFFFFFF) && length <= MAX_CHUNK_SIZE &&
                 (starts_segment ? length >= CHUNK_PREFIX_SIZE : header[0] == CHUNK_FRAME);
    return sound ? CHUNK_HEADER_SIZE + (size_t)length + CHUNK_CHECKSUM_SIZE : 0;
}

weft_status chunks_read(record_file *f, uint64_t *offset, int kind, byte_reader *body) {
    unsigned char header[CHUNK_HEADER_SIZE];
    weft_status status = read_bytes(f, *offset, header, sizeof header);
    size_t size = status == WEFT_OK && header[0] == kind ? size_of_chunk(header) : 0;
    if (size != 0 && *offset + size <= f->size) {
        size_t length = size - CHUNK_HEADER_SIZE - CHUNK_CHECKSUM_SIZE;
        weft_bytes_clear(&f->chunk);
        unsigned char *bytes = weft_bytes_extend(&f->chunk, length + CHUNK_CHECKSUM_SIZE);
        status = bytes ? read_bytes(f, *offset + sizeof header, bytes, f->chunk.count) : chunks_fail_memory(f);
        if (status == WEFT_OK &&
            bytes_take_fixed(&(byte_reader){bytes + length, 4, false}, 4) == bytes_checksum(bytes, length)) {
            *body = (byte_reader){bytes, length, false};
            bytes_take(body, kind == CHUNK_FRAME ? 0 : CHUNK_PREFIX_SIZE);
            *offset += size;
            return WEFT_OK;
        }
    }
    return status != WEFT_OK ? status
                             : chunks_fail(f, WEFT_BAD_FILE, "the recording is damaged at byte %" PRIu64, *offset);
}

/* Only headers are checked here. A short chunk is read whole, which is quicker than a seek. */
static weft_status index_file(record_file *f, uint64_t end) {
    unsigned char bytes[512];
    weft_status status = WEFT_OK;
    while (status == WEFT_OK && !f->damaged && end - f->size >= CHUNK_HEADER_SIZE) {
        status = read_bytes(f, f->size, bytes, CHUNK_HEADER_SIZE);
        size_t size = status == WEFT_OK ? size_of_chunk(bytes) : 0;
        if (size > end - f->size) {
            break;
        }
        if (size != 0) {
            size_t rest = (size < sizeof bytes ? size : sizeof bytes) - CHUNK_HEADER_SIZE;
            status = read_bytes(f, f->position, bytes + CHUNK_HEADER_SIZE, rest);
        }
        f->damaged = status != WEFT_OK || size == 0 || !index_chunk(f, bytes[0], size, bytes + CHUNK_HEADER_SIZE);
    }
    if (status == WEFT_OK && f->segments.failed) {
        return chunks_fail_memory(f);
    }
    if (status == WEFT_OK && chunks_segment_count(f) == 0) {
        return chunks_fail(f, WEFT_BAD_FILE, "the recording is %s its first save",
                           f->damaged ? "damaged at" : "cut short in");
    }
    return status;
}

weft_status chunks_open(record_file *f) {
    f->file = weft_file_open(f->world, f->path.items, "rb");
    unsigned char header[RECORD_HEADER_SIZE] = {0};
    size_t got = f->file ? fread(header, 1, sizeof header, f->file) : 0;
    long end = f->file && !ferror(f->file) && fseek(f->file, 0, SEEK_END) == 0 ? ftell(f->file) : -1;
    if (end < 0) {
        return chunks_fail_io(f, "read");
    }
    if (got != sizeof header || (size_t)end < got || memcmp(header, RECORD_MAGIC, RECORD_MAGIC_SIZE) != 0) {
        return chunks_fail(f, WEFT_BAD_FILE, "this is not a recording");
    }
    uint64_t version = bytes_take_fixed(&(byte_reader){header + RECORD_MAGIC_SIZE, 4, false}, 4);
    if (version != RECORD_VERSION) {
        return chunks_fail(f, WEFT_BAD_FILE, "the recording has format %" PRIu64 ", and this release reads format %d",
                           version, RECORD_VERSION);
    }
    if ((uint64_t)end > f->max_bytes) {
        return chunks_fail(f, WEFT_BAD_FILE, "the recording has %ld bytes, more than the %" PRIu64 " of max_bytes", end,
                           f->max_bytes);
    }
    f->size = RECORD_HEADER_SIZE;
    return index_file(f, (uint64_t)end);
}

/* The file is closed meanwhile, since Windows cannot replace an open one. */
weft_status chunks_drop_before(record_file *f, size_t segment) {
    uint64_t dropped = chunks_segment(f, segment)->start - RECORD_HEADER_SIZE;
    size_t size = (size_t)(f->size - dropped - RECORD_HEADER_SIZE);
    weft_bytes kept = {.allocator = f->chunk.allocator};
    put_file_header(&kept);
    void *room = weft_bytes_extend(&kept, size);
    weft_status status = room ? read_bytes(f, dropped + RECORD_HEADER_SIZE, room, size) : chunks_fail_memory(f);
    if (status != WEFT_OK) {
        weft_bytes_free(&kept);
        return status;
    }
    (void)fclose(f->file);
    status = weft_file_replace(f->world, f->path.items, kept.items, kept.count);
    weft_bytes_free(&kept);
    if (status == WEFT_OK) {
        f->size -= dropped;
        f->segments.count -= segment * sizeof(record_segment);
        memmove(f->segments.items, chunks_segment(f, segment), f->segments.count);
        for (size_t i = 0; i < chunks_segment_count(f); i++) {
            chunks_segment(f, i)->start -= dropped;
            chunks_segment(f, i)->frames -= dropped;
        }
    }
    weft_status reopened = chunks_reopen(f);
    return status != WEFT_OK ? status : reopened;
}
