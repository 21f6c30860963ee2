/* Jansson's lexer collects each token in a buffer, which it doubles when it is full and keeps until the parse ends. If
 * that allocation is refused, the lexer drops the byte and carries on. A string or number then silently changes, and if
 * the byte was a closing quote, Jansson writes past the end of a block.
 *
 * So the buffer is made to grow before the document starts, where a dropped byte does no harm. Jansson is given
 * ["xxx...", <document>], whose first string, the padding, needs a buffer that holds the document's longest token. */
#include "parse.h"

#include "tokens.h"

enum {
    LOOKAHEAD = 8, /* the lexer also keeps the character after a token, and a final zero */
    SMALLEST_LEXER_BUFFER = 256
};

/* The parts of the text that Jansson is given, in order. */
enum { OPENING, PADDING, SEPARATOR, FIRST_VALUE, CLOSING, TRAILING_TEXT, PART_COUNT };

typedef struct text_part {
    const char *bytes; /* NULL for the padding */
    size_t length;
} text_part;

typedef struct padded_text {
    text_part parts[PART_COUNT];
    size_t lexer_buffer; /* the size that the padding makes it grow to */
    size_t part;         /* this and the next say how far Jansson has read */
    size_t offset;
} padded_text;

/* Goes over the tokens before Jansson does. It limits their nesting, since Jansson recurses, and finds the longest one
 * and the end of the first value. */
static bool pad_text(document *doc, padded_text *padded) {
    const char *start = doc->text.items;
    const char *limit = start + doc->text.count;
    token t = token_after((token){start, start}, limit);
    if (t.start == limit) {
        return fail_file(doc, WEFT_BAD_FILE, "the scene is empty; the least that one holds is {\"weft_scene\": 1}");
    }
    size_t lexer_buffer = SMALLEST_LEXER_BUFFER;
    const char *value_end = NULL;
    for (size_t depth = 0; t.start != limit; t = token_after(t, limit)) {
        depth -= depth != 0 && token_is(t, "}]") ? 1 : 0;
        if (token_is(t, "{[") && ++depth > MAX_NESTING) {
            return fail_in_text(
                doc, t.start, "brackets nest more than %d deep; use \"parent\" in place of \"children\"", MAX_NESTING);
        }
        if (depth == 0 && !value_end) {
            value_end = t.end;
        }
        while (lexer_buffer < (size_t)(t.end - t.start) + LOOKAHEAD) {
            lexer_buffer *= 2;
        }
    }
    const char *rest = value_end ? value_end : limit;
    *padded = (padded_text){.lexer_buffer = lexer_buffer};
    padded->parts[OPENING] = (text_part){"[\"", 2};
    padded->parts[PADDING] = (text_part){NULL, lexer_buffer / 4 * 3}; /* it ends far from any doubling */
    padded->parts[SEPARATOR] = (text_part){"\",", 2};
    padded->parts[FIRST_VALUE] = (text_part){start, (size_t)(rest - start)};
    padded->parts[CLOSING] = (text_part){"]", value_end ? 1 : 0};
    padded->parts[TRAILING_TEXT] = (text_part){rest, (size_t)(limit - rest)};
    return true;
}

static bool jansson_can_allocate(size_t size) {
    json_malloc_t allocate = NULL;
    json_free_t release = NULL;
    json_get_alloc_funcs(&allocate, &release);
    void *block = allocate(size);
    if (block) {
        release(block);
    }
    return block != NULL;
}

/* Jansson calls this once it has read all that it was given. If memory is still being refused at the end of the
 * padding, the buffer may be full, so the text ends there instead of giving the lexer a closing quote to drop. */
static size_t read_padded_text(void *out, size_t room, void *user) {
    padded_text *padded = user;
    while (padded->part < PART_COUNT && padded->offset == padded->parts[padded->part].length) {
        padded->part++;
        padded->offset = 0;
    }
    if (padded->part == PART_COUNT || (padded->part == SEPARATOR && !jansson_can_allocate(padded->lexer_buffer))) {
        padded->part = PART_COUNT;
        return 0;
    }
    text_part part = padded->parts[padded->part];
    size_t count = part.length - padded->offset < room ? part.length - padded->offset : room;
    if (part.bytes) {
        memcpy(out, part.bytes + padded->offset, count);
    } else {
        memset(out, 'x', count);
    }
    padded->offset += count;
    return count;
}

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Jansson calls a string that it had no memory to copy an invalid token. For a string that is really invalid it says
 * what is wrong. */
static bool is_lost_string(const json_error_t *error, token t) {
    return token_is(t, "\"") &&
           (starts_with(error->text, "invalid token") || starts_with(error->text, "string or '}' expected"));
}

/* Jansson says how far it had read. The message points at the start of the token that it was in. */
static bool fail_syntax(document *doc, const json_error_t *error, size_t position) {
    const char *limit = doc->text.items + doc->text.count;
    const char *stop = doc->text.items + position;
    token before = {doc->text.items, doc->text.items};
    token t = token_after(before, limit);
    while (t.end < stop && t.start != limit) {
        before = t;
        t = token_after(t, limit);
    }
    if (is_lost_string(error, t)) {
        return fail_no_memory(doc);
    }
    if (before.start == before.end && starts_with(error->text, "']' expected")) { /* that of the wrapping array */
        return fail_in_text(doc, t.start, "this is not JSON; a scene starts with {\"weft_scene\": 1");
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

/* Jansson leaves the message empty for most refused allocations, and the padding can fail for no other reason. */
static bool fail_parse(document *doc, const padded_text *padded, const json_error_t *error) {
    size_t start = padded->parts[OPENING].length + padded->parts[PADDING].length + padded->parts[SEPARATOR].length;
    if (error->text[0] == 0 || json_error_code(error) == json_error_out_of_memory || (size_t)error->position < start) {
        return fail_no_memory(doc);
    }
    size_t position = (size_t)error->position - start;
    if (position > padded->parts[FIRST_VALUE].length) {
        position -= padded->parts[CLOSING].length;
    }
    ASSERT(position <= doc->text.count);
    return fail_syntax(doc, error, position);
}

bool parse_text(document *doc) {
    padded_text padded = {0};
    if (!pad_text(doc, &padded)) {
        return false;
    }
    json_error_t error = {0};
    json_t *wrapper = json_load_callback(read_padded_text, &padded, JSON_REJECT_DUPLICATES, &error);
    if (!wrapper) {
        return fail_parse(doc, &padded, &error);
    }
    ASSERT(json_array_size(wrapper) == 2);
    bool buffer_grew = json_string_length(json_array_get(wrapper, 0)) == padded.parts[PADDING].length;
    doc->root = json_incref(json_array_get(wrapper, 1));
    json_decref(wrapper);
    return buffer_grew || fail_no_memory(doc);
}
