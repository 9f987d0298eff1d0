/* optimizer/sample.c - reads a few batches to see what a filter passes and how values repeat.
 *
 * The splits are chosen by position, so the same files always give the same plan. */
#include "eval/program.h"
#include "optimizer/build.h"
#include "optimizer/estimator.h"

#include <stdlib.h>

enum { MAX_SAMPLED_SPLITS = 3 };

/* Small tables are often sorted by what is filtered, as calendars are; they are read whole. */
static const double MAX_BYTES_READ_WHOLE = 1 << 20;
static const double BYTES_OF_STRING = 64;

typedef struct {
    const vn_source *source;
    vn_scratch scratch;
    vn_error err; /* goes nowhere: the scan will meet any failure that matters */
} sampler;

static void sampler_start(sampler *self, const vn_estimator *estimator, const vn_source *source)
{
    const vn_context *context = estimator->context;
    self->source = source;
    self->scratch = (vn_scratch){vn_arena_create(vn_arena_budget(context->arena)),
                                 context->environment.kernels};
}

static vn_status open_split(sampler *self, const vn_split *split, vn_reader **out)
{
    return self->source->format->open(self->source, split, self->scratch.arena,
                                      self->scratch.kernels, out, &self->err);
}

static vn_status read_batch(sampler *self, vn_reader *reader, const size_t *fields, size_t n_fields,
                            vn_batch *out)
{
    const vn_format *format = self->source->format;
    vn_vector *columns = VN_ZEROED(self->scratch.arena, vn_vector, n_fields);
    *out = (vn_batch){.n_columns = n_fields, .columns = columns};
    VN_TRY(format->next(reader, &out->n_rows, &self->err));
    for (size_t i = 0; out->n_rows > 0 && i < n_fields; i++)
        VN_TRY(format->read(reader, fields[i], NULL, out->n_rows, &self->scratch, &columns[i],
                            &self->err));
    return VN_OK;
}

static bool is_small(vn_splits splits, vn_nodes columns)
{
    double row_size = 0;
    VN_FOR_EACH (column, columns) {
        vn_layout layout = column->type->layout;
        row_size += layout < VN_LAYOUT_STRING ? (double)vn_layout_width(layout) : BYTES_OF_STRING;
    }
    double n_rows = 0;
    VN_FOR_EACH (split, splits) {
        if (split.n_rows < 0)
            return false;
        n_rows += (double)split.n_rows;
    }
    return splits.count <= MAX_SAMPLED_SPLITS && n_rows * row_size <= MAX_BYTES_READ_WHOLE;
}

static vn_status sample_filter(sampler *self, const vn_environment *environment, vn_splits splits,
                               const vn_node *condition, vn_filter_sample *sample)
{
    vn_arena *arena = self->scratch.arena;
    vn_nodes columns = vn_references(arena, condition);
    size_t *fields = VN_ZEROED(arena, size_t, columns.count);
    for (size_t i = 0; i < columns.count; i++)
        fields[i] = vn_field_index(self->source, columns.items[i]);
    vn_program *program;
    VN_TRY(vn_program_compile(arena, environment, VN_NODES(arena, condition), columns, &program,
                              &self->err));

    bool reads_whole = is_small(splits, columns);
    size_t n_sampled = VN_MIN(splits.count, MAX_SAMPLED_SPLITS);
    sample->is_spread = reads_whole || splits.count > MAX_SAMPLED_SPLITS;
    for (size_t i = 0; i < n_sampled; i++) {
        vn_reader *reader;
        VN_TRY(
            open_split(self, &splits.items[(2 * i + 1) * splits.count / (2 * n_sampled)], &reader));
        do {
            vn_batch batch;
            VN_TRY(read_batch(self, reader, fields, columns.count, &batch));
            if (batch.n_rows == 0)
                break;
            uint32_t *rows;
            size_t n_passed;
            VN_TRY(
                vn_program_select(program, &self->scratch, &batch, &rows, &n_passed, &self->err));
            sample->n_rows += (double)batch.n_rows;
            sample->n_passed += (double)n_passed;
        } while (reads_whole);
    }
    return VN_OK;
}

vn_filter_sample vn_sample_filter(vn_estimator *estimator, const vn_source *source,
                                  vn_splits splits, const vn_node *condition)
{
    vn_filter_sample sample = {0};
    if (!estimator->may_sample)
        return sample;
    sampler self;
    sampler_start(&self, estimator, source);
    if (sample_filter(&self, &estimator->context->environment, splits, condition, &sample) != VN_OK)
        sample = (vn_filter_sample){0};
    vn_arena_destroy(self.scratch.arena);
    return sample;
}

static int compare_hashes(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

/* A run of equal values counts as one draw, since files are often clustered by a key. The draws
 * are then scaled up by Haas and Stokes's estimator, from how many values were seen just once. */
static double scale_up_distinct(vn_arena *arena, const vn_vector *vector, double table_rows)
{
    uint64_t *draws = VN_UNINITIALISED(arena, uint64_t, vector->n_rows);
    size_t n_draws = 0;
    for (size_t row = 0; row < vector->n_rows; row++) {
        vn_value value = vn_vector_value(vector, row);
        uint64_t hash = vn_value_hash(&value);
        if (n_draws == 0 || draws[n_draws - 1] != hash)
            draws[n_draws++] = hash;
    }
    qsort(draws, n_draws, sizeof *draws, compare_hashes);

    double n_distinct = 0;
    double n_once = 0;
    for (size_t i = 0; i < n_draws; i++) {
        bool is_first = i == 0 || draws[i - 1] != draws[i];
        bool is_last = i + 1 == n_draws || draws[i + 1] != draws[i];
        n_distinct += is_first;
        n_once += is_first && is_last;
    }
    double unseen_share = 1 - VN_MIN((double)vector->n_rows / table_rows, 1);
    return n_distinct / (1 - unseen_share * n_once / (double)n_draws);
}

double vn_sample_distinct(vn_estimator *estimator, const vn_source_facts *facts, size_t field)
{
    if (facts->splits.count == 0)
        return 0;
    sampler self;
    sampler_start(&self, estimator, facts->source);
    vn_reader *reader;
    vn_batch batch;
    double n_distinct = facts->n_rows;
    if (open_split(&self, &facts->splits.items[0], &reader) == VN_OK &&
        read_batch(&self, reader, &field, 1, &batch) == VN_OK && batch.n_rows > 0)
        n_distinct = scale_up_distinct(self.scratch.arena, &batch.columns[0], facts->n_rows);
    vn_arena_destroy(self.scratch.arena);
    return n_distinct;
}
