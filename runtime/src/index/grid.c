/* A build is a stable counting sort by cell. Jobs first share the points out among bands, so that each band's cells
 * can then be counted by one job. */
#include "grid.h"

enum { CHUNK_ROWS = 512, POINTS_PER_JOB = 2048, GRID_JOBS_PER_THREAD = 2 };
/* Widened cells are given up if an entry shares its cell with more than this many, on average. */
enum { MAX_CROWDING = 8 };
enum { BELOW_ZERO = 1, UPPER_HALF = 2, OUTSIDE_PERIOD = 4 };

/* ---- Memory ---- */

static size_t columns_of_copy(const component_info *info) {
    return info->component->by_fields ? 1 + info->width : 1;
}

bool grid_init(grid *g, memory *fixed, const weft_index *index, const query_state *query) {
    g->index = index;
    g->cells.axes = g->shared.axes;
    g->query = query;
    g->cells.axis_count = index->field_count;
    for (size_t a = 0; a < index->field_count; a++) {
        g->wide = g->wide || index->fields[a].type != &weft_f32_type;
    }
    g->cells.precision = g->wide ? 0x1p-48 : 0x1p-22;
    size_t count = 1;
    for (size_t term = 0; term <= index->carried_count; term++) {
        count += columns_of_copy(query_term(query, term)->info);
    }
    g->shared.columns = NEW(fixed, void *, count);
    return g->shared.columns != NULL;
}

/* No search is then inside the grid, and weft_search_plan sees that it is empty. */
static void forget_entries(grid *g) {
    g->shared.axes[0] = (weft_axis){0};
    g->shared.version++;
}

void grid_clear(grid *g, memory *mem) {
    memory_free(mem, g->block, g->block_size, g->block_align);
    ARRAY_FREE(mem, &g->chunks);
    ARRAY_FREE(mem, &g->jobs);
    g->block = NULL;
    g->count = g->capacity = 0;
    forget_entries(g);
}

/* Takes the next array from the block, or only measures it while there is no block. It zeroes the batch that follows
 * the entries. The extra cache line keeps equal arrays from starting at one offset in their pages. */
static void *take_array(grid *g, uint64_t *end, size_t size, size_t align) {
    g->block_align = max_size(g->block_align, align);
    uint64_t start = (*end + g->block_align - 1) / g->block_align * g->block_align;
    *end = start + (uint64_t)size * (g->capacity + SPARE_CELLS + WEFT_LANES) + CACHE_LINE;
    if (!g->block) {
        return NULL;
    }
    memset((char *)g->block + start + g->count * size, 0, WEFT_LANES * size);
    return (char *)g->block + start;
}

/* Returns the size of the block. */
static uint64_t take_arrays(grid *g) {
    uint64_t end = 0;
    void **column = g->shared.columns;
    g->block_align = CACHE_LINE;
    *column++ = take_array(g, &end, sizeof(weft_entity), 1);
    for (size_t term = 0; term <= g->index->carried_count; term++) {
        const component_info *info = query_term(g->query, term)->info;
        *column++ = take_array(g, &end, info->type->size, info->type->align);
        for (size_t part = 0; part + 1 < columns_of_copy(info); part++) {
            *column++ = take_array(g, &end, info->columns[part].size, info->columns[part].align);
        }
    }
    for (size_t a = 0; a < g->cells.axis_count; a++) {
        g->shared.coordinates[a] = take_array(g, &end, g->wide ? sizeof(double) : sizeof(float), 1);
        g->points[a] = take_array(g, &end, sizeof(double), 1);
    }
    g->shared.starts = take_array(g, &end, sizeof(uint32_t), 1);
    g->places = take_array(g, &end, sizeof(uint32_t), 1);
    g->by_band = take_array(g, &end, sizeof(uint32_t), 1);
    return end;
}

static bool reserve_entries(grid *g, memory *mem) {
    if (g->count > g->capacity) {
        memory_free(mem, g->block, g->block_size, g->block_align);
        g->block = NULL;
        size_t for_ghosts = g->bounds.confined ? g->count / 8 : 0; /* a region's first build is often without them */
        g->capacity = max_size(g->count + for_ghosts, g->capacity + g->capacity / 2);
        uint64_t size = take_arrays(g);
        g->block_size = size <= SIZE_MAX / 2 ? (size_t)size : SIZE_MAX;
        g->block = memory_alloc(mem, g->block_size, g->block_align);
        if (!g->block) {
            return false;
        }
        memory_expect_random_access(mem, g->block, g->block_size);
    }
    take_arrays(g);
    return true;
}

/* ---- Reading rows ---- */

/* Counts a chunk's matching rows, and lists them unless `rows` is NULL. */
static size_t match_chunk(const grid *g, const grid_chunk *chunk, uint32_t *rows) {
    const table *t = bound_table(chunk->bindings);
    uint32_t first = chunk->first_row;
    uint32_t length = (uint32_t)min_size(t->count - first, CHUNK_ROWS);
    if (query_match(g->query, t) == ROWS_ALL) {
        for (uint32_t i = 0; rows && i < length; i++) {
            rows[i] = first + i;
        }
        return length;
    }
    size_t count = 0;
    for (uint32_t row = first; row < first + length; row += 64) {
        uint64_t bits = query_match_word(g->query, t, row / 64);
        count += rows ? 0 : weft_count_bits(bits);
        for (; rows && bits != 0; bits &= bits - 1) {
            rows[count++] = row + weft_lowest_bit(bits);
        }
    }
    return count;
}

static bool list_chunks(grid *g, memory *mem) {
    const query_state *q = g->query;
    g->chunks.count = g->count = 0;
    for (size_t at = 0; at < q->bindings.count; at += q->stride) {
        const table *t = bound_table(q->bindings.items + at);
        for (uint32_t row = 0; row < t->count && query_match(q, t) != ROWS_NONE; row += CHUNK_ROWS) {
            grid_chunk chunk = {q->bindings.items + at, row, (uint32_t)g->count};
            size_t count = match_chunk(g, &chunk, NULL);
            if (count != 0 && !ARRAY_PUSH(mem, &g->chunks, chunk)) {
                return false;
            }
            g->count += count;
        }
    }
    return true;
}

static bool are_consecutive(const uint32_t *rising_rows, size_t count) {
    return rising_rows[count - 1] - rising_rows[0] == count - 1;
}

/* The rows of a term's values: `rows` itself, or for a sparse component `spare`, which this fills. */
static const uint32_t *value_rows(const grid *g, const grid_chunk *chunk, size_t term, const uint32_t *rows,
                                  size_t count, uint32_t *spare) {
    if (!query_term(g->query, term)->dense) {
        return rows;
    }
    for (size_t i = 0; i < count; i++) {
        spare[i] = (uint32_t)weft_sparse_row(chunk->bindings[1 + term], weft_bound_entities(chunk->bindings)[rows[i]]);
    }
    return spare;
}

WEFT_INLINE void read_numbers(double *out, const weft_type *type, const char *first, size_t stride, size_t count) {
    if (type == &weft_f32_type) {
        WEFT_UNROLLED for (size_t i = 0; i < count; i++) {
            out[i] = (double)*(const float *)(const void *)(first + i * stride);
        }
    } else if (type == &weft_f64_type) {
        for (size_t i = 0; i < count; i++) {
            out[i] = *(const double *)(const void *)(first + i * stride);
        }
    } else if (type == &weft_i32_type) {
        for (size_t i = 0; i < count; i++) {
            out[i] = *(const int32_t *)(const void *)(first + i * stride);
        }
    } else {
        for (size_t i = 0; i < count; i++) {
            int64_t number = value_integer(type, first + i * stride);
            out[i] = type_is_signed(type) ? (double)number : (double)(uint64_t)number;
        }
    }
}

double read_number(const weft_type *type, const void *value) {
    double number = 0;
    read_numbers(&number, type, value, 0, 1);
    return number;
}

/* Where a job's share of `count` things starts. */
static size_t share_start(const grid *g, size_t count, size_t job) {
    return (size_t)((uint64_t)count * job / g->jobs.count);
}

/* Which halves of a period some coordinates lie in. The loop has no branch, so that it can be vectorised. */
static int32_t halves_of(const double *points, size_t count, double period) {
    int32_t halves = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t outside = (points[i] < -period / 2) | (points[i] >= period);
        halves |= (points[i] < 0) * BELOW_ZERO | (points[i] >= period / 2) * UPPER_HALF | outside * OUTSIDE_PERIOD;
    }
    return halves;
}

static int32_t wrap_points(double *points, size_t count, double period) {
    int32_t halves = halves_of(points, count, period);
    for (size_t i = 0; halves & OUTSIDE_PERIOD && i < count; i++) {
        points[i] = fabs(points[i]) <= DBL_MAX ? wrap_coordinate(points[i], period) : (double)NAN;
    }
    return halves & OUTSIDE_PERIOD ? halves_of(points, count, period) : halves;
}

static void read_points(void *data, size_t job) {
    const grid *g = data;
    grid_job *found = &g->jobs.items[job];
    const component_info *key = query_term(g->query, 0)->info;
    memset(found->halves, 0, sizeof found->halves);
    for (size_t c = share_start(g, g->chunks.count, job); c < share_start(g, g->chunks.count, job + 1); c++) {
        const grid_chunk *chunk = &g->chunks.items[c];
        uint32_t rows[CHUNK_ROWS];
        size_t count = match_chunk(g, chunk, rows);
        bool consecutive = !key->sparse && are_consecutive(rows, count);
        value_rows(g, chunk, 0, rows, count, rows);
        for (size_t a = 0; a < g->cells.axis_count; a++) {
            const weft_index_field *axis = &g->index->fields[a];
            const column_info *column = &key->columns[key->width - 1];
            while (column->offset > axis->offset) {
                column--;
            }
            const char *first = (const char *)chunk->bindings[1].columns[column->part] + axis->offset - column->offset;
            double *points = g->points[a] + chunk->first_point;
            if (consecutive) {
                read_numbers(points, axis->type, first + (size_t)rows[0] * column->size, column->size, count);
            }
            for (size_t i = 0; !consecutive && i < count; i++) {
                read_numbers(points + i, axis->type, first + (size_t)rows[i] * column->size, 0, 1);
            }
            double period = g->cells.ranges[a].period;
            found->halves[a] |= period != 0 ? wrap_points(points, count, period) : 0;
        }
    }
}

static void join_ranges(grid *g) {
    for (size_t a = 0; a < g->cells.axis_count; a++) {
        cell_range *range = &g->cells.ranges[a];
        int32_t halves = 0;
        for (size_t job = 0; job < g->jobs.count; job++) {
            halves |= g->jobs.items[job].halves[a];
        }
        range->lowest = range->period == 0 ? -DBL_MAX : halves & BELOW_ZERO ? -range->period / 2 : 0;
        range->highest = range->period == 0 ? DBL_MAX : halves & UPPER_HALF ? range->period : range->period / 2;
    }
}

/* ---- Sorting points by cell ---- */

/* Extends the numbers of some points' cells by an axis. The first loop can be vectorised, and is usually enough.
 * Returns whether any coordinate may not be finite. */
static bool add_axis(uint32_t *restrict cells, const double *points, size_t count, weft_axis axis) {
    int32_t along[CHUNK_ROWS];
    int32_t folds = 0;
    for (size_t i = 0; i < count; i++) {
        double place = cell_place(&axis, points[i]);
        int32_t inside = (place >= 0) & (place < axis.count);
        along[i] = (int32_t)(inside ? place : -1);
        folds |= along[i] < 0;
    }
    for (size_t i = 0; folds && i < count; i++) {
        along[i] = along[i] < 0 ? (int32_t)cell_folded(&axis, cell_along(&axis, points[i])) : along[i];
    }
    for (size_t i = 0; i < count; i++) {
        cells[i] = cells[i] * axis.count + (uint32_t)along[i];
    }
    return folds;
}

static void find_cells_of(const grid *g, size_t first, size_t count) {
    uint32_t *cells = memset(g->places + first, 0, count * sizeof *cells);
    bool folds = false;
    for (size_t a = g->cells.axis_count; a-- > 0;) {
        folds |= add_axis(cells, g->points[a] + first, count, g->shared.axes[a]);
    }
    for (size_t a = 0; folds && a < g->cells.axis_count; a++) {
        for (size_t i = 0; i < count; i++) {
            cells[i] = fabs(g->points[a][first + i]) <= DBL_MAX ? cells[i] : g->cells.total;
        }
    }
}

static void find_cells(void *data, size_t job) {
    const grid *g = data;
    size_t first = share_start(g, g->count, job);
    size_t end = share_start(g, g->count, job + 1);
    for (size_t point = first; point < end; point += CHUNK_ROWS) {
        find_cells_of(g, point, min_size(end - point, CHUNK_ROWS));
    }
    uint32_t in_band[MAX_GRID_JOBS] = {0};
    for (size_t point = first; point < end && g->jobs.count > 1; point++) {
        in_band[g->places[point] >> g->band_shift]++;
    }
    memcpy(g->jobs.items[job].in_band, in_band, sizeof in_band);
}

/* Afterwards the first job's `in_band` says where each band starts. */
static void place_bands(grid *g) {
    uint32_t next = 0;
    for (size_t band = 0; band < g->jobs.count; band++) {
        for (grid_job *job = g->jobs.items; job != g->jobs.items + g->jobs.count; job++) {
            uint32_t count = job->in_band[band];
            job->in_band[band] = next;
            next += count;
        }
    }
}

static void sort_by_band(void *data, size_t job) {
    const grid *g = data;
    uint32_t next[MAX_GRID_JOBS];
    memcpy(next, g->jobs.items[job].in_band, sizeof next);
    unsigned shift = g->band_shift;
    for (size_t point = share_start(g, g->count, job), end = share_start(g, g->count, job + 1); point < end; point++) {
        g->by_band[next[g->places[point] >> shift]++] = (uint32_t)point;
    }
}

/* A cell's start is first its count, then its end, and is counted down from there as its points are placed. */
static void sort_band(void *data, size_t band) {
    const grid *g = data;
    uint32_t *starts = g->shared.starts;
    uint32_t *places = g->places;
    const uint32_t *by_band = g->jobs.count > 1 ? g->by_band : NULL; /* one band has all the points, in order */
    size_t total = g->cells.total;
    size_t first_cell = min_size(band << g->band_shift, total + 1);
    size_t end_cell = min_size((band + 1) << g->band_shift, total + 1);
    uint32_t first = g->jobs.items[0].in_band[band];
    size_t end = band + 1 < g->jobs.count ? g->jobs.items[0].in_band[band + 1] : g->count;
    uint64_t pairs = 0;
    memset(starts + first_cell, 0, (end_cell - first_cell) * sizeof *starts);
    for (size_t i = first; i < end; i++) {
        uint32_t cell = places[by_band ? by_band[i] : i];
        pairs += starts[cell]++;
    }
    uint64_t nowhere = first_cell <= total && total < end_cell ? starts[total] : 0;
    g->jobs.items[band].pairs = pairs - nowhere * (nowhere - 1) / 2;
    uint32_t entry = first;
    for (size_t cell = first_cell; cell < end_cell; cell++) {
        starts[cell] = entry += starts[cell];
    }
    for (size_t i = end; i-- > first;) {
        uint32_t *place = &places[by_band ? by_band[i] : i];
        *place = --starts[*place];
    }
}

/* Gives each point its entry. Returns whether the cells are crowded. */
static bool sort_points(grid *g, thread_pool *pool, bool widen) {
    cells_choose(&g->cells, g->points, g->count, g->index->radius, widen);
    ASSERT(g->cells.total <= cells_limit(g->count));
    g->band_shift = 0;
    while (g->cells.total >> g->band_shift >= g->jobs.count) {
        g->band_shift++;
    }
    thread_pool_for(pool, g->jobs.count, find_cells, NULL, g);
    place_bands(g);
    thread_pool_for(pool, g->jobs.count > 1 ? g->jobs.count : 0, sort_by_band, NULL, g);
    thread_pool_for(pool, g->jobs.count, sort_band, NULL, g);
    uint64_t pairs = 0;
    for (size_t job = 0; job < g->jobs.count; job++) {
        pairs += g->jobs.items[job].pairs;
    }
    return 2 * pairs > (uint64_t)MAX_CROWDING * g->count;
}

/* ---- Writing entries ---- */

/* Some cells of a column, and the entries that they go to. */
typedef struct column_copy {
    const uint32_t *entries;
    const uint32_t *rows;
    size_t count;
    const char *from;
    char *to;
    char *whole; /* for one field's column: that field in the copies of the whole component; else NULL */
    size_t whole_size;
} column_copy;

/* The time goes on loads and stores, so rows that follow one another are not looked up. */
WEFT_INLINE void copy_column_as(column_copy copy, size_t size, bool consecutive) {
    const char *from = copy.from + (consecutive ? copy.rows[0] * size : 0);
    WEFT_UNROLLED for (size_t i = 0; i < copy.count; i++) {
        size_t entry = copy.entries[i];
        const char *cell = from + (consecutive ? i : copy.rows[i]) * size;
        copy_bytes(copy.to + entry * size, cell, size);
        if (copy.whole) {
            copy_bytes(copy.whole + entry * copy.whole_size, cell, size);
        }
    }
}

static void copy_column(column_copy copy, size_t size, bool consecutive) {
    if (consecutive && size == 4) { /* each call is compiled for its own case */
        copy_column_as(copy, 4, true);
    } else if (consecutive && size == 8) {
        copy_column_as(copy, 8, true);
    } else {
        copy_column_as(copy, size, false);
    }
}

static void copy_coordinates(const grid *g, const uint32_t *entries, size_t first_point, size_t count) {
    for (size_t a = 0; a < g->cells.axis_count; a++) {
        const double *points = g->points[a] + first_point;
        double *wide = g->wide ? g->shared.coordinates[a] : NULL;
        float *narrow = g->shared.coordinates[a];
        WEFT_UNROLLED for (size_t i = 0; i < count; i++) {
            if (wide) {
                wide[entries[i]] = points[i];
            } else {
                narrow[entries[i]] = (float)points[i];
            }
        }
    }
}

static void write_chunk(const grid *g, const grid_chunk *chunk) {
    uint32_t rows[CHUNK_ROWS];
    uint32_t spare[CHUNK_ROWS];
    void *const *to = g->shared.columns;
    column_copy copy = {.entries = g->places + chunk->first_point, .rows = rows, .count = match_chunk(g, chunk, rows)};
    bool consecutive = are_consecutive(rows, copy.count);
    copy_coordinates(g, copy.entries, chunk->first_point, copy.count);
    copy.from = chunk->bindings[0].columns[0];
    copy.to = *to++;
    copy_column(copy, sizeof(weft_entity), consecutive);
    for (size_t term = 0; term <= g->index->carried_count; term++) {
        const component_info *info = query_term(g->query, term)->info;
        char *whole = info->component->by_fields ? *to++ : NULL;
        copy.rows = value_rows(g, chunk, term, rows, copy.count, spare);
        copy.whole_size = info->type->size;
        for (const column_info *column = info->columns; column != info->columns + info->width; column++) {
            copy.from = chunk->bindings[1 + term].columns[column->part];
            copy.to = *to++;
            copy.whole = whole ? whole + column->offset : NULL;
            copy_column(copy, column->size, consecutive && !info->sparse);
        }
    }
}

static void write_entries(void *data, size_t job) {
    const grid *g = data;
    for (size_t c = share_start(g, g->chunks.count, job); c < share_start(g, g->chunks.count, job + 1); c++) {
        write_chunk(g, &g->chunks.items[c]);
    }
}

/* The number of jobs is a power of two, as the width of a band is, so that more than half of the bands have cells. */
static bool reserve_jobs(grid *g, memory *mem, uint32_t threads) {
    size_t most = min_size(threads > 1 ? threads * GRID_JOBS_PER_THREAD : 1, MAX_GRID_JOBS);
    size_t count = 1;
    while (count < most && g->count / count >= 2 * POINTS_PER_JOB) {
        count *= 2;
    }
    g->jobs.count = 0;
    g->jobs.count = ARRAY_RESERVE(mem, &g->jobs, count) ? count : 0;
    return g->jobs.count != 0;
}

/* Sends each search that leaves the box to weft_search_plan, so that the others pay for no check. */
static void keep_inside_bounds(grid *g) {
    for (size_t a = 0; g->bounds.confined && a < g->cells.axis_count; a++) {
        weft_axis *axis = &g->shared.axes[a];
        axis->inner_from = greater(cell_place(axis, g->bounds.lower[a]), axis->inner_from);
        axis->inner_to = lesser(cell_place(axis, g->bounds.upper[a]), axis->inner_to);
    }
}

bool grid_build(grid *g, memory *mem, thread_pool *pool) {
    if (!list_chunks(g, mem) || !reserve_entries(g, mem) || !reserve_jobs(g, mem, thread_pool_threads(pool))) {
        grid_clear(g, mem);
        return false;
    }
    forget_entries(g);
    if (g->count != 0) {
        thread_pool_for(pool, g->jobs.count, read_points, NULL, g);
        join_ranges(g);
        if (sort_points(g, pool, true) && g->cells.side > g->index->radius) {
            sort_points(g, pool, false);
        }
        keep_inside_bounds(g);
        thread_pool_for(pool, g->jobs.count, write_entries, NULL, g);
    }
    return true;
}

/* ---- The bounds of a region ---- */

/* How far inside a range the best image of a coordinate lies. */
static double depth_within(double x, double lower, double upper, double period) {
    if (period != 0 && upper - lower <= DBL_MAX && !(x >= lower && x <= upper)) {
        double centre = lower / 2 + upper / 2;
        double offset = nearest_image(x - centre, period);
        x = centre + (offset > period / 2 ? offset - period : offset);
    }
    return lesser(x - lower, upper - x);
}

/* The allowance is for a radius that was rounded to a float. */
double grid_sight(const grid *g, const double *point) {
    double depth = (double)INFINITY;
    for (size_t a = 0; g->bounds.confined && a < g->cells.axis_count; a++) {
        depth =
            lesser(depth_within(point[a], g->bounds.lower[a], g->bounds.upper[a], g->cells.ranges[a].period), depth);
    }
    return depth + g->bounds.reach * (1 + 0x1p-20);
}

/* Every row of a system would make the same mistake, so one message serves a schedule. */
void grid_refuse_search(const grid *g, double radius, const double *point) {
    reporter *report = g->query->report;
    if (g->bounds.reach == 0) {
        report_mistake(report,
                       "a search of the index '%s' within %g of x = %g, y = %g leaves its region, which has ghosts "
                       "only during a step: search in a fixed system, or in each region by itself",
                       g->index->label.name, radius, point[0], point[1]);
    } else if (!atomic_exchange(&report->mistaken, true)) {
        report_mistake(
            report,
            "a search of the index '%s' within %g of x = %g, y = %g passes the ghosts, which reach %g beyond "
            "the region: search less far, or raise 'reach' under 'regions'",
            g->index->label.name, radius, point[0], point[1], g->bounds.reach);
    }
}
