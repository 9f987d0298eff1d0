/* formats/parquet/values.c - plain pages give flat vectors; dictionary pages give their codes. */
#include "formats/parquet/values.h"

/* With fewer than one value in this many wanted, unpacking them singly beats unpacking all. */
enum { SPARSE = 4 };

static vn_status read_plain(const vn_parquet_values *values, vn_plain *plain, vn_picks picks,
                            vn_arena *arena, vn_vector *out, vn_error *err)
{
    const vn_parquet_conversion *conversion = values->conversion;
    const vn_parquet_node *leaf = conversion->leaf;
    *out = (vn_vector){
        .type = conversion->type, .n_rows = picks.n, .values = (void *)plain->bytes.next};
    if (picks.n == 0)
        return VN_OK;

    void *room = NULL;
    if (!vn_plain_is_in_place(leaf, picks))
        VN_TRY(vn_arena_alloc(arena, picks.n * vn_parquet_stored_width(leaf), &room, err));
    const void *stored = vn_plain_read(plain, leaf, values->pages.input->kernels, picks, room);
    if (!stored)
        return vn_pages_damaged(&values->pages, "a page ends before its values do", err);
    if (conversion->is_identity) {
        out->values = (void *)stored;
        return VN_OK;
    }
    VN_TRY(vn_arena_alloc(arena, picks.n * vn_layout_width(out->type->layout), &out->values, err));
    return vn_parquet_convert(conversion, stored, picks.n, out->values, err);
}

vn_status vn_parquet_values_load_dictionary(vn_parquet_values *values, vn_error *err)
{
    if (values->dictionary.type)
        return VN_OK;
    vn_plain plain = {0};
    VN_TRY(vn_pages_load_dictionary(&values->pages, &plain.bytes, err));
    vn_picks all = {.n = values->pages.dictionary_header.n_slots};
    if (all.n / 8 > vn_cursor_left(&plain.bytes))
        return vn_pages_damaged(&values->pages, "its dictionary is cut short", err);

    vn_vector dictionary;
    VN_TRY(read_plain(values, &plain, all, values->pages.input->arena, &dictionary, err));
    values->dictionary = dictionary;
    values->dictionary_id = vn_dictionary_id_new();
    return VN_OK;
}

static bool has_boolean_runs(const vn_pages *pages)
{
    return pages->header.encoding == VN_PARQUET_RLE && pages->leaf->physical == VN_PARQUET_BOOLEAN;
}

vn_status vn_parquet_values_load(vn_parquet_values *values, vn_page *page, vn_error *err)
{
    vn_pages *pages = &values->pages;
    bool has_codes = vn_parquet_is_dictionary_encoding(pages->header.encoding);
    if (has_codes)
        VN_TRY(vn_parquet_values_load_dictionary(values, err));
    VN_TRY(vn_pages_load(pages, page, err));

    vn_cursor bytes = page->values;
    if (has_codes) {
        unsigned width = vn_cursor_byte(&bytes);
        if (width > 32)
            return vn_pages_damaged(pages, "dictionary codes are wider than 32 bits", err);
        values->runs = vn_rle_start(bytes, width);
    } else if (has_boolean_runs(pages)) {
        values->runs = vn_rle_start(vn_cursor_take(&bytes, vn_cursor_le32(&bytes)), 1);
    } else if (pages->header.encoding != VN_PARQUET_PLAIN) {
        VN_TRY(vn_transcode(&values->transcoder, pages, &bytes, err));
    }
    values->plain = (vn_plain){.bytes = bytes};
    return VN_OK;
}

static bool read_runs(vn_rle *runs, const vn_kernels *kernels, vn_picks picks, uint32_t *out)
{
    if (!picks.at || picks.n == 0)
        return vn_rle_read(runs, kernels, picks.first, picks.n, out);
    size_t span = picks.at[picks.n - 1] + 1;
    if (picks.n * SPARSE < span || span > VN_BATCH_ROWS)
        return vn_rle_pick(runs, picks.first, picks.at, picks.n, out);

    uint32_t all[VN_BATCH_ROWS + VN_MAX(VN_SLACK / sizeof(uint32_t), VN_RLE_GROUP)];
    if (!vn_rle_read(runs, kernels, picks.first, span, all))
        return false;
    kernels->gather_32(all, picks.at, picks.n, out);
    return true;
}

/* Reads run-length encoded values that must be below `limit`. */
static vn_status read_codes(vn_parquet_values *values, vn_picks picks, size_t limit,
                            vn_arena *arena, uint32_t **out, vn_error *err)
{
    const vn_kernels *kernels = values->pages.input->kernels;
    *out = VN_UNINITIALISED(arena, uint32_t, picks.n + VN_RLE_GROUP);
    if (!read_runs(&values->runs, kernels, picks, *out))
        return vn_pages_damaged(&values->pages, "a page ends before its values do", err);
    if (picks.n > 0 && kernels->greatest(*out, picks.n) >= limit)
        return vn_pages_damaged(&values->pages, "a code is outside its dictionary", err);
    return VN_OK;
}

vn_status vn_parquet_values_read(vn_parquet_values *values, vn_picks picks, vn_arena *arena,
                                 vn_vector *out, vn_error *err)
{
    uint32_t *codes;
    if (has_boolean_runs(&values->pages)) {
        VN_TRY(read_codes(values, picks, 2, arena, &codes, err));
        *out = vn_vector_new(arena, values->conversion->type, picks.n);
        for (size_t i = 0; i < picks.n; i++)
            VN_VALUES(out, uint8_t)[i] = (uint8_t)codes[i];
        return VN_OK;
    }
    if (!vn_parquet_is_dictionary_encoding(values->pages.header.encoding))
        return read_plain(values, &values->plain, picks, arena, out, err);

    VN_TRY(read_codes(values, picks, values->dictionary.n_rows, arena, &codes, err));
    *out = (vn_vector){.type = values->conversion->type, .n_rows = picks.n, .values = codes};
    if (values->dictionary.n_rows > 0) {
        out->encoding = VN_DICTIONARY;
        out->dictionary = &values->dictionary;
        out->dictionary_id = values->dictionary_id;
    }
    return VN_OK;
}
