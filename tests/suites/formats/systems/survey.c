#include "fort/systems/survey.h"

static inline void fort_survey(const fort_survey_ctx *ctx) {
    (void)ctx;
}
