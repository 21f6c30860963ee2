/* Checkpoints. A folder holds an ordinary save of each region, and a manifest that says which saves count.
 * docs/regions.md has the format.
 *
 * The saves come in two series, "a" and "b". A new checkpoint is written in the series that the manifest does not name,
 * and takes effect at the moment when rank 0 replaces the manifest. Only then are the old saves removed. */
#include "domain.h"
#include "weft/file.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <direct.h>
#define MAKE_FOLDER(path) _mkdir(path)
#else
#define MAKE_FOLDER(path) mkdir(path, 0777)
#endif

#define CHECKPOINT_MAGIC UINT64_C(0x4E47455254464557) /* "WEFTREGN" */

enum { CHECKPOINT_VERSION = 1, CHECKPOINT_PATH_SIZE = 4096, LONGEST_FILE_NAME = sizeof "/a-4294967295.save" };

/* The words of a manifest. Each axis has four, and each region one. A digest of them all comes last. */
enum { AT_MAGIC, AT_VERSION, AT_SERIES, AT_TOTAL, AT_AXES, AT_DIGESTS = AT_AXES + 4 * REGION_AXES };

typedef struct checkpoint_path {
    char text[CHECKPOINT_PATH_SIZE];
} checkpoint_path;

static checkpoint_path manifest_path(const char *folder) {
    checkpoint_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/manifest", folder);
    return path;
}

static checkpoint_path save_path(const char *folder, uint64_t series, uint64_t number) {
    checkpoint_path path;
    (void)snprintf(path.text, sizeof path.text, "%s/%c-%lu.save", folder, series ? 'b' : 'a', (unsigned long)number);
    return path;
}

/* ---- Bytes and words ---- */

static uint64_t little_endian_word(const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    for (size_t i = 0; i < size; i++) {
        word |= (uint64_t)bytes[i] << 8 * i;
    }
    return word;
}

static uint64_t word_of_file(weft_bytes file, size_t index) {
    return little_endian_word((const unsigned char *)file.items + 8 * index, 8);
}

static void put_word_of_file(unsigned char *file, size_t index, uint64_t word) {
    for (size_t i = 0; i < 8; i++) {
        file[8 * index + i] = (unsigned char)(word >> 8 * i);
    }
}

static uint64_t digest_of_bytes(const void *bytes, size_t size) {
    uint64_t digest = size;
    size_t at = 0;
    for (; size - at >= 8; at += 8) {
        digest = digest_word(digest, little_endian_word((const unsigned char *)bytes + at, 8));
    }
    return digest_word(digest, little_endian_word((const unsigned char *)bytes + at, size - at));
}

/* Returns zero or an errno. */
static int read_whole_file(const weft_regions *r, const char *path, weft_bytes *out) {
    enum { CHUNK = 1 << 16 };
    FILE *file = weft_file_open(r->members[0]->shown.world, path, "rb");
    int error = file ? 0 : errno;
    out->count = 0;
    for (size_t got = CHUNK; file && error == 0 && got == CHUNK;) {
        char *room = weft_bytes_extend(out, CHUNK);
        got = room ? fread(room, 1, CHUNK, file) : 0;
        out->count -= room ? CHUNK - got : 0;
        error = !room ? ENOMEM : ferror(file) ? errno : 0;
    }
    if (file) {
        (void)fclose(file);
    }
    return error;
}

static bool fail_to_read(weft_regions *r, const char *path, int error) {
    return error == ENOMEM ? domain_lacks_memory(r)
                           : domain_fail(r, WEFT_IO_ERROR, "%s: cannot read: %s", path, strerror(error));
}

/* ---- The manifest, which only rank 0 touches ---- */

static void describe_grid(const decomposition *d, uint64_t *words) {
    words[AT_TOTAL] = d->total;
    for (size_t a = 0; a < REGION_AXES; a++) {
        const region_axis *axis = &d->axes[a];
        uint64_t four[4] = {axis->count, axis->periodic, bits_of_double(axis->lower), bits_of_double(axis->upper)};
        memcpy(words + AT_AXES + 4 * a, four, sizeof four);
    }
}

static bool is_of_later_release(weft_bytes file) {
    return file.count / 8 > AT_VERSION && word_of_file(file, AT_MAGIC) == CHECKPOINT_MAGIC &&
           word_of_file(file, AT_VERSION) > CHECKPOINT_VERSION;
}

/* NULL if a file is a whole manifest that this release can read. */
static const char *fault_of_manifest(weft_bytes file) {
    size_t count = file.count / 8;
    if (count <= AT_VERSION || word_of_file(file, AT_MAGIC) != CHECKPOINT_MAGIC) {
        return "it is not the manifest of a checkpoint";
    }
    if (is_of_later_release(file)) {
        return "its format is that of a later release of Weft";
    }
    bool whole = file.count % 8 == 0 && count > AT_DIGESTS && word_of_file(file, AT_TOTAL) == count - AT_DIGESTS - 1 &&
                 word_of_file(file, count - 1) == digest_of_bytes(file.items, file.count - 8);
    return whole ? NULL : "it is damaged or cut short";
}

static bool check_grid(weft_regions *r, const char *path, weft_bytes file) {
    uint64_t own[AT_DIGESTS];
    describe_grid(&r->grid, own);
    for (size_t at = AT_AXES; at < AT_DIGESTS; at++) {
        if (word_of_file(file, at) == own[at]) {
            continue;
        }
        size_t a = (at - AT_AXES) / 4;
        size_t first = AT_AXES + 4 * a;
        const region_axis *axis = &r->grid.axes[a];
        return domain_fail(r, WEFT_BAD_FILE,
                           "%s: along %c it has %lu regions from %.17g to %.17g%s, and this program has %lu from %.17g "
                           "to %.17g%s: resume with the grid that it was written with",
                           path, "xyz"[a], (unsigned long)word_of_file(file, first),
                           double_of_bits(word_of_file(file, first + 2)), double_of_bits(word_of_file(file, first + 3)),
                           word_of_file(file, first + 1) ? ", periodic" : "", (unsigned long)axis->count, axis->lower,
                           axis->upper, axis->periodic ? ", periodic" : "");
    }
    return word_of_file(file, AT_TOTAL) == r->grid.total || domain_fail(r, WEFT_BAD_FILE, "%s: it is damaged", path);
}

static void read_manifest(weft_regions *r, const char *folder, uint64_t *words) {
    checkpoint_path path = manifest_path(folder);
    weft_bytes file = {.allocator = r->allocator};
    int error = read_whole_file(r, path.text, &file);
    if (error == ENOENT) {
        domain_fail(r, WEFT_NOT_FOUND, "%s: there is no checkpoint here", folder);
    } else if (error != 0) {
        fail_to_read(r, path.text, error);
    } else if (fault_of_manifest(file)) {
        domain_fail(r, WEFT_BAD_FILE, "%s: %s", path.text, fault_of_manifest(file));
    } else if (check_grid(r, path.text, file)) {
        for (size_t at = 0; at < AT_DIGESTS + r->grid.total; at++) {
            words[at] = word_of_file(file, at);
        }
    }
    weft_bytes_free(&file);
}

/* Finds the series of the folder's checkpoint and its number of saves. With none, it is as if an empty one were in "b".
 */
static void prepare_folder(weft_regions *r, const char *folder, uint64_t *old) {
    checkpoint_path path = manifest_path(folder);
    if (MAKE_FOLDER(folder) != 0 && errno != EEXIST) {
        domain_fail(r, WEFT_IO_ERROR, "%s: cannot make the folder: %s", folder, strerror(errno));
        return;
    }
    weft_bytes file = {.allocator = r->allocator};
    int error = read_whole_file(r, path.text, &file);
    bool found = error == 0 && !fault_of_manifest(file);
    if (error != 0 && error != ENOENT) {
        fail_to_read(r, path.text, error);
    } else if (is_of_later_release(file)) { /* there is no telling which of its files are in use */
        domain_fail(r, WEFT_BAD_FILE, "%s: %s, so choose another folder", path.text, fault_of_manifest(file));
    }
    old[AT_SERIES] = !found || word_of_file(file, AT_SERIES) != 0;
    old[AT_TOTAL] = found ? word_of_file(file, AT_TOTAL) : 0;
    weft_bytes_free(&file);
}

/* `words` has the regions' digests and room for one more. It is turned into the file in place. */
static void write_manifest(weft_regions *r, const char *folder, uint64_t series, uint64_t *words) {
    size_t count = AT_DIGESTS + r->grid.total;
    unsigned char *file = (unsigned char *)words;
    words[AT_MAGIC] = CHECKPOINT_MAGIC;
    words[AT_VERSION] = CHECKPOINT_VERSION;
    words[AT_SERIES] = series;
    describe_grid(&r->grid, words);
    for (size_t at = 0; at < count; at++) {
        put_word_of_file(file, at, words[at]);
    }
    put_word_of_file(file, count, digest_of_bytes(file, 8 * count));
    const weft_world *world = r->members[0]->shown.world;
    checkpoint_path path = manifest_path(folder);
    weft_status status = weft_file_replace(world, path.text, file, 8 * (count + 1));
    if (status != WEFT_OK) {
        domain_fail(r, status, "%s", weft_world_error(world));
    }
}

/* ---- Saving and loading ---- */

/* Gives every rank room for a manifest. NULL after a failure. */
static uint64_t *begin_checkpoint(weft_regions *r, const char *folder) {
    if (!folder || folder[0] == 0 || strlen(folder) > CHECKPOINT_PATH_SIZE - LONGEST_FILE_NAME) {
        domain_fail(r, WEFT_BAD_VALUE, "the path of a checkpoint's folder must have from 1 to %d bytes",
                    CHECKPOINT_PATH_SIZE - LONGEST_FILE_NAME);
    }
    return domain_words(r, AT_DIGESTS + r->grid.total + 1);
}

static void save_regions(weft_regions *r, const char *folder, uint64_t series, const weft_save_options *options,
                         uint64_t *digests) {
    weft_save_buffer save = {0};
    FOR_EACH_REGION(region, r) {
        const weft_world *world = region->shown.world;
        checkpoint_path path = save_path(folder, series, region->shown.number);
        weft_status status = weft_save_memory_with(world, &save, options);
        status = status == WEFT_OK ? weft_file_replace(world, path.text, save.bytes, save.size) : status;
        if (status != WEFT_OK) {
            domain_fail_in(r, region, status);
            break;
        }
        digests[region->shown.number] = digest_of_bytes(save.bytes, save.size);
    }
    weft_save_buffer_free(&save);
}

static void remove_saves(const weft_regions *r, const char *folder, uint64_t series, uint64_t total) {
    for (uint64_t number = r->ranks.rank; number < total; number += r->ranks.count) {
        checkpoint_path path = save_path(folder, series, number);
        (void)remove(path.text);
    }
}

weft_status weft_regions_save(weft_regions *regions, const char *folder, const weft_save_options *options) {
    weft_regions *r = regions;
    uint64_t *words = domain_enter(r) ? begin_checkpoint(r, folder) : NULL;
    uint64_t old[AT_AXES] = {0};
    if (words && r->ranks.rank == 0) {
        prepare_folder(r, folder, old);
    }
    if (!words || !domain_agree(r, NULL)) {
        return domain_status(r);
    }
    ranks_sum(&r->ranks, old, AT_AXES);
    uint64_t series = !old[AT_SERIES];
    save_regions(r, folder, series, options, words + AT_DIGESTS);
    ranks_sum(&r->ranks, words + AT_DIGESTS, r->grid.total);
    if (domain_agree(r, NULL) && r->ranks.rank == 0) {
        write_manifest(r, folder, series, words);
    }
    bool written = domain_agree(r, NULL);
    remove_saves(r, folder, written ? old[AT_SERIES] : series, written ? old[AT_TOTAL] : r->grid.total);
    domain_agree(r, NULL); /* so that no rank is still removing files when another goes on */
    return domain_status(r);
}

static bool load_region(weft_regions *r, const char *path, uint32_t number, uint64_t digest,
                        const weft_load_options *options, weft_bytes *file) {
    int error = read_whole_file(r, path, file);
    if (error != 0) {
        return fail_to_read(r, path, error);
    }
    if (digest_of_bytes(file->items, file->count) != digest) {
        return domain_fail(r, WEFT_BAD_FILE, "%s: it is damaged, or belongs to another checkpoint", path);
    }
    region_state *region = domain_add(r, number);
    weft_status status =
        region ? weft_load_memory_with(region->shown.world, file->items, file->count, options) : WEFT_OK;
    return status == WEFT_OK ? region != NULL
                             : domain_fail(r, status, "%s: %s", path, weft_world_error(region->shown.world));
}

static void load_regions(weft_regions *r, const char *folder, const uint64_t *words, const weft_load_options *options) {
    size_t held = weft_group_count(r->group);
    weft_bytes file = {.allocator = r->allocator};
    FOR_EACH_REGION(region, r) {
        uint32_t number = region->shown.number;
        checkpoint_path path = save_path(folder, words[AT_SERIES], number);
        if (!load_region(r, path.text, number, words[AT_DIGESTS + number], options, &file)) {
            break;
        }
    }
    weft_bytes_free(&file);
    if (domain_agree(r, NULL)) {
        r->broken = false;
    } else {
        domain_truncate(r, held);
    }
    domain_settle(r);
}

weft_status weft_regions_load(weft_regions *regions, const char *folder, const weft_load_options *options) {
    regions->failure = (domain_failure){0};
    uint64_t *words = begin_checkpoint(regions, folder);
    if (words && regions->ranks.rank == 0) {
        read_manifest(regions, folder, words);
    }
    if (words && domain_agree(regions, NULL)) {
        ranks_sum(&regions->ranks, words, AT_DIGESTS + regions->grid.total);
        load_regions(regions, folder, words, options);
    }
    return domain_status(regions);
}
