/* exec/scan.c - reads a source's splits, decoding as little as the filters allow.
 *
 * Statistics and dictionaries rule out whole splits. In the rest, one test after another narrows
 * each batch, and a column is decoded only for the rows that are left when it is first needed. */
#include "exec/join_index.h"
#include "exec/operators.h"
#include "exec/row_bound.h"
#include "exec/scan_order.h"
#include "formats/prune.h"
#include "formats/source.h"
#include "plan/columns.h"
#include "plan/expression.h"

/* A larger dictionary almost always holds a match, and is slow to try. */
enum { MAX_PRUNING_DICTIONARY = 1 << 14 };

/* A conjunct of the plan, or a key filter. */
typedef struct {
    vn_expressions condition;
    const vn_join_index *index;
    const vn_row_bound *bound;
    const size_t *columns; /* positions in `read` */
    size_t n_columns;
} test;

typedef struct {
    vn_arena *split_arena;
    vn_scan_order order;
} scanner;

typedef struct {
    const vn_file_scan *node;
    const vn_source *source;
    size_t *fields; /* for each column of `read` */
    const size_t *output;
    VN_LIST(test) tests;
    VN_LIST(vn_scan_test_kind) kinds;
    vn_splits splits;
    scanner *scanners;
} scan;

/* One batch on its way through the tests. */
typedef struct {
    const scan *scan;
    vn_worker *worker;
    vn_reader *reader;
    uint32_t *rows; /* of the reader's batch; NULL while all are left */
    size_t n_rows;
    vn_vector *columns; /* `type` is NULL until read */
    size_t *n_uses;     /* by column: the tests still to come, and the output */
} progress;

static vn_status read_columns(progress *batch, const size_t *columns, size_t n_columns)
{
    const scan *self = batch->scan;
    for (size_t i = 0; i < n_columns; i++) {
        vn_vector *column = &batch->columns[columns[i]];
        if (!column->type)
            VN_TRY(self->source->format->read(batch->reader, self->fields[columns[i]], batch->rows,
                                              batch->n_rows, &batch->worker->scratch, column,
                                              batch->worker->err));
    }
    return VN_OK;
}

static vn_status select_rows(const test *self, vn_worker *worker, const vn_batch *input,
                             uint32_t **rows, size_t *n_rows)
{
    if (!self->index && !self->bound)
        return vn_expressions_select(&self->condition, worker, input, rows, n_rows);
    const uint64_t *found = self->index
                                ? vn_join_index_test(self->index, &worker->scratch, input->columns)
                                : vn_row_bound_test(self->bound, &worker->scratch, input->columns);
    *rows = vn_bits_select(&worker->scratch, found, input->n_rows, n_rows);
    return VN_OK;
}

static void narrow(progress *batch, uint32_t *kept, size_t n_kept)
{
    const vn_scratch *scratch = &batch->worker->scratch;
    if (n_kept == batch->n_rows)
        return;
    batch->n_rows = n_kept;
    for (size_t i = 0; n_kept > 0 && i < batch->scan->node->read.count; i++) {
        if (batch->columns[i].type && batch->n_uses[i] > 0)
            batch->columns[i] = vn_vector_gather(scratch, &batch->columns[i], kept, n_kept);
    }
    if (batch->rows) {
        uint32_t *rows = VN_UNINITIALISED(scratch->arena, uint32_t, n_kept);
        scratch->kernels->gather_32(batch->rows, kept, n_kept, rows);
        kept = rows;
    }
    batch->rows = kept;
}

static vn_status apply_test(progress *batch, const test *next, vn_scan_test_record *record)
{
    VN_TRY(read_columns(batch, next->columns, next->n_columns));
    vn_batch input = {batch->n_rows, 0, batch->columns};
    input = vn_batch_pick(batch->worker->scratch.arena, &input, next->columns, next->n_columns);
    uint32_t *kept;
    size_t n_kept;
    VN_TRY(select_rows(next, batch->worker, &input, &kept, &n_kept));
    vn_scan_order_observe(record, &input, n_kept);
    for (size_t i = 0; i < next->n_columns; i++)
        batch->n_uses[next->columns[i]]--;
    narrow(batch, kept, n_kept);
    return VN_OK;
}

static vn_status scan_batch(vn_stage *stage, vn_worker *worker, vn_reader *reader, size_t n_rows)
{
    const scan *self = stage->state;
    vn_arena *arena = worker->scratch.arena;
    size_t n_read = self->node->read.count;
    size_t n_output = self->node->columns.count;
    progress batch = {self,
                      worker,
                      reader,
                      NULL,
                      n_rows,
                      VN_ZEROED(arena, vn_vector, n_read),
                      VN_ZEROED(arena, size_t, n_read)};
    vn_scan_order *order = &self->scanners[worker->index].order;
    size_t n_tests = vn_scan_order_next_batch(order);
    for (size_t i = 0; i < n_output; i++)
        batch.n_uses[self->output[i]]++;
    for (size_t i = 0; i < n_tests; i++) {
        const test *next = &self->tests.items[order->records[i].test];
        for (size_t j = 0; j < next->n_columns; j++)
            batch.n_uses[next->columns[j]]++;
    }

    for (size_t i = 0; i < n_tests && batch.n_rows > 0; i++)
        VN_TRY(apply_test(&batch, &self->tests.items[order->records[i].test], &order->records[i]));
    if (batch.n_rows == 0)
        return vn_check_in(stage, worker);
    VN_TRY(read_columns(&batch, self->output, n_output));
    vn_batch result = {batch.n_rows, n_read, batch.columns};
    result = vn_batch_pick(arena, &result, self->output, n_output);
    return vn_emit(stage, worker, &result);
}

/* Whether the test passes any entry of the dictionary, or NULL. An error leaves that open. */
static bool may_pass_dictionary(const test *self, vn_worker *worker, const vn_vector *dictionary)
{
    vn_vector null = vn_vector_null(worker->scratch.arena, dictionary->type, 1);
    const vn_batch trials[] = {{dictionary->n_rows, 1, dictionary}, {1, 1, &null}};
    for (size_t i = 0; i < VN_COUNT_OF(trials); i++) {
        uint32_t *rows;
        size_t n_rows;
        if (select_rows(self, worker, &trials[i], &rows, &n_rows) != VN_OK || n_rows > 0)
            return true;
    }
    return false;
}

static vn_status test_dictionaries(const scan *self, vn_worker *worker, vn_reader *reader,
                                   bool *may_match)
{
    *may_match = true;
    VN_FOR_EACH (next, self->tests) {
        const vn_vector *dictionary = NULL;
        if (next.n_columns == 1 && *may_match)
            VN_TRY(self->source->format->dictionary(reader, self->fields[next.columns[0]],
                                                    &dictionary, worker->err));
        if (dictionary && dictionary->n_rows <= MAX_PRUNING_DICTIONARY)
            *may_match = may_pass_dictionary(&next, worker, dictionary);
    }
    return VN_OK;
}

static bool may_hold_keys(const scan *self, const vn_scratch *scratch, const vn_split *split,
                          const test *keys)
{
    vn_statistics known =
        self->source->format->statistics(self->source, split, self->fields[keys->columns[0]]);
    if (keys->bound)
        return vn_row_bound_admits(keys->bound, scratch, &known);
    if (known.min.is_null || known.max.is_null || !vn_type_fits_word(known.min.type))
        return true;
    vn_word_range range = {vn_value_word(&known.min), vn_value_word(&known.max)};
    return vn_join_index_overlaps(keys->index, range);
}

static vn_status scan_split(vn_stage *stage, vn_worker *worker, size_t index)
{
    const scan *self = stage->state;
    const vn_format *format = self->source->format;
    const vn_split *split = &self->splits.items[index];
    VN_FOR_EACH (next, self->tests) {
        if ((next.index || next.bound) && !may_hold_keys(self, &worker->scratch, split, &next))
            return VN_OK;
    }
    scanner *mine = &self->scanners[worker->index];
    if (!mine->split_arena) {
        vn_arena *arena = vn_worker_arena(stage, worker);
        mine->split_arena = vn_arena_child(arena);
        mine->order = vn_scan_order_new(arena, self->kinds.items, self->kinds.count);
    }
    vn_arena_reset(mine->split_arena);
    vn_reader *reader;
    VN_TRY(format->open(self->source, split, mine->split_arena, worker->scratch.kernels, &reader,
                        worker->err));
    bool may_match;
    VN_TRY(test_dictionaries(self, worker, reader, &may_match));
    while (may_match) {
        size_t n_rows;
        vn_arena_reset(worker->scratch.arena);
        VN_TRY(format->next(reader, &n_rows, worker->err));
        if (n_rows == 0)
            break;
        VN_TRY(scan_batch(stage, worker, reader, n_rows));
    }
    return VN_OK;
}

static vn_status choose_splits(vn_stage *stage, scan *self)
{
    vn_splits all;
    VN_TRY(self->source->format->splits(self->source, stage->arena, stage->execution->context->pool,
                                        &all, stage->err));
    const vn_node *condition = vn_conjunction(stage->arena, self->node->filters);
    vn_pruner pruner = vn_pruner_new(stage->arena, self->source, self->node->read);
    VN_FOR_EACH (split, all) {
        if (!condition || vn_pruner_may_match(&pruner, &split, condition))
            VN_PUSH(stage->arena, &self->splits, split);
    }
    return VN_OK;
}

static void add_conjunct(vn_stage *stage, scan *self, const vn_node *conjunct)
{
    vn_arena *arena = stage->arena;
    vn_nodes columns = vn_references(arena, conjunct);
    test added = {.condition = vn_expressions_new(stage, VN_NODES(arena, conjunct), columns),
                  .columns = vn_positions_in(arena, columns, self->node->read),
                  .n_columns = columns.count};
    VN_PUSH(arena, &self->tests, added);
    VN_PUSH(arena, &self->kinds, conjunct->can_fail ? VN_TEST_FALLIBLE : VN_TEST_REQUIRED);
}

static void add_key_filter(vn_stage *stage, scan *self, vn_key_filter filter)
{
    vn_nodes read = self->node->read;
    for (size_t i = 0; i < read.count; i++) {
        if (vn_id_of(read.items[i]) != filter.column)
            continue;
        const size_t *column = vn_arena_copy(stage->arena, &i, sizeof i);
        VN_PUSH(
            stage->arena, &self->tests,
            (test){
                .index = filter.index, .bound = filter.bound, .columns = column, .n_columns = 1});
        VN_PUSH(stage->arena, &self->kinds, VN_TEST_OPTIONAL);
    }
}

vn_status vn_run_scan(vn_stage *stage)
{
    const vn_file_scan *node = vn_as_file_scan(stage->node);
    scan *self = VN_NEW(stage->arena, scan);
    self->node = node;
    self->source = node->source;
    self->fields = vn_source_fields(stage->arena, node->source, node->read);
    self->output = vn_positions_in(stage->arena, node->columns, node->read);
    self->scanners = VN_ZEROED(stage->arena, scanner, stage->execution->n_workers);
    VN_FOR_EACH (conjunct, node->filters)
        add_conjunct(stage, self, conjunct);
    VN_FOR_EACH (filter, stage->filters)
        add_key_filter(stage, self, filter);
    VN_TRY(choose_splits(stage, self));
    stage->state = self;
    return vn_run_pipeline(stage, self->splits.count, scan_split);
}
