/* connect/tail.c - fills two tables in turn, so that about twice the wanted rows are ever held. */
#include "connect/tail.h"

typedef struct {
    vn_arena *arena;
    vn_table_builder rows;
} generation;

typedef struct {
    size_t n_wanted;
    vn_fields fields;
    generation older;
    generation newer;
} tail;

static void start_generation(generation *fresh, vn_fields fields)
{
    vn_arena_reset(fresh->arena);
    fresh->rows = vn_table_builder_new(fresh->arena, fields);
}

static vn_status take_batch(void *state, const vn_batch *batch, vn_error *err)
{
    tail *kept = state;
    if (kept->newer.rows.n_rows >= kept->n_wanted) {
        generation unneeded = kept->older;
        kept->older = kept->newer;
        kept->newer = unneeded;
        start_generation(&kept->newer, kept->fields);
    }
    return vn_table_append(&kept->newer.rows, batch->columns, NULL, batch->n_rows, err);
}

static vn_status append_last(vn_table_builder *result, generation *from, size_t n_rows,
                             vn_error *err)
{
    vn_table table = vn_table_view(from->arena, &from->rows);
    const uint32_t *rows = vn_rows_from(from->arena, table.n_rows - n_rows, n_rows);
    return vn_table_append(result, table.columns, rows, n_rows, err);
}

vn_status vn_tail(vn_query *query, size_t n_rows, vn_table *out)
{
    vn_context *context = vn_query_context(query);
    tail kept = {
        .n_wanted = n_rows,
        .fields = vn_query_schema(query),
        .older.arena = vn_arena_child(context->arena),
        .newer.arena = vn_arena_child(context->arena),
    };
    start_generation(&kept.older, kept.fields);
    start_generation(&kept.newer, kept.fields);
    VN_TRY(vn_query_run(query, take_batch, &kept));

    size_t n_newer = VN_MIN(n_rows, kept.newer.rows.n_rows);
    size_t n_older = VN_MIN(n_rows - n_newer, kept.older.rows.n_rows);
    vn_table_builder result = vn_table_builder_new(context->arena, kept.fields);
    VN_TRY(append_last(&result, &kept.older, n_older, context->err));
    VN_TRY(append_last(&result, &kept.newer, n_newer, context->err));
    *out = vn_table_view(context->arena, &result);
    return VN_OK;
}
