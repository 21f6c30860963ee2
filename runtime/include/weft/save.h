/* Saves that survive changes to the schema. A save holds a world's whole state and describes its own types, so a
 * later build finds each value by its name. Save and load between updates, or before the start. After a failure,
 * weft_world_error names the cause. A sub-app's world is no part of its main world's save, but has saves of its own. */
#ifndef WEFT_SAVE_H
#define WEFT_SAVE_H

#include "base.h"

WEFT_BEGIN_C

/* Replaces the file atomically: whatever happens, `path` holds all of the old save or all of the new one. */
weft_status weft_save_file(const weft_world *world, const char *path);

/* Replaces the world's state, and runs only `unload` and `load` hooks. If it fails, the world is untouched. If it
 * succeeds, weft_world_error lists what the schema had no place for, or is "". */
weft_status weft_load_file(weft_world *world, const char *path);

/* A save in memory. It starts zeroed, can be saved into again, and may outlive the world. */
typedef struct weft_save_buffer {
    unsigned char *bytes;
    size_t size; /* zero after a save has failed */
    size_t capacity;
    weft_allocator allocator; /* that of the first world saved into it */
} weft_save_buffer;

/* Frees the bytes, and zeroes the buffer. */
void weft_save_buffer_free(weft_save_buffer *buffer);

/* The same bytes as in a file. */
weft_status weft_save_memory(const weft_world *world, weft_save_buffer *buffer);
/* As weft_load_file, from the bytes of a save. */
weft_status weft_load_memory(weft_world *world, const void *bytes, size_t size);

/* ---- Options ---- */

/* Why saved data did not reach the loaded world. */
typedef enum weft_loss_kind {
    WEFT_LOSS_REMOVED,      /* the schema lacks the declaration, field or enum value, or has made the field transient */
    WEFT_LOSS_RETYPED,      /* the new type is of another sort, so the default stands */
    WEFT_LOSS_OUT_OF_RANGE, /* the new type cannot hold the number, so the default stands */
    WEFT_LOSS_ROUNDED,      /* the nearest float stands */
    WEFT_LOSS_CUT,          /* the end of a string, array or list did not fit */
    WEFT_LOSS_TOGGLE,       /* the component was disabled, and can no longer be */
    WEFT_LOSS_BY_POSITION,  /* an array gained or lost its enum index and changed length, so items may be misplaced */
    WEFT_LOSS_NOT_ADDED, /* a prefab's entities all lack a member, and a save of release 1.0 cannot tell if it is new */
    WEFT_LOSS_DEAD_LINK  /* the handle was dead, and the field's new `on_death` policy has been applied */
} weft_loss_kind;

/* One kind of loss at one place. Its strings last until the callback returns. */
typedef struct weft_loss {
    weft_loss_kind kind;
    const char *path; /* in the save's own names: "Bag.items[].weight", "Purse.amounts[gold]", "aim.local.turn" */
    size_t count;     /* of the values that it befell */
} weft_loss;

/* A few words for a kind of loss, such as "out of range". */
const char *weft_loss_text(weft_loss_kind kind);

/* A save as it was written, for a migration hook to read. */
typedef struct weft_archive weft_archive;

/* Options for a save. Fill it in by member name; zero always means the default. */
typedef struct weft_save_options {
    uint32_t game_version; /* the game's own number, for weft_archive_version */
} weft_save_options;

/* Options for a load. Fill it in by member name; zero always means the default. */
typedef struct weft_load_options {
    /* Hears of each loss, before `migrate` runs. */
    void (*on_loss)(void *user, const weft_loss *loss);
    /* For changes of meaning. `draft` is a world that holds all that was kept; change it as any other, but do not keep
     * or destroy it. With WEFT_OK its state becomes the real world's. Any other status ends the load. */
    weft_status (*migrate)(void *user, weft_world *draft, const weft_archive *old);
    void *user;
    size_t max_memory; /* bytes that the save may unpack to; default: 256 MiB plus 256 times its size */
    /* As `migrate`, and before it, if the save has templates. `draft` holds their entities, and has no resources. */
    weft_status (*migrate_templates)(void *user, weft_world *draft, const weft_archive *old);
} weft_load_options;

/* As weft_save_file; `options` may be NULL. */
weft_status weft_save_file_with(const weft_world *world, const char *path, const weft_save_options *options);
/* As weft_save_memory; `options` may be NULL. */
weft_status weft_save_memory_with(const weft_world *world, weft_save_buffer *buffer, const weft_save_options *options);
/* As weft_load_file; `options` may be NULL. */
weft_status weft_load_file_with(weft_world *world, const char *path, const weft_load_options *options);
/* As weft_load_memory; `options` may be NULL. */
weft_status weft_load_memory_with(weft_world *world, const void *bytes, size_t size, const weft_load_options *options);

/* ---- Reading the old values. All names are the save's, and all results last until the hook returns. ---- */

/* A value in a save, or none. Every function below accepts none, so calls can be chained. */
typedef struct weft_saved {
    const struct weft_saved_type *type;
    const unsigned char *bytes;
} weft_saved;

/* The `game_version` that it was saved with. */
uint32_t weft_archive_version(const weft_archive *old);

/* Every saved entity, in the order of the saved world's queries. The handles hold in the draft. */
weft_entity_span weft_archive_entities(const weft_archive *old);

/* A name may have its module in front: "audio.Source". A tag, prefab or pool gives a value with no fields. */
weft_saved weft_archive_component(const weft_archive *old, weft_entity entity, const char *name);
/* A resource, or none if it was absent. */
weft_saved weft_archive_resource(const weft_archive *old, const char *name);
/* A state's value, which is an enum's. */
weft_saved weft_archive_state(const weft_archive *old, const char *name);
/* A system's locals, or with a param's place in its context after the name, that param's: "aim.rig.camera". */
weft_saved weft_archive_local(const weft_archive *old, const char *system);
/* A list of the events that the world still held, oldest first. */
weft_saved weft_archive_events(const weft_archive *old, const char *name);

/* Whether it is a value, and not none. */
bool weft_saved_exists(weft_saved value);

/* A struct's field, by a name or a path such as "audio.volume". Also an item of an enum-indexed array, by name. */
weft_saved weft_saved_field(weft_saved value, const char *path);

/* The items of an array or list. Finding one takes time in `index`, unless items hold no strings, lists or bools. */
size_t weft_saved_count(weft_saved value);
/* One of them, or none past the end. */
weft_saved weft_saved_item(weft_saved value, size_t index);

/* A bool, integer, enum or flags; a u64 keeps its bits. Otherwise `fallback`. */
int64_t weft_saved_integer(weft_saved value, int64_t fallback);
/* A bool, integer or float. Otherwise `fallback`. */
double weft_saved_number(weft_saved value, double fallback);
/* A string, or the name of an enum's value. Otherwise NULL. */
const char *weft_saved_text(weft_saved value);
/* A handle. Otherwise null. */
weft_entity weft_saved_entity(weft_saved value);

WEFT_END_C

#endif
