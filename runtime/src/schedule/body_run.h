/* What happens before and after each run of a body: filling in its context, settling change detection, and handing in
 * its events and commands. */
#ifndef WEFT_SCHEDULE_BODY_RUN_H
#define WEFT_SCHEDULE_BODY_RUN_H

#include "bound_body.h"

/* Brings the body's indexes, and the order of its sorted queries, up to date.
 * False if there is no memory, and then it must not run. */
INTERNAL bool body_refresh_indexes(const bound_body *b);
/* Fills in the first job's context. The body is told `dt` in place of the time's own. */
INTERNAL void body_begin(bound_body *b, const weft_time *time, float dt);
/* Compares what the body may have written, and clears the changes that it has now seen. `rows_compared` says that the
 * rows of `each` were compared as they ran. */
INTERNAL void body_end(bound_body *b, bool rows_compared);
/* These go around a run of other systems inside an exclusive one, whose changes are not its own writes. */
INTERNAL void body_suspend(bound_body *b);
INTERNAL void body_resume(bound_body *b);

INTERNAL void body_stage_events(bound_body *b);
INTERNAL void body_commit(bound_body *b);

/* What a body that did not run keeps of the events that it has not read: none at all; none, unless it holds them; the
 * backlog of each; or the backlog of declared events and every lifecycle event. */
typedef enum backlog_rule { BACKLOG_DROPPED, BACKLOG_NONE, BACKLOG_LIMITED, BACKLOG_WITH_LIFECYCLE } backlog_rule;
INTERNAL void body_skip_events(bound_body *b, backlog_rule rule);
INTERNAL uint64_t body_missed_events(const bound_body *b);

#endif
