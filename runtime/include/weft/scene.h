/* Scenes: entities as readable JSON. This is an optional library that needs Jansson, so weft.h does not include it.
 *
 * When a call fails, weft_world_error says why; for a mistake in a file, as "file:line:column: error: text". A file is
 * checked whole before the world changes. Calls that change the world are for the host and for exclusive systems. */
#ifndef WEFT_SCENE_H
#define WEFT_SCENE_H

#include "../weft.h"

/* The value of "weft_scene" in the files that this release writes. It reads every earlier version too. */
#define WEFT_SCENE_VERSION 1

WEFT_BEGIN_C

/* Where a scene's JSON is: in the file at `path`, or if that is NULL in `length` bytes at `text`. */
typedef struct weft_scene_source {
    const char *path;
    const char *text;
    size_t length;
    const char *name; /* of the scene; default: the file's name without folder and extension, or else "scene" */
} weft_scene_source;

/* The scene in a file. */
WEFT_INLINE weft_scene_source weft_scene_file(const char *path) {
    weft_scene_source source = {path, NULL, 0, NULL};
    return source;
}

/* The scene in a C string. */
WEFT_INLINE weft_scene_source weft_scene_string(const char *name, const char *text) {
    weft_scene_source source = {NULL, text, text ? strlen(text) : 0, name};
    return source;
}

/* Makes a file's entities, without keeping track of them. Those with no parent in the file become children of `parent`,
 * unless that is null. `first`, if given, gets the file's first entity. */
weft_status weft_scene_spawn(weft_world *world, weft_scene_source source, weft_entity parent, weft_entity *first);

/* A loaded scene is an entity, and its members are that entity's descendants. Nothing about it is kept outside the
 * world, so a restore or a load brings back exactly the scenes, and the active one, that the world had then. */

/* Loads a scene beside those already there; it becomes the active one if none is. `scene` may be NULL. */
weft_status weft_scene_load(weft_world *world, weft_scene_source source, weft_entity *scene);

/* Checks a file, unloads the active scene, and loads the file as the new active one. A switch that fails leaves
 * the world as it was. */
weft_status weft_scene_switch(weft_world *world, weft_scene_source source, weft_entity *scene);

/* Destroys a scene and its members. WEFT_NOT_FOUND for an entity that is not a scene. */
weft_status weft_scene_unload(weft_world *world, weft_entity scene);

/* Chooses the scene that weft_scene_switch replaces, or with null none. The members of every scene still run. */
weft_status weft_scene_set_active(weft_world *world, weft_entity scene);

/* The active scene, or null. */
weft_entity weft_scene_active(const weft_world *world);

/* The scene that was loaded first, or null. weft_entity_next_sibling gives the others. */
weft_entity weft_scene_first(const weft_world *world);

/* The scene with exactly this name, or null. A name that was taken has gained a number, as in "cave (1)". */
weft_entity weft_scene_find(const weft_world *world, const char *name);

/* A scene's name, borrowed until it is unloaded; NULL for an entity that is not a scene. */
const char *weft_scene_name(const weft_world *world, weft_entity scene);

/* The scene that an entity belongs to or is, or null. */
weft_entity weft_scene_of(const weft_world *world, weft_entity entity);

/* What to export. Fill it in by member name; zero always means the default, and so does a NULL pointer to it. */
typedef struct weft_scene_selection {
    weft_entity root;  /* an entity with its descendants, or a scene's members; default: every entity */
    bool resources;    /* the resources too */
    bool cut_dangling; /* write null for a reference to an unnamed entity that is left out, where the default fails */
} weft_scene_selection;

/* Writes a scene file. One that is already there is replaced only once the new one is whole. */
weft_status weft_scene_export_file(const weft_world *world, const char *path, const weft_scene_selection *selection);

/* JSON that ends with a zero byte, in memory from a world's allocator. It may outlive the world. */
typedef struct weft_scene_json {
    char *text;
    size_t length;
    size_t capacity;
    weft_allocator allocator;
} weft_scene_json;

/* Writes a scene to memory. After a failure `json` is empty. */
weft_status weft_scene_export_memory(const weft_world *world, weft_scene_json *json,
                                     const weft_scene_selection *selection);

/* Frees the text, and zeroes `json`. */
void weft_scene_json_free(weft_scene_json *json);

WEFT_END_C

#endif
