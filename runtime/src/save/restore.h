/* Filling a new realm from an archive. A save has no tables, only the order of its entities: each joins the table that
 * its components now call for, in that order. So rows stand as they did, and tables that merge or split keep it too. */
#ifndef WEFT_SAVE_RESTORE_H
#define WEFT_SAVE_RESTORE_H

#include "converter.h"
#include "match.h"

/* The carriers of a saved component, which get another because the schema has come to require it. */
typedef struct grant {
    const storage *storage;
    saved_set receivers;
} grant;

typedef struct restorer {
    weft_archive *archive;
    realm *realm;
    matcher matcher;
    converter *converters;        /* by record */
    const saved_record **sources; /* by component id; NULL for a new one */
    ARRAY(grant) grants;
    uint64_t *carriers; /* working space: a bit by position */
    const char *fault;  /* why no world could have been in the saved state */
} restorer;

/* `x` starts zeroed but for its first three members. False with a `fault`, or else for want of memory. After that the
 * realm is fit only to be freed. */
INTERNAL bool restore_realm(restorer *x);
/* Whether the save is another game's: under another project name, with nothing that the schema knows. */
INTERNAL bool restore_is_foreign(const restorer *x);
INTERNAL void restore_report(const restorer *x, void (*tell)(void *user, const weft_loss *loss), void *user);
INTERNAL void restorer_free(restorer *x);

#endif
