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
    buffer text;      /* in UTF-8, without a byte order mark */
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

/* Reads and parses. Whatever the result, document_close must follow. */
SHARED bool document_open(document *doc, const weft_world *world, weft_scene_source source);
SHARED void document_close(document *doc);

SHARED node node_first(node owner);
SHARED node node_next(node child);
SHARED node node_key(node member);
/* For the format's own keys, where null is as good as leaving the key out. */
SHARED node node_member(node owner, const char *key);

/* Some writers spell every number with a point, so 2.0 counts. A larger one than 2^53 may have been rounded. */
SHARED bool is_whole_number(const json_t *value);
SHARED int64_t whole_number(const json_t *value);

#define EACH_CHILD(child, owner) for (node child = node_first(owner); (child).value; (child) = node_next(child))

/* These keep the message and the status, and return false for the caller to return. */

SHARED bool fail_whole(document *doc, weft_status status, const char *cause);
SHARED bool fail_in_text(document *doc, const char *at, const char *format, ...) WEFT_PRINTF(3, 4);
SHARED bool fail_at(document *doc, node place, const char *format, ...) WEFT_PRINTF(3, 4);
/* Says what `subject` must be, and what was found. */
SHARED bool fail_shape(document *doc, node place, const char *subject, const char *wanted);

/* The end of a path, if the whole would crowd the cause out of a message. */
SHARED const char *path_for_message(const char *path);

#endif
