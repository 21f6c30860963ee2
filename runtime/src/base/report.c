#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The text is formatted apart, since an argument may be the last message. Of two threads that report at the same
 * moment, one has its message kept, and neither waits. */
weft_status report_error(reporter *report, weft_status status, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (!atomic_exchange(&report->writing, true)) {
        memcpy(report->message, message, strlen(message) + 1);
        atomic_store(&report->writing, false);
    }
    return status;
}

weft_status report_mistake(reporter *report, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(message, sizeof message, format, values);
    va_end(values);
    report_error(report, WEFT_MISTAKE, "%s", message);
    atomic_store(&report->mistaken, true);
    if (!report->on_mistake) {
        (void)fprintf(stderr, "weft: %s\n", message);
        abort();
    }
    report->on_mistake(report->user, message);
    return WEFT_MISTAKE;
}

const char *weft_status_text(weft_status status) {
    static const char *const texts[] = {
        [WEFT_OK] = "ok",
        [WEFT_STALE_ENTITY] = "stale entity",
        [WEFT_NO_MEMORY] = "no memory",
        [WEFT_NOT_FOUND] = "not found",
        [WEFT_BAD_VALUE] = "bad value",
        [WEFT_PARENT_CYCLE] = "parent cycle",
        [WEFT_ENDLESS_HOOKS] = "endless hooks",
        [WEFT_IO_ERROR] = "input or output error",
        [WEFT_BAD_FILE] = "bad file",
        [WEFT_DESYNC] = "desync",
        [WEFT_MISTAKE] = "mistake",
    };
    return (size_t)status < LENGTH_OF(texts) ? texts[status] : "unknown status";
}
