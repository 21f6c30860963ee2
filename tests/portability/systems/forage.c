#include "hive/systems/forage.h"

static void write_up(const hive_forage_ctx *ctx, hive_forage_row row) {
    hive_Visit visit = {.mood = row.load ? HIVE_MOOD_CALM : HIVE_MOOD_HUNGRY, .at = ctx->time.elapsed, .step = -1};
    visit.tick = ctx->time.tick << 33;
    hive_Visit_list_push(ctx->heap, &row.diary->visits, visit);
    weft_string_append(ctx->heap, &row.diary->text, row.load ? ", home" : ", away");
    hive_Sting_queue_enable(ctx->enable.sting, row.entity, row.load != NULL);
}

static inline void hive_forage(const hive_forage_ctx *ctx, hive_forage_row row) {
    uint64_t turn = (ctx->time.frame + row.entity.index) % 16;
    if (row.flight->energy < 0) {
        weft_queue_destroy(ctx->destroy, row.entity);
    } else if (turn == 0 && row.load) {
        hive_Delivered_emit(ctx->emit.delivered, (hive_Delivered){.bee = row.entity, .grams = row.load->grams});
        hive_Load_queue_remove(ctx->remove.load, row.entity);
        hive_Tired_queue_add(ctx->add.tired, row.entity);
    } else if (turn == 0) {
        hive_Load load = {.grams = row.place->x * row.place->x / 7, .source = ctx->res.season->queen};
        hive_Load_queue_add(ctx->add.load, row.entity, load);
    } else if (turn == 4) {
        hive_Tired_queue_remove(ctx->remove.tired, row.entity);
    }
    if (turn == 0 && row.diary) {
        write_up(ctx, row);
    }
}
