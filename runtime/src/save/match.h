/* Finding what a save holds for each piece of a world's state: by its name or an earlier one, within its module. The
 * saved project stands for the present one, whatever either is called. Each saved key is given out once. */
#ifndef WEFT_SAVE_MATCH_H
#define WEFT_SAVE_MATCH_H

#include "archive.h"

typedef struct matcher {
    weft_archive *archive;
    const state_layout *layout;
    const weft_schema *schema;
    const char *project; /* what the saved project is called now */
    size_t next;         /* the record after the last match, which is the next one unless the schema has changed */
} matcher;

INTERNAL matcher matcher_for(weft_archive *a, const state_layout *layout, const weft_schema *schema);
/* Both give NULL for what is new to the schema. */
INTERNAL saved_record *match_record(matcher *m, state_key key);
INTERNAL saved_reader *match_reader(const matcher *m, const saved_record *record, state_key key);
/* The part of a saved name that finds a prefab or pool now, which lacks the project if that was renamed; else NULL. */
INTERNAL const char *match_prefab_name(const matcher *m, const char *name);

#endif
