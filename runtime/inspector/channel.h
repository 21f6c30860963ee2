/* Lines in and lines out, over a Unix socket or through the game's own functions. Only channel_wait ever waits. */
#ifndef WEFT_INSPECTOR_CHANNEL_H
#define WEFT_INSPECTOR_CHANNEL_H

#include "internal.h"

#include <sys/un.h>

enum { MAX_REPLY_BYTES = 16 << 20 };

typedef struct channel {
    void (*send)(void *user, const char *bytes, size_t size); /* NULL for a socket */
    void *user;
    struct sockaddr_un address;
    int socket;   /* -1 without a connection */
    double retry; /* when to try to connect again */
    bool hung_up; /* the client will send no more */
    weft_bytes input;
    size_t taken;   /* bytes at its front whose lines have been given out */
    size_t scanned; /* bytes after those that hold no line end */
    bool skipping;  /* the rest of a line that was too long */
    weft_bytes output;
    size_t sent; /* bytes at its front */
} channel;

typedef enum line_kind { LINE_NONE, LINE_WHOLE, LINE_TOO_LONG } line_kind;

/* Seconds since some moment. */
INTERNAL double monotonic_seconds(void);

/* Makes `c` a channel to the socket at `path`, which need not exist yet. Returns why it may not be, or NULL. */
INTERNAL const char *channel_aim(channel *c, const char *path);
INTERNAL void channel_free(channel *c);

/* Connects if that is due, and reads what has arrived. */
INTERNAL void channel_receive(channel *c);
INTERNAL bool channel_feed(channel *c, const void *bytes, size_t size);
/* Gives the next line without its end. It lasts until the channel next gets bytes. */
INTERNAL line_kind channel_next_line(channel *c, const char **line, size_t *size);
/* Has the whole line that was given last given again. */
INTERNAL void channel_put_back(channel *c, const char *line);
/* Whether channel_next_line may have anything to give. */
INTERNAL bool channel_has_input(const channel *c);

/* Queues a line. False if it is too long or there is no memory, and then nothing is queued. */
INTERNAL bool channel_put(channel *c, const json_t *reply);
/* Sends as much as the client takes. False if the connection has just ended. */
INTERNAL bool channel_flush(channel *c);
/* Sleeps until there is something to read or room to write, for at most so long. */
INTERNAL void channel_wait(const channel *c, double seconds);

#endif
