/* What a test shares with the hooks and systems of this suite. */
#ifndef COMPOSITION_SCRIPT_H
#define COMPOSITION_SCRIPT_H

#include "support/mistakes.h"
#include "weft.h"

/* The `user` of a world. */
typedef struct script {
    mistake_log mistakes; /* first, for record_mistake */
    char hooks[128];
    const char *failing; /* the hook that is to fail */
} script;

static inline weft_status note_hook(const weft_world *world, const char *hook) {
    script *s = weft_world_user(world);
    size_t used = strlen(s->hooks);
    (void)snprintf(s->hooks + used, sizeof s->hooks - used, "%s", hook);
    return s->failing && strcmp(s->failing, hook) == 0 ? WEFT_BAD_VALUE : WEFT_OK;
}

/* The main app's frames that have reached `tick`, and the sub-app's that saw the next one do so. */
extern atomic_uint main_frames;
extern atomic_uint meetings;

#endif
