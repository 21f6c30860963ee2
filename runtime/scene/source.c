#include "source.h"

#include "tokens.h"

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

/* Counts brackets before Jansson sees them, since its parser recurses. */
static bool check_nesting(document *doc) {
    const char *limit = doc->text.bytes + doc->text.length;
    token t = token_after((token){doc->text.bytes, doc->text.bytes}, limit);
    if (t.start == limit) {
        return fail_file(doc, WEFT_BAD_FILE, "the scene is empty; the least that one holds is {\"weft_scene\": 1}");
    }
    for (size_t depth = 0; t.start != limit; t = token_after(t, limit)) {
        depth -= depth != 0 && token_is(t, "}]") ? 1 : 0;
        if (token_is(t, "{[") && ++depth > MAX_NESTING) {
            return fail_in_text(
                doc, t.start, "brackets nest more than %d deep; use \"parent\" in place of \"children\"", MAX_NESTING);
        }
    }
    return true;
}

/* Jansson says how far it had read. The message points at the start of the token that it was in. */
static bool fail_syntax(document *doc, const json_error_t *error) {
    const char *limit = doc->text.bytes + doc->text.length;
    const char *stop = doc->text.bytes + error->position;
    token before = {doc->text.bytes, doc->text.bytes};
    token t = token_after(before, limit);
    while (t.end < stop && t.start != limit) {
        before = t;
        t = token_after(t, limit);
    }
    int shown = t.end - t.start < 60 ? (int)(t.end - t.start) : 60;
    const char *hint = token_hint(before, t);
    switch (json_error_code(error)) {
    case json_error_invalid_utf8:
        return fail_in_text(doc, stop, "this byte is not UTF-8; save the file as UTF-8");
    case json_error_premature_end_of_input:
        return fail_in_text(doc, stop,
                            stop == limit ? "the text ends early; is a closing bracket or quote missing?"
                                          : "the text holds a zero byte");
    case json_error_duplicate_key:
        return fail_in_text(doc, t.start, "the key %.*s is already in this object; keep one of the two", shown,
                            t.start);
    case json_error_numeric_overflow:
        return fail_in_text(doc, t.start,
                            "%.*s is too large for JSON; put a u64 in quotes, and give a float an exponent", shown,
                            t.start);
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return fail_in_text(doc, t.start, "a string cannot hold \\u0000");
    case json_error_end_of_input_expected:
        hint = token_is(t, "/#") ? hint : "a file holds one object, and this one has closed";
        break;
    default:
        break;
    }
    return fail_in_text(doc, t.start, "%s%s%s", error->text, hint ? "; " : "", hint ? hint : "");
}

static bool fail_no_memory(document *doc) {
    return fail_file(doc, WEFT_NO_MEMORY, weft_status_text(WEFT_NO_MEMORY));
}

static bool parse_text(document *doc) {
    json_error_t error = {0};
    errno = 0; /* Jansson reports some of malloc's refusals as syntax errors */
    doc->root = json_loadb(doc->text.bytes, doc->text.length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (!doc->root && (errno == ENOMEM || error.text[0] == 0 || json_error_code(&error) == json_error_out_of_memory)) {
        return fail_no_memory(doc);
    }
    return doc->root || fail_syntax(doc, &error);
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
    return doc->text.failed ? fail_no_memory(doc) : check_nesting(doc) && parse_text(doc);
}

void document_close(document *doc) {
    json_decref(doc->root);
    buffer_free(&doc->text);
}
