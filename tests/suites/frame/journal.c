#include "journal.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void (*journal_meddling)(weft_world *world);
weft_world *journal_world;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char words[4096];

void note(const char *format, ...) {
    char word[256];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(word, sizeof word, format, values);
    va_end(values);
    pthread_mutex_lock(&lock);
    size_t used = strlen(words);
    (void)snprintf(words + used, sizeof words - used, "%s%s", used != 0 ? " " : "", word);
    pthread_mutex_unlock(&lock);
}

const char *journal_take(void) {
    static char taken[sizeof words];
    memcpy(taken, words, sizeof words);
    words[0] = '\0';
    return taken;
}
