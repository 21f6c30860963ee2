#include "source.h"

#include "parse.h"

#include <errno.h>

#define MAX_FILE_BYTES ((size_t)MAX_FILE_MIB << 20)

static bool read_file(document *doc, const char *path) {
    FILE *file = weft_file_open(doc->world, path, "rb");
    char chunk[4096];
    size_t count = sizeof chunk;
    while (file && count == sizeof chunk && !doc->text.failed && doc->text.length <= MAX_FILE_BYTES) {
        count = fread(chunk, 1, sizeof chunk, file);
        buffer_add(&doc->text, chunk, count);
    }
    bool ok = file && !ferror(file);
    if (!ok) {
        (void)snprintf(chunk, sizeof chunk, "cannot read the scene: %s", strerror(errno));
    }
    if (file) {
        (void)fclose(file);
    }
    return ok || fail_file(doc, WEFT_IO_ERROR, chunk);
}

static void add_code_point(buffer *text, uint32_t point) {
    static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = (unsigned)((point >= 0x80) + (point >= 0x800) + (point >= 0x10000));
    unsigned char bytes[4] = {(unsigned char)(lead[more] | point >> (6 * more))};
    for (unsigned i = 1; i <= more; i++) {
        bytes[i] = (unsigned char)(0x80 | (point >> (6 * (more - i)) & 0x3F));
    }
    buffer_add(text, bytes, more + 1);
}

static uint32_t utf16_unit(const buffer *raw, size_t at, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)raw->bytes + at;
    return at + 1 >= raw->length ? 0 : (uint32_t)(bytes[big_endian ? 0 : 1] << 8 | bytes[big_endian ? 1 : 0]);
}

static bool convert_utf16(document *doc, bool big_endian) {
    buffer raw = doc->text;
    doc->text = (buffer){.allocator = raw.allocator};
    bool whole = buffer_extend(&doc->text, 0) != NULL;
    for (size_t at = utf16_unit(&raw, 0, big_endian) == 0xFEFF ? 2 : 0; whole && at < raw.length; at += 2) {
        uint32_t point = utf16_unit(&raw, at, big_endian);
        uint32_t low = utf16_unit(&raw, at + 2, big_endian);
        if ((point & 0xFC00) == 0xD800 && (low & 0xFC00) == 0xDC00) {
            point = 0x10000 + ((point & 0x3FF) << 10 | (low & 0x3FF));
            at += 2;
        }
        whole = at + 1 < raw.length && (point < 0xD800 || point > 0xDFFF);
        if (whole) {
            add_code_point(&doc->text, point);
        }
    }
    buffer_free(&raw);
    return whole || doc->text.failed ||
           fail_in_text(doc, doc->text.bytes + doc->text.length, "the UTF-16 text has half a character here");
}

static bool text_starts_with(const buffer *text, const char *bytes, size_t count) {
    return text->length >= count && memcmp(text->bytes, bytes, count) == 0;
}

/* JSON starts with an ASCII character, so without a byte order mark its zero bytes show the encoding. */
static bool convert_to_utf8(document *doc) {
    buffer *text = &doc->text;
    bool little = text->length >= 2 && (text->bytes[1] == 0 || text_starts_with(text, "\xFF\xFE", 2));
    bool big = text->length >= 2 && (text->bytes[0] == 0 || text_starts_with(text, "\xFE\xFF", 2));
    if (little && (big || (text->length >= 4 && text->bytes[2] == 0 && text->bytes[3] == 0))) {
        return fail_file(doc, WEFT_BAD_FILE, "this is UTF-32 or not text at all; save a scene as UTF-8");
    }
    if (text_starts_with(text, "\xEF\xBB\xBF", 3)) {
        text->length -= 3;
        memmove(text->bytes, text->bytes + 3, text->length + 1);
    }
    return !(little || big) || convert_utf16(doc, big);
}

bool document_open(document *doc, const weft_world *world, weft_scene_source source) {
    const char *file = source.path;
    if (!file) {
        file = source.name ? source.name : "scene";
    }
    *doc = (document){.world = world, .file = path_for_message(file), .text.allocator = weft_world_allocator(world)};
    if (source.path && !read_file(doc, source.path)) {
        return false;
    }
    if ((source.path ? doc->text.length : source.length) > MAX_FILE_BYTES) {
        char cause[64];
        (void)snprintf(cause, sizeof cause, "a scene holds at most %d MiB", MAX_FILE_MIB);
        return fail_file(doc, WEFT_BAD_FILE, cause);
    }
    buffer_add(&doc->text, source.text, source.path || !source.text ? 0 : source.length);
    if (!doc->text.failed && !convert_to_utf8(doc)) {
        return false;
    }
    return doc->text.failed ? fail_no_memory(doc) : parse_text(doc);
}

void document_close(document *doc) {
    json_decref(doc->root);
    buffer_free(&doc->text);
}
