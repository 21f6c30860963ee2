#include "tokens.h"

static bool is_one_of(char c, const char *characters) {
    return c != 0 && strchr(characters, c);
}

token token_after(token last, const char *limit) {
    const char *start = last.end;
    while (start < limit && is_one_of(*start, " \t\r\n")) {
        start++;
    }
    const char *end = start < limit ? start + 1 : start;
    if (start < limit && *start == '"') {
        while (end < limit && *end != '"') {
            end += *end == '\\' && end + 1 < limit ? 2 : 1;
        }
        end += end < limit ? 1 : 0;
    } else if (start < limit && !is_one_of(*start, "{}[]:,")) {
        while (end < limit && !is_one_of(*end, "{}[]:,\" \t\r\n")) {
            end++;
        }
    }
    return (token){start, end};
}

bool token_is(token t, const char *characters) {
    return t.start != t.end && is_one_of(*t.start, characters);
}

static const char *hint_by_start(token t) {
    static const char comment[] = "JSON has no comments, but a scene and each entity may have a \"doc\"";
    static const char quotes[] = "use straight double quotes";
    static const char endless[] = "write \"inf\", \"-inf\" or \"nan\", with the quotes";
    static const char literal[] = "write true, false or null, in lower case";
    static const char space[] = "use an ordinary space here";
    static const char *const hints[][2] = {
        {"```", "remove the Markdown fence around the JSON"},
        {"/", comment},
        {"#", comment},
        {"'", quotes},
        {"\xE2\x80\x98", quotes},
        {"\xE2\x80\x9C", quotes},
        {"NaN", endless},
        {"Infinity", endless},
        {"-Infinity", endless},
        {"True", literal},
        {"False", literal},
        {"None", literal},
        {"NULL", literal},
        {"\xC2\xA0", space},
        {"\xEF\xBB\xBF", "delete the invisible byte order mark here"},
    };
    for (size_t i = 0; i < sizeof hints / sizeof hints[0]; i++) {
        size_t length = strlen(hints[i][0]);
        if ((size_t)(t.end - t.start) >= length && memcmp(t.start, hints[i][0], length) == 0) {
            return hints[i][1];
        }
    }
    return NULL;
}

const char *token_hint(token before, token t) {
    const char *hint = hint_by_start(t);
    if (hint || t.start == t.end) {
        return hint;
    }
    if (token_is(t, "}],:")) {
        return token_is(before, ",") && !token_is(t, ":") ? "remove the comma before it" : NULL;
    }
    if (before.start != before.end && !token_is(before, "{[:,")) {
        return "a comma or a colon may be missing before it";
    }
    if (token_is(t, "+-.0123456789")) {
        return "write a number like 12, -0.5 or 1e-3; keys and hexadecimal go in quotes";
    }
    if (token_is(t, "\"")) {
        return "close the quotes on the same line, and write a backslash as \\\\";
    }
    return token_is(t, "{[") ? NULL : "keys and text go in double quotes";
}
