/* A parsed file, and messages that point into it. Jansson keeps no positions, but it keeps keys in order and refuses
 * repeats, so the nth key or value in the tree is the nth in the text. */
#ifndef WEFT_SCENE_DOCUMENT_H
#define WEFT_SCENE_DOCUMENT_H

#include "scratch.h"

#include <jansson.h>

enum {
    MAX_NESTING = 200, /* of objects and arrays; it bounds every recursion over a document, Jansson's too */
    MAX_FILE_MIB = 256
};

typedef struct document {
    const weft_world *world;
    const char *file; /* as messages call it */
    weft_bytes text;  /* in UTF-8, without a byte order mark */
    json_t *root;
    weft_status status;
} document;

/* A value and its place. Jansson shares one true, false and null, so a value's address does not say where it is. */
typedef struct node {
    json_t *value; /* NULL past the last child, and for a missing member */
    json_t *owner;
    const char *key; /* in an object */
    size_t index;    /* in an array */
    bool at_key;     /* a message points at the key rather than the value */
} node;

INTERNAL node node_first(node owner);
INTERNAL node node_next(node child);
INTERNAL node node_key(node member);
/* For the format's own keys, where null is as good as replaced the key out. */
INTERNAL node node_member(node owner, const char *key);

/* Some writers spell every number with a point, so 2.0 counts. A larger one than 2^53 may have been rounded. */
INTERNAL bool is_whole_number(const json_t *value);
INTERNAL int64_t whole_number(const json_t *value);

#define EACH_CHILD(child, owner) for (node child = node_first(owner); (child).value; (child) = node_next(child))

/* These keep the message and the status, and return false for the caller to return. */

INTERNAL bool fail_file(document *doc, weft_status status, const char *cause);
INTERNAL bool fail_no_memory(document *doc);
INTERNAL bool fail_in_text(document *doc, const char *at, const char *format, ...) WEFT_PRINTF(3, 4);
INTERNAL bool fail_at(document *doc, node place, const char *format, ...) WEFT_PRINTF(3, 4);
/* Says what `subject` must be, and what was found. */
INTERNAL bool fail_type(document *doc, node place, const char *subject, const char *wanted);

/* The end of a path, if the whole would crowd the cause out of a message. */
INTERNAL const char *path_for_message(const char *path);

#endif
