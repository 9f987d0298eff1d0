/* formats/parquet/parquet.c - a set of files: its schema, its cached footers and its splits. */
#include "formats/parquet/parquet.h"

#include "formats/parquet/split.h"
#include "formats/parquet/types.h"

enum {
    /* Writers end a page after this many rows, so a cut at a multiple of it seldom divides one. */
    USUAL_PAGE_ROWS = 20000,
    /* Larger row groups are cut, to share them among threads. Each part reads the dictionaries. */
    MAX_SPLIT_ROWS = 32 * USUAL_PAGE_ROWS,
    MAX_SPLITS_PER_GROUP = 256,
};

/* A footer and the source's fields in it. It owns its arena, as any thread may be its maker. */
typedef struct {
    vn_arena *arena;
    vn_parquet_footer footer;
    const vn_parquet_binding *bindings;
} parsed_file;

typedef struct {
    vn_source base;
    vn_budget *budget;
    bool case_sensitive;
    vn_file_infos files;
    parsed_file *_Atomic *parsed; /* for each file; NULL until needed, and then never changed */
} parquet_source;

static const vn_option unsupported_options[] = {
    {"mergeSchema", "false"},
    {"datetimeRebaseMode", "CORRECTED"},
    {"int96RebaseMode", "CORRECTED"},
};

static vn_status parse_file(const parquet_source *source, size_t index, parsed_file **out,
                            vn_error *err)
{
    vn_arena *arena = vn_arena_create(source->budget);
    parsed_file *parsed = VN_NEW(arena, parsed_file);
    parsed->arena = arena;
    vn_status status =
        vn_parquet_footer_read(arena, &source->files.items[index], &parsed->footer, err);
    if (status == VN_OK)
        *out = parsed;
    else
        vn_arena_destroy(arena);
    return status;
}

static void bind_fields(const parquet_source *source, parsed_file *parsed)
{
    parsed->bindings = vn_parquet_bind(parsed->arena, &parsed->footer, source->base.fields,
                                       source->case_sensitive);
}

static vn_status prepare_file(void *state, const vn_task *task)
{
    const parquet_source *source = state;
    const vn_file_info *file = &source->files.items[task->index];
    if (source->parsed[task->index] || file->size == 0) /* Spark passes over empty files */
        return vn_file_check(file, task->err);

    parsed_file *parsed;
    VN_TRY(parse_file(source, task->index, &parsed, task->err));
    bind_fields(source, parsed);
    parsed_file *none = NULL;
    if (!atomic_compare_exchange_strong(&source->parsed[task->index], &none, parsed))
        vn_arena_destroy(parsed->arena); /* another query was first */
    return VN_OK;
}

static size_t divide_up(size_t dividend, size_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

static void split_row_group(vn_arena *arena, const parsed_file *parsed,
                            const vn_parquet_row_group *group, vn_splits *splits)
{
    size_t n_rows = (size_t)group->n_rows;
    if (n_rows == 0)
        return;
    size_t n_parts = VN_MIN(divide_up(n_rows, MAX_SPLIT_ROWS), MAX_SPLITS_PER_GROUP);
    size_t part_size = divide_up(divide_up(n_rows, n_parts), USUAL_PAGE_ROWS) * USUAL_PAGE_ROWS;
    for (size_t first = 0; first < n_rows; first += part_size) {
        vn_parquet_split *detail = VN_NEW(arena, vn_parquet_split);
        *detail = (vn_parquet_split){&parsed->footer, parsed->bindings, group, first};
        VN_PUSH(arena, splits, (vn_split){(int64_t)VN_MIN(part_size, n_rows - first), detail});
    }
}

static vn_status list_splits(const vn_source *base, vn_arena *arena, vn_pool *pool, vn_splits *out,
                             vn_error *err)
{
    const parquet_source *source = (const parquet_source *)base;
    vn_job job = {.n_tasks = source->files.count, .state = (void *)source, .run = prepare_file};
    VN_TRY(vn_pool_run(pool, &job, err));

    *out = (vn_splits){0};
    for (size_t i = 0; i < source->files.count; i++) {
        const parsed_file *parsed = source->parsed[i];
        for (size_t group = 0; parsed && group < parsed->footer.n_row_groups; group++)
            split_row_group(arena, parsed, &parsed->footer.row_groups[group], out);
    }
    return VN_OK;
}

static const vn_format parquet_format = {
    .name = "parquet",
    .splits = list_splits,
    .statistics = vn_parquet_statistics,
    .open = vn_parquet_open_reader,
    .dictionary = vn_parquet_dictionary,
    .next = vn_parquet_next,
    .read = vn_parquet_read,
};

static void release_footers(void *item)
{
    const parquet_source *source = item;
    for (size_t i = 0; i < source->files.count; i++) {
        const parsed_file *parsed = source->parsed[i];
        if (parsed)
            vn_arena_destroy(parsed->arena);
    }
}

/* Like Spark, from the file whose path sorts first. */
static vn_status infer_fields(vn_arena *arena, parquet_source *source, vn_error *err)
{
    if (source->files.count == 0)
        return VN_RAISE(err, UNABLE_TO_INFER_SCHEMA, "Parquet");
    size_t first = 0;
    for (size_t i = 1; i < source->files.count; i++)
        if (strcmp(source->files.items[i].path, source->files.items[first].path) < 0)
            first = i;

    parsed_file *parsed;
    VN_TRY(parse_file(source, first, &parsed, err));
    source->parsed[first] = parsed;
    const vn_type *schema;
    VN_TRY(vn_parquet_infer_schema(arena, &parsed->footer, &schema, err));
    source->base.fields = schema->fields;
    bind_fields(source, parsed);
    return VN_OK;
}

/* A file may hold NULLs whatever the user's schema says. */
static const vn_type *as_nullable(vn_arena *arena, const vn_type *type)
{
    if (!vn_type_is_nested(type))
        return type;
    vn_type *copy = vn_arena_copy(arena, type, sizeof *type);
    copy->fields = (vn_fields){0};
    VN_FOR_EACH (field, type->fields) {
        field.nullable = type->id != VN_TYPE_MAP || copy->fields.count > 0;
        field.type = as_nullable(arena, field.type);
        VN_PUSH(arena, &copy->fields, field);
    }
    return copy;
}

vn_status vn_parquet_open(vn_arena *arena, const vn_settings *settings,
                          const vn_source_request *request, vn_file_infos files, vn_source **out,
                          vn_error *err)
{
    VN_TRY(vn_refuse_options(request->options, unsupported_options,
                             VN_COUNT_OF(unsupported_options), err));
    parquet_source *source = VN_NEW(arena, parquet_source);
    *source = (parquet_source){
        .base = {.format = &parquet_format},
        .budget = vn_arena_budget(arena),
        .case_sensitive = vn_setting_flag(settings, VN_SETTING_CASE_SENSITIVE),
        .files = files,
        .parsed = vn_arena_zeroed(arena, files.count * sizeof *source->parsed),
    };
    vn_arena_own(arena, source, release_footers);

    if (request->schema)
        source->base.fields = as_nullable(arena, vn_type_copy(arena, request->schema))->fields;
    else
        VN_TRY(infer_fields(arena, source, err));
    const char *repeated =
        vn_find_repeated_name(arena, source->base.fields, source->case_sensitive);
    if (repeated)
        return VN_RAISE(err, FILE_COLUMN_REPEATED, VN_FORMAT("`%s`", repeated));
    *out = &source->base;
    return VN_OK;
}
