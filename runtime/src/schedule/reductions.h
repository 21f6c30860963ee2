/* The reductions of one run of a system, across its jobs. commands/reducer.h says how one job takes contributions. */
#ifndef WEFT_SCHEDULE_REDUCTIONS_H
#define WEFT_SCHEDULE_REDUCTIONS_H

#include "bound_body.h"

/* A job calls this before its rows. */
INTERNAL void reductions_begin(const bound_body *b, size_t job, size_t job_count);
/* And this after each PARTIAL_ROWS of them, if the plan has `ordered_partials`. */
INTERNAL void reductions_end_partials(const bound_body *b, const job_context *job);
/* Folds what the jobs have gathered into the fields, once they have all finished. */
INTERNAL void reductions_fold(const bound_body *b, size_t job_count);

#endif
