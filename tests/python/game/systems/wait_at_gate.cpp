#include "game/systems/wait_at_gate.h"

#include <chrono>
#include <filesystem>
#include <thread>

/* Makes one folder, and then waits for up to two minutes for another. */
void game_wait_at_gate(const game_wait_at_gate_ctx *ctx) {
    const game_Gate &gate = *ctx->res.gate;
    if (gate.entered.length != 0) {
        std::filesystem::create_directory(gate.entered.text);
        for (int tries = 0; tries < 12000 && !std::filesystem::exists(gate.opened.text); tries++) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
    }
}
