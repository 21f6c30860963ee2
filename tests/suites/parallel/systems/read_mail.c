#include "game/systems/read_mail.h"

static inline void game_read_mail(const game_read_mail_ctx *ctx) {
    for (size_t i = 0; i < ctx->events.letter.count; i++) {
        game_Letter letter = ctx->events.letter.items[i];
        ctx->res.mail->disorder += letter.number != ctx->res.mail->next[letter.sender]++;
    }
}
