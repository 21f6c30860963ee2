/* Telling the caller what went wrong: the world's last error, and its handler for mistakes. */
#ifndef WEFT_BASE_REPORT_H
#define WEFT_BASE_REPORT_H

#include "internal.h"

enum { MESSAGE_SIZE = 512 };

typedef struct reporter {
    void (*on_mistake)(void *user, const char *message);
    void *user;
    atomic_bool writing;  /* bodies on several threads can make mistakes at once */
    atomic_bool mistaken; /* set by each mistake, for a caller that has cleared it */
    char message[MESSAGE_SIZE];
} reporter;

/* Keeps a message for weft_world_error, and returns `status`. */
INTERNAL weft_status report_error(reporter *report, weft_status status, const char *format, ...) WEFT_PRINTF(3, 4);

/* The same for a broken rule, which also reaches the handler. Returns WEFT_MISTAKE if the handler does. */
INTERNAL weft_status report_mistake(reporter *report, const char *format, ...) WEFT_PRINTF(2, 3);

#endif
