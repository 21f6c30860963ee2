/* Any bytes are a stream of requests to a running game. Every reply is one line of JSON-RPC, a request with a bad param
 * changes nothing, the game comes out of any pause, and the world stays sound. */
#define _POSIX_C_SOURCE 200809L

#include "fuzz/target.h"
#include "game.h"
#include "weft/inspector.h"

#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

enum { MAX_FRAMES = 40 };

typedef struct client {
    weft_world *world;
    weft_inspector *inspector;
    const char *rest;
    size_t left;
    size_t replies;
    int last_error;
} client;

static void require(bool holds, const weft_world *world, const char *rule) {
    if (!holds) {
        (void)fprintf(stderr, "broken: %s (%s)\n", rule, weft_world_error(world));
        abort();
    }
}

static void take_reply(void *user, const char *bytes, size_t size) {
    client *c = user;
    json_t *reply = json_loadb(bytes, size, JSON_ALLOW_NUL, NULL);
    const json_t *error = json_object_get(reply, "error");
    require(reply && memchr(bytes, '\n', size) == bytes + size - 1, c->world, "a reply is one line of JSON");
    require(json_object_get(reply, "id") && !error != !json_object_get(reply, "result"), c->world,
            "a reply has an id, and a result or an error");
    require(!error || json_string_length(json_object_get(error, "message")) != 0, c->world, "an error has a reason");
    c->replies++;
    c->last_error = (int)json_integer_value(json_object_get(error, "code"));
    json_decref(reply);
}

/* The fuzzer must not name files, however it spells the method. */
static bool names_a_file(const char *line, size_t size) {
    json_t *request = json_loadb(line, size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    const char *method = json_string_value(json_object_get(request, "method"));
    static const char *const takers[] = {"world.save", "world.load", "time.record", "time.open", "code.swap"};
    bool names = false;
    for (size_t i = 0; method && i < sizeof takers / sizeof *takers; i++) {
        names = names || strcmp(method, takers[i]) == 0;
    }
    json_decref(request);
    return names;
}

/* Each line arrives in two parts. */
static bool feed_line(void *user) {
    client *c = user;
    if (c->left == 0) {
        return false;
    }
    const char *end = memchr(c->rest, '\n', c->left);
    size_t size = end ? (size_t)(end - c->rest) + 1 : c->left;
    if (names_a_file(c->rest, size)) {
        weft_inspector_feed(c->inspector, "\n", 1);
    } else {
        weft_inspector_feed(c->inspector, c->rest, size / 2);
        weft_inspector_feed(c->inspector, c->rest + size / 2, size - size / 2);
    }
    c->rest += size;
    c->left -= size;
    return true;
}

static weft_world *make_world(void) {
    weft_world *world = game_world_create(&(weft_config){.threads = 1});
    weft_entity raider = game_Raider_spawn(world, NULL);
    weft_entity tank = game_Tank_spawn(world, NULL);
    weft_entity_set_name(world, raider, "Olaf");
    game_Sample_set(world, raider, game_Sample_default());
    game_Target_set(world, raider, (game_Target){tank, tank});
    game_Carried_set(world, weft_entity_first_child(world, tank), (game_Carried){raider});
    return world;
}

/* A step may ask for billions of frames, of which the game runs only so many. */
static void play(client *c) {
    for (int frame = 0; frame < MAX_FRAMES && (c->left != 0 || frame < 3); frame++) {
        feed_line(c);
        weft_world_flush(c->world);
        uint64_t before = weft_world_hash(c->world);
        size_t replies = c->replies;
        bool waited = weft_inspector_poll(c->inspector);
        if (!waited && c->replies == replies + 1 && c->last_error != 0 && c->last_error != -32000) {
            require(weft_world_hash(c->world) == before, c->world, "a bad request changes nothing");
        }
        weft_update(c->world, 1.0F / 60);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char recording[] = "/tmp/weft-request-XXXXXX";
    int file = mkstemp(recording);
    client c = {.world = make_world(), .rest = (const char *)data, .left = size};
    require(file >= 0 && close(file) == 0 && setenv("WEFT_INSPECTOR_RECORD", recording, 1) == 0, c.world,
            "it has a file");
    c.inspector = weft_inspector_attach(
        c.world, &(weft_inspector_options){.while_paused = feed_line, .send = take_reply, .user = &c});
    require(c.inspector, c.world, "it attaches");
    play(&c);
    require(!weft_world_verify(c.world), c.world, "the world is sound");
    weft_world_destroy(c.world);
    unlink(recording);
    return 0;
}
