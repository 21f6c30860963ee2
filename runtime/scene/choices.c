#include "choices.h"

enum { LONGEST_COMPARED = 100 };

static bool same_letter(char a, char b) {
    int lower = a | 0x20;
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | 0x20));
}

/* Counts the insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`, ignoring case. This is
 * the optimal string alignment distance. A cell depends only on the two rows above it, so three rows are kept. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    ASSERT(b_length <= LONGEST_COMPARED);
    size_t rows[3][LONGEST_COMPARED + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t least = above[j] < row[j - 1] ? above[j] : row[j - 1];
            least = above[j - 1] < least ? above[j - 1] : least;
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
                least = rows[(i + 1) % 3][j - 2] < least ? rows[(i + 1) % 3][j - 2] : least;
            }
            row[j] = same_letter(a[i - 1], b[j - 1]) ? above[j - 1] : least + 1;
        }
    }
    return rows[a_length % 3][b_length];
}

void choices_offer(choices *c, const char *module, const char *name) {
    size_t used = strlen(c->all);
    int added = snprintf(c->all + used, sizeof c->all - used, "%s%s", used != 0 ? ", " : "", name);
    c->too_many = c->too_many || (size_t)added >= sizeof c->all - used;

    size_t typed_length = strlen(c->typed);
    size_t length = strlen(name);
    if (typed_length <= LONGEST_COMPARED && length <= LONGEST_COMPARED) {
        size_t distance = edit_distance(c->typed, typed_length, name, length);
        if (distance <= length / 3 && (!c->nearest || distance < c->distance)) {
            c->nearest = name;
            c->module = module;
            c->distance = distance;
        }
    }
}

bool fail_choice(document *doc, node place, const choices *c, const char *what, const char *owner) {
    char hint[160] = "";
    if (c->nearest) {
        (void)snprintf(hint, sizeof hint, "; did you mean '%s%s%s'?", c->module ? c->module : "", c->module ? "." : "",
                       c->nearest);
    } else if (c->all[0] != 0 && !c->too_many) {
        (void)snprintf(hint, sizeof hint, "; the choices are %s", c->all);
    }
    return fail_at(doc, place, "'%.60s' is not %s %s%s", c->typed, what, owner, hint);
}
