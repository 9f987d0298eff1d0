/* formats/parquet/pages.h - walks the pages of one column chunk.
 *
 * Passing a page costs one small read of its header. Only a page that is loaded is read whole and
 * decompressed, into a buffer that the next one reuses. */
#ifndef VN_FORMATS_PARQUET_PAGES_H
#define VN_FORMATS_PARQUET_PAGES_H

#include "formats/parquet/codec.h"
#include "formats/parquet/footer.h"
#include "simd/kernels.h"

/* Memory for one page at a time. It comes from an arena, which keeps it from one row group to
 * the next: pages fresh from the system would cost a fault each. */
typedef struct {
    uint8_t *data;
    size_t capacity;
} vn_page_buffer;

/* Makes room for `size` bytes, losing the contents. */
VN_MUST_USE vn_status vn_page_buffer_reserve(vn_page_buffer *buffer, vn_arena *arena, size_t size,
                                             vn_error *err);

/* What the columns of one reader share. */
typedef struct {
    vn_arena *arena;
    const vn_kernels *kernels;
    const vn_file_info *info;
    vn_file *file; /* opened on first use */
    vn_decompressor decompressor;
    vn_page_buffer stored; /* a page as the file has it */
} vn_parquet_input;

typedef struct {
    int32_t type;
    int32_t encoding;
    uint64_t body_start;
    size_t stored_size;
    size_t size;
    size_t n_slots;          /* values and NULLs */
    size_t repetitions_size; /* these two are of version 2, whose levels are not compressed */
    size_t definitions_size;
    bool is_compressed;
    bool has_bit_packed_repetitions;
    bool has_bit_packed_definitions;
} vn_page_header;

/* A data page, decompressed. Plain values are aligned for their type. */
typedef struct {
    vn_cursor repetitions;
    vn_cursor definitions;
    vn_cursor values;
} vn_page;

enum { VN_PAGE_LOOKAHEAD = 256 }; /* enough for most headers */

typedef struct {
    vn_parquet_input *input;
    const vn_parquet_node *leaf;
    const vn_parquet_chunk *chunk;
    vn_page_header header; /* of the current data page */
    vn_page_header dictionary_header;
    bool has_dictionary; /* known once the first data page has been reached */
    uint64_t next_start;
    vn_page_buffer buffer;
    uint8_t lookahead[VN_PAGE_LOOKAHEAD]; /* from `next_start` on, read with the page before */
    size_t lookahead_size;
} vn_pages;

vn_pages vn_pages_start(vn_parquet_input *input, const vn_parquet_node *leaf,
                        const vn_parquet_chunk *chunk);

/* Moves to the header of the next data page, which must exist. */
VN_MUST_USE vn_status vn_pages_next(vn_pages *pages, vn_error *err);

/* The current data page. It lasts until the next is loaded. */
VN_MUST_USE vn_status vn_pages_load(vn_pages *pages, vn_page *out, vn_error *err);

/* The body of the dictionary page, aligned. It lasts as long as the input's arena. */
VN_MUST_USE vn_status vn_pages_load_dictionary(vn_pages *pages, vn_cursor *out, vn_error *err);

/* Fills `err`, naming the file, the column and the place. */
void vn_pages_report_damage(const vn_pages *pages, const char *fault, vn_error *err);

static inline VN_MUST_USE vn_status vn_pages_damaged(const vn_pages *pages, const char *fault,
                                                     vn_error *err)
{
    vn_pages_report_damage(pages, fault, err);
    return VN_FAILED;
}

static inline VN_MUST_USE vn_status vn_pages_unsupported(const vn_pages *pages, const char *feature,
                                                         vn_error *err)
{
    return VN_RAISE(
        err, UNSUPPORTED,
        VN_FORMAT("%s (column %s of %s)", feature, pages->leaf->name, pages->input->info->path));
}

#endif
