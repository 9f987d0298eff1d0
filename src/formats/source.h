/* formats/source.h - the one interface to data in files.
 *
 * A source knows nothing of expressions. It cuts its data into splits, tells what it knows about
 * each, and decodes just the rows and columns that the scan asks for. The scan prunes with the
 * statistics and dictionaries, and asks for one filter's columns at a time. */
#ifndef VN_FORMATS_SOURCE_H
#define VN_FORMATS_SOURCE_H

#include "base/pool.h"
#include "base/settings.h"
#include "data/value.h"

typedef struct {
    const char *key; /* matched in any letter case */
    const char *value;
} vn_option;

typedef VN_LIST(vn_option) vn_options;

typedef struct {
    const char *format; /* "parquet" */
    vn_names paths;     /* files or folders; the option "path" adds one */
    vn_options options;
    const vn_type *schema; /* a struct that the user gave, or NULL to take the files' own */
} vn_source_request;

/* Claims made by a file. They may prune and may choose algorithms; memory safety never rests on
 * them. A NULL bound is unknown. Bounds follow vn_value_compare, NaN included, and need not be
 * values that occur. */
typedef struct {
    vn_value min;
    vn_value max;
    int64_t n_nulls;    /* -1 when unknown */
    int64_t n_distinct; /* an estimate; -1 when unknown */
} vn_statistics;

/* One thread's unit of work: for Parquet, a row group or a part of a large one. */
typedef struct {
    int64_t n_rows; /* -1 when unknown */
    const void *detail;
} vn_split;

typedef VN_LIST(vn_split) vn_splits;

typedef struct vn_source vn_source;
typedef struct vn_reader vn_reader;

typedef struct {
    const char *name;

    /* In the order of the rows. What it returns lasts as long as `arena` and the source do. */
    vn_status (*splits)(const vn_source *source, vn_arena *arena, vn_pool *pool, vn_splits *out,
                        vn_error *err);

    /* `field` indexes the source's fields, here and below. */
    vn_statistics (*statistics)(const vn_source *source, const vn_split *split, size_t field);

    /* The reader, and its dictionaries, last until `arena` is rewound. Opening reads no data.
     * The reader goes on allocating there, so it must not be the arena of `read`'s scratch. */
    vn_status (*open)(const vn_source *source, const vn_split *split, vn_arena *arena,
                      const vn_kernels *kernels, vn_reader **out, vn_error *err);

    /* Sets `*out` to a vector that holds every value of the field in this split, if there is a
     * cheap one, and to NULL if not. */
    vn_status (*dictionary)(vn_reader *reader, size_t field, const vn_vector **out, vn_error *err);

    /* Moves to the next batch, of at most VN_BATCH_ROWS rows; zero means the end. */
    vn_status (*next)(vn_reader *reader, size_t *n_rows, vn_error *err);

    /* Decodes `rows[0..n)` (ascending; all `n` rows of the batch when NULL) of one field. Called
     * at most once for each field and batch. What is never asked for costs next to nothing. The
     * vector lasts until the next batch, and no longer than what `scratch` holds. */
    vn_status (*read)(vn_reader *reader, size_t field, const uint32_t *rows, size_t n,
                      const vn_scratch *scratch, vn_vector *out, vn_error *err);
} vn_format;

/* Opened once, perhaps for a view, then used by any number of queries and threads. */
struct vn_source {
    const vn_format *format;
    const char *location; /* for plans and messages */
    vn_fields fields;     /* with distinct names */
};

/* Lists the files and works out the schema. The source lives in `arena`, which it does not use
 * after this call. */
VN_MUST_USE vn_status vn_source_open(vn_arena *arena, const vn_settings *settings,
                                     const vn_source_request *request, const vn_source **out,
                                     vn_error *err);

#endif
