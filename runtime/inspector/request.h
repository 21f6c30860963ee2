/* One request while it is answered: its params, and its first failure.
 *
 * A failure sticks, so a method reads all its params and then tests `failed` once. A param that is missing has been
 * refused before the method runs, unless it is optional; then it reads as zero or NULL, and so does null. */
#ifndef WEFT_INSPECTOR_REQUEST_H
#define WEFT_INSPECTOR_REQUEST_H

#include "internal.h"
#include "values.h"

typedef enum rpc_error {
    RPC_NOT_JSON = -32700,
    RPC_NOT_A_REQUEST = -32600,
    RPC_NO_METHOD = -32601,
    RPC_BAD_PARAM = -32602,
    RPC_REFUSED = -32000,
    RPC_BUSY = -32001
} rpc_error;

typedef struct request {
    weft_inspector *inspector;
    weft_world *world;
    const weft_schema *schema;
    json_t *params; /* NULL if there are none */
    bool yields;    /* the next request must wait until the game has moved */
    bool postponed; /* and so must this one, which is then read again */
    bool failed;
    rpc_error error;
    weft_status status; /* for RPC_REFUSED */
    char message[INSPECTOR_MESSAGE_SIZE];
    weft_bytes blocks; /* of memory that lasts as long as the request */
} request;

/* These two return NULL, for a method to pass on. */
INTERNAL void *request_fail(request *r, rpc_error error, const char *format, ...) WEFT_PRINTF(3, 4);
INTERNAL void *request_refuse(request *r, weft_status status, const char *format, ...) WEFT_PRINTF(3, 4);
/* Whether a call on the world has succeeded. If not, the request fails with the world's own message. */
INTERNAL bool request_check(request *r, weft_status status);
/* The empty result if it has, or else NULL. */
INTERNAL json_t *request_done(request *r, weft_status status);

/* Has a block freed with the request, and returns it. NULL fails the request. */
INTERNAL void *request_keep(request *r, void *block);
INTERNAL void request_free(request *r);

/* A param as it was sent, null included; or NULL. */
INTERNAL json_t *param_raw(const request *r, const char *key);
/* The same, but NULL for null. */
INTERNAL json_t *param_given(const request *r, const char *key);
INTERNAL const char *param_text(request *r, const char *key);
INTERNAL bool param_bool(request *r, const char *key);
INTERNAL uint64_t param_count(request *r, const char *key, uint64_t fallback, uint64_t most);
/* A handle, and a handle whose entity is alive. */
INTERNAL weft_entity param_handle(request *r, const char *key);
INTERNAL weft_entity param_entity(request *r, const char *key);
/* The declaration that a param names. The key says what kind it is, as "component" or "system" does. */
INTERNAL const void *param_declaration(request *r, const char *key);

/* The text of a string that holds no zero byte, or else NULL. */
INTERNAL const char *plain_text(const json_t *string);
/* Reads a handle such as "3v1". */
INTERNAL bool handle_from_text(const char *text, weft_entity *out);

#endif
