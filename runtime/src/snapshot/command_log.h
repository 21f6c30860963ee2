/* Copies of what a system has queued and emitted but not yet committed. That is no part of a snapshot, so the sync test
 * compares these logs, in order to blame the system and not the commit that it shares with others. */
#ifndef WEFT_SNAPSHOT_COMMAND_LOG_H
#define WEFT_SNAPSHOT_COMMAND_LOG_H

#include "../schedule/bound_body.h"
#include "value_diff.h"

/* One command, or all the events of one accessor. */
typedef struct log_entry {
    const accessor *accessor;
    weft_command command;
    weft_entity entity;
    value_vec values;
} log_entry;

typedef ARRAY(log_entry) command_log;

/* Replaces a log with that of a body that ran as one job, or with an empty one for NULL. */
INTERNAL bool command_log_record(memory *mem, command_log *log, const bound_body *b);
INTERNAL void command_log_compare(value_diff *d, const command_log *left, const command_log *right);
INTERNAL void command_log_free(memory *mem, command_log *log);

#endif
