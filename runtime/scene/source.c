#include "source.h"

#include "parse.h"

#include <errno.h>

#define MAX_FILE_BYTES ((size_t)MAX_FILE_MIB << 20)

static bool read_file(document *doc, const char *path) {
    FILE *file = weft_file_open(doc->world, path, "rb");
    char chunk[4096];
    size_t count = sizeof chunk;
    while (file && count == sizeof chunk && !doc->text.failed && doc->text.count <= MAX_FILE_BYTES) {
        count = fread(chunk, 1, sizeof chunk, file);
        weft_bytes_append(&doc->text, chunk, count);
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

static void add_code_point(weft_bytes *text, uint32_t point) {
    static const unsigned char lead[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = (unsigned)((point >= 0x80) + (point >= 0x800) + (point >= 0x10000));
    unsigned char bytes[4] = {(unsigned char)(lead[more] | point >> (6 * more))};
    for (unsigned i = 1; i <= more; i++) {
        bytes[i] = (unsigned char)(0x80 | (point >> (6 * (more - i)) & 0x3F));
    }
    weft_bytes_append(text, bytes, more + 1);
}

static uint32_t utf16_unit(const weft_bytes *raw, size_t at, bool big_endian) {
    const unsigned char *bytes = (const unsigned char *)raw->items + at;
    return at + 1 >= raw->count ? 0 : (uint32_t)(bytes[big_endian ? 0 : 1] << 8 | bytes[big_endian ? 1 : 0]);
}

static bool convert_utf16(document *doc, bool big_endian) {
    weft_bytes raw = doc->text;
    doc->text = (weft_bytes){.allocator = raw.allocator};
    bool whole = true;
    for (size_t at = utf16_unit(&raw, 0, big_endian) == 0xFEFF ? 2 : 0; whole && at < raw.count; at += 2) {
        uint32_t point = utf16_unit(&raw, at, big_endian);
        uint32_t low = utf16_unit(&raw, at + 2, big_endian);
        if ((point & 0xFC00) == 0xD800 && (low & 0xFC00) == 0xDC00) {
            point = 0x10000 + ((point & 0x3FF) << 10 | (low & 0x3FF));
            at += 2;
        }
        whole = at + 1 < raw.count && (point < 0xD800 || point > 0xDFFF);
        if (whole) {
            add_code_point(&doc->text, point);
        }
    }
    weft_bytes_free(&raw);
    return whole || !weft_bytes_text(&doc->text) ||
           fail_in_text(doc, doc->text.items + doc->text.count, "the UTF-16 text has half a character here");
}

static bool text_starts_with(const weft_bytes *text, const char *bytes, size_t count) {
    return text->count >= count && memcmp(text->items, bytes, count) == 0;
}

/* JSON starts with an ASCII character, so without a byte order mark its zero bytes show the encoding. */
static bool convert_to_utf8(document *doc) {
    weft_bytes *text = &doc->text;
    bool little = text->count >= 2 && (text->items[1] == 0 || text_starts_with(text, "\xFF\xFE", 2));
    bool big = text->count >= 2 && (text->items[0] == 0 || text_starts_with(text, "\xFE\xFF", 2));
    if (little && (big || (text->count >= 4 && text->items[2] == 0 && text->items[3] == 0))) {
        return fail_file(doc, WEFT_BAD_FILE, "this is UTF-32 or not text at all; save a scene as UTF-8");
    }
    if (text_starts_with(text, "\xEF\xBB\xBF", 3)) {
        weft_bytes_drop_front(text, 3);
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
    if ((source.path ? doc->text.count : source.length) > MAX_FILE_BYTES) {
        char cause[64];
        (void)snprintf(cause, sizeof cause, "a scene holds at most %d MiB", MAX_FILE_MIB);
        return fail_file(doc, WEFT_BAD_FILE, cause);
    }
    weft_bytes_append(&doc->text, source.text, source.path || !source.text ? 0 : source.length);
    if (!doc->text.failed && !convert_to_utf8(doc)) {
        return false;
    }
    return weft_bytes_text(&doc->text) ? parse_text(doc) : fail_no_memory(doc);
}

void document_close(document *doc) {
    json_decref(doc->root);
    weft_bytes_free(&doc->text);
}
