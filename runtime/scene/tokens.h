/* Just enough of JSON's grammar to point at a place in a text, which need not be valid. Jansson does the parsing. */
#ifndef WEFT_SCENE_TOKENS_H
#define WEFT_SCENE_TOKENS_H

#include "internal.h"

/* A mark of punctuation, a string with its quotes, or a run of anything else. It is empty at the end of the text. */
typedef struct token {
    const char *start;
    const char *end;
} token;

/* The token after `last`. Start with an empty one at the start of the text. */
INTERNAL token token_after(token last, const char *limit);

/* Whether a token starts with one of these characters. */
INTERNAL bool token_is(token t, const char *characters);

/* A hint on how to fix a syntax error at `t`, or NULL. */
INTERNAL const char *token_hint(token before, token t);

#endif
