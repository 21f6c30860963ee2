#include "channel.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_WAITING_BYTES = 2 * WEFT_INSPECTOR_MAX_REQUEST, CONNECTS_PER_SECOND = 4 };

double monotonic_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* ---- The connection ---- */

/* Whoever can put a socket in the folder can read and change the world, and write files as the game's user. */
static const char *why_folder_is_unsafe(struct sockaddr_un address) {
    struct stat folder;
    if (lstat(dirname(address.sun_path), &folder) != 0) {
        return "its folder does not exist or cannot be reached";
    }
    if (!S_ISDIR(folder.st_mode)) {
        return "its folder is a link or a file";
    }
    if (folder.st_uid != geteuid()) {
        return "its folder belongs to another user";
    }
    return (folder.st_mode & (S_IRWXG | S_IRWXO)) != 0 ? "its folder is open to other users; give it the mode 0700"
                                                       : NULL;
}

const char *channel_aim(channel *c, const char *path) {
    if (strlen(path) >= sizeof c->address.sun_path) {
        return "the path is too long for a socket";
    }
    c->address.sun_family = AF_UNIX;
    memcpy(c->address.sun_path, path, strlen(path) + 1);
    return why_folder_is_unsafe(c->address);
}

static void hang_up(channel *c) {
    if (c->socket >= 0) {
        close(c->socket);
    }
    weft_bytes_free(&c->input);
    weft_bytes_free(&c->output);
    *c = (channel){.send = c->send, .user = c->user, .address = c->address, .socket = -1, .retry = c->retry};
}

static void connect_if_due(channel *c) {
    double now = monotonic_seconds();
    if (now < c->retry) {
        return;
    }
    c->retry = now + 1.0 / CONNECTS_PER_SECOND;
    c->socket = why_folder_is_unsafe(c->address) ? -1 : socket(AF_UNIX, SOCK_STREAM, 0);
    if (c->socket >= 0 && (fcntl(c->socket, F_SETFD, FD_CLOEXEC) != 0 || fcntl(c->socket, F_SETFL, O_NONBLOCK) != 0 ||
                           connect(c->socket, (const struct sockaddr *)&c->address, sizeof c->address) != 0)) {
        hang_up(c);
    }
}

void channel_free(channel *c) {
    channel_flush(c);
    hang_up(c);
}

static bool must_try_later(void) {
    return errno == EAGAIN || errno == EWOULDBLOCK || errno == EINTR;
}

/* ---- Requests ---- */

static bool has_room_for_input(const channel *c) {
    return c->input.count - c->taken < MAX_WAITING_BYTES;
}

static bool is_backed_up(const channel *c) {
    return c->output.count - c->sent >= MAX_REPLY_BYTES;
}

bool channel_feed(channel *c, const void *bytes, size_t size) {
    weft_bytes_drop_front(&c->input, c->taken);
    c->taken = 0;
    return has_room_for_input(c) && weft_bytes_append(&c->input, bytes, size);
}

void channel_receive(channel *c) {
    if (!c->send && c->socket < 0) {
        connect_if_due(c);
    }
    while (c->socket >= 0 && !c->hung_up && has_room_for_input(c)) {
        char bytes[16384];
        ssize_t size = recv(c->socket, bytes, sizeof bytes, 0);
        if (size < 0 && must_try_later()) {
            return;
        }
        c->hung_up = size <= 0 || !channel_feed(c, bytes, (size_t)size);
    }
}

bool channel_has_input(const channel *c) {
    return c->taken + c->scanned < c->input.count && !is_backed_up(c);
}

line_kind channel_next_line(channel *c, const char **line, size_t *size) {
    while (channel_has_input(c)) {
        *line = c->input.items + c->taken;
        size_t waiting = c->input.count - c->taken;
        const char *end = memchr(*line + c->scanned, '\n', waiting - c->scanned);
        *size = end ? (size_t)(end - *line) : waiting;
        bool too_long = *size > WEFT_INSPECTOR_MAX_REQUEST;
        bool skipped = c->skipping;
        if (!end && !too_long && !skipped) {
            c->scanned = waiting;
            break;
        }
        c->taken += end ? *size + 1 : *size;
        c->scanned = 0;
        c->skipping = !end;
        if (!skipped) {
            return too_long ? LINE_TOO_LONG : LINE_WHOLE;
        }
    }
    return LINE_NONE;
}

void channel_put_back(channel *c, const char *line) {
    c->taken = (size_t)(line - c->input.items);
}

/* ---- Replies ---- */

typedef struct bounded_output {
    weft_bytes *bytes;
    size_t limit;
} bounded_output;

static int put_part(const char *bytes, size_t size, void *user) {
    bounded_output *out = user;
    return out->bytes->count + size <= out->limit && weft_bytes_append(out->bytes, bytes, size) ? 0 : -1;
}

bool channel_put(channel *c, const json_t *reply) {
    size_t start = c->output.count;
    bounded_output out = {&c->output, start + MAX_REPLY_BYTES};
    if (json_dump_callback(reply, put_part, &out, JSON_COMPACT) != 0 || !weft_bytes_append(&c->output, "\n", 1)) {
        c->output.count = start;
        return false;
    }
    if (c->send) {
        c->send(c->user, c->output.items, c->output.count);
        c->output.count = 0;
    }
    return true;
}

bool channel_flush(channel *c) {
    bool broken = false;
    while (c->socket >= 0 && c->sent < c->output.count) {
        ssize_t size = send(c->socket, c->output.items + c->sent, c->output.count - c->sent, MSG_NOSIGNAL);
        if (size < 0) {
            broken = !must_try_later();
            break;
        }
        c->sent += (size_t)size;
    }
    if (c->sent >= c->output.count / 2) {
        weft_bytes_drop_front(&c->output, c->sent);
        c->sent = 0;
    }
    /* A client that has only closed its own half still gets its answers. */
    if (broken || (c->hung_up && c->output.count == 0 && !channel_has_input(c))) {
        hang_up(c);
        return false;
    }
    return true;
}

void channel_wait(const channel *c, double seconds) {
    short events = (short)((has_room_for_input(c) && !c->hung_up ? POLLIN : 0) | (c->output.count != 0 ? POLLOUT : 0));
    if (!channel_has_input(c) && seconds > 0) {
        poll(&(struct pollfd){.fd = c->socket, .events = events}, 1, (int)(seconds * 1000) + 1);
    }
}
