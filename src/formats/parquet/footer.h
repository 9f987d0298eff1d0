/* formats/parquet/footer.h - what a file says about itself. Immutable once read. */
#ifndef VN_FORMATS_PARQUET_FOOTER_H
#define VN_FORMATS_PARQUET_FOOTER_H

#include "formats/parquet/schema.h"
#include "storage/file.h"

typedef enum {
    VN_PARQUET_DATA_PAGE,
    VN_PARQUET_INDEX_PAGE,
    VN_PARQUET_DICTIONARY_PAGE,
    VN_PARQUET_DATA_PAGE_V2,
} vn_parquet_page_type;

typedef enum {
    VN_PARQUET_PLAIN,
    VN_PARQUET_PLAIN_DICTIONARY = 2,
    VN_PARQUET_RLE,
    VN_PARQUET_BIT_PACKED,
    VN_PARQUET_DELTA_BINARY_PACKED,
    VN_PARQUET_DELTA_LENGTH_BYTE_ARRAY,
    VN_PARQUET_DELTA_BYTE_ARRAY,
    VN_PARQUET_RLE_DICTIONARY,
    VN_PARQUET_BYTE_STREAM_SPLIT,
} vn_parquet_encoding;

static inline bool vn_parquet_is_dictionary_encoding(int32_t encoding)
{
    return encoding == VN_PARQUET_PLAIN_DICTIONARY || encoding == VN_PARQUET_RLE_DICTIONARY;
}

/* Plain-encoded, byte arrays without their length. `data` is NULL when a bound is absent. */
typedef struct {
    vn_bytes min;
    vn_bytes max;
} vn_parquet_bounds;

/* One leaf's pages in one row group. */
typedef struct {
    uint64_t start; /* `start + size` is within the file */
    uint64_t size;
    uint64_t dictionary_size; /* as stored; zero when unknown */
    int64_t uncompressed_size;
    int64_t n_slots; /* values and NULLs */
    int64_t n_nulls; /* -1 when unknown */
    int32_t codec;
    bool is_all_dictionary;
    vn_parquet_bounds bounds;        /* in the column's own order, if the footer declares that */
    vn_parquet_bounds signed_bounds; /* the deprecated pair, compared as signed */
} vn_parquet_chunk;

typedef struct {
    int64_t n_rows;
    size_t n_chunks; /* one for each leaf */
    vn_parquet_chunk *chunks;
} vn_parquet_row_group;

typedef struct {
    const vn_file_info *file;
    vn_parquet_schema schema;
    size_t n_row_groups;
    vn_parquet_row_group *row_groups;
    bool has_type_order;       /* every column's bounds are in the order of its type */
    bool has_julian_datetimes; /* Spark wrote dates and INT64 timestamps in its old calendar */
    bool has_julian_int96;
    vn_bytes spark_schema; /* JSON; empty unless Spark wrote the file */
} vn_parquet_footer;

VN_MUST_USE vn_status vn_parquet_footer_read(vn_arena *arena, const vn_file_info *file,
                                             vn_parquet_footer *out, vn_error *err);

#endif
