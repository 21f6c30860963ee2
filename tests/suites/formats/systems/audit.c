#include "fort/systems/audit.h"

static inline void fort_audit(const fort_audit_ctx *ctx) {
    fort_Tally *tally = ctx->res.tally;
    tally->hurt += (uint32_t)fort_audit_hurt_count(ctx);
    tally->born += (uint32_t)fort_audit_born_count(ctx);
    tally->stirred += (uint32_t)fort_audit_stirred_count(ctx);
    tally->left += (uint32_t)ctx->left.marked.count;
    tally->lifecycle += (uint32_t)(ctx->events.created.count + ctx->events.destroyed.count);
    tally->lifecycle += (uint32_t)(ctx->events.added.marked.count + ctx->events.removed.marked.count);
    tally->lifecycle += (uint32_t)(ctx->events.inserted.storm.count + ctx->events.removed.storm.count);
    for (size_t i = 0; i < ctx->events.mail.count; i++) {
        tally->mail += ctx->events.mail.items[i].stamp;
    }
}
