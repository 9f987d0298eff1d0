/* formats/parquet/flat_column.c - from rows to pages, and from a page's rows to its values. */
#include "formats/parquet/flat_column.h"

static vn_status seek_page(vn_flat_column *column, size_t row, vn_error *err)
{
    while (row >= column->page_end) {
        VN_TRY(vn_pages_next(&column->values.pages, err));
        column->page_start = column->page_end;
        column->page_end += column->values.pages.header.n_slots;
        column->is_loaded = false;
    }
    return VN_OK;
}

static vn_status load_page(vn_flat_column *column, vn_error *err)
{
    const vn_pages *pages = &column->values.pages;
    vn_page page;
    VN_TRY(vn_parquet_values_load(&column->values, &page, err));

    size_t n_rows = pages->header.n_slots;
    vn_rle levels = vn_rle_start(page.definitions, 1);
    column->has_nulls = pages->leaf->definition_level > 0 && !vn_rle_is_all(levels, n_rows, 1);
    if (column->has_nulls) {
        size_t size = (vn_bit_words(n_rows) + 1) * sizeof(uint64_t);
        VN_TRY(vn_page_buffer_reserve(&column->validity, pages->input->arena, size, err));
        uint64_t *validity = (void *)column->validity.data;
        if (!vn_rle_to_bitmap(levels, n_rows, validity))
            return vn_pages_damaged(pages, "definition levels do not decode", err);
        column->has_nulls = vn_bits_count(validity, n_rows) < n_rows;
    }
    column->n_rows_counted = 0;
    column->n_values_counted = 0;
    column->is_loaded = true;
    return VN_OK;
}

/* How many values the page has before `row`. Rows must be asked for in order. */
static VN_ALWAYS_INLINE size_t values_before(vn_flat_column *column, size_t row)
{
    const uint64_t *validity = (const void *)column->validity.data;
    for (; column->n_rows_counted + 64 <= row; column->n_rows_counted += 64)
        column->n_values_counted += vn_bits_count(validity + column->n_rows_counted / 64, 64);
    return column->n_values_counted + vn_bits_count(validity + row / 64, row % 64);
}

/* Fills `validity` for some of the page's rows, and gives the values of those that have one. */
static vn_picks pick_values(vn_flat_column *column, vn_picks rows, vn_arena *arena,
                            uint64_t *validity)
{
    const uint64_t *page_validity = (const void *)column->validity.data;
    vn_picks values = {.first = values_before(column, vn_pick(rows, 0))};
    if (!rows.at) {
        const uint64_t *words = page_validity + rows.first / 64;
        for (size_t i = 0; i < vn_bit_words(rows.n); i++)
            validity[i] = (uint64_t)(((vn_u128)words[i + 1] << 64 | words[i]) >> (rows.first % 64));
        vn_bits_trim(validity, rows.n);
        values.n = vn_bits_count(validity, rows.n);
        return values;
    }

    uint32_t *at = VN_UNINITIALISED(arena, uint32_t, rows.n);
    for (size_t i = 0; i < rows.n; i++) {
        size_t row = vn_pick(rows, i);
        bool is_valid = vn_bit_get(page_validity, row);
        validity[i / 64] |= (uint64_t)is_valid << (i % 64);
        at[values.n] = (uint32_t)(values_before(column, row) - values.first);
        values.n += is_valid;
    }
    values.at = at;
    return values;
}

static size_t slot_width(const vn_vector *vector)
{
    if (vector->encoding == VN_DICTIONARY)
        return sizeof(uint32_t);
    return vn_layout_width(vector->type->layout);
}

static VN_ALWAYS_INLINE void scatter(const char *from, size_t width, const uint32_t *rows, size_t n,
                                     char *to)
{
    for (size_t i = 0; i < n; i++)
        memcpy(to + rows[i] * width, from + i * width, width);
}

/* Spreads values over the valid ones of `n_rows` rows. Zero is a safe code, number and string. */
static void spread(const vn_scratch *scratch, uint64_t *validity, size_t n_rows, vn_vector *vector)
{
    size_t width = slot_width(vector);
    size_t n_values;
    const uint32_t *rows = vn_bits_select(scratch, validity, n_rows, &n_values);
    char *slots = vn_arena_zeroed(scratch->arena, n_rows * width);
    if (width == 4) /* a constant width makes each copy one instruction */
        scatter(vector->values, 4, rows, n_values, slots);
    else if (width == 8)
        scatter(vector->values, 8, rows, n_values, slots);
    else if (width == 16)
        scatter(vector->values, 16, rows, n_values, slots);
    else
        scatter(vector->values, width, rows, n_values, slots);
    vector->values = slots;
    vector->validity = validity;
    vector->n_rows = n_rows;
}

/* `rows` count from the start of the loaded page. */
static vn_status read_page_rows(vn_flat_column *column, vn_picks rows, const vn_scratch *scratch,
                                vn_vector *out, vn_error *err)
{
    if (!column->has_nulls)
        return vn_parquet_values_read(&column->values, rows, scratch->arena, out, err);
    uint64_t *validity = VN_ZEROED(scratch->arena, uint64_t, vn_bit_words(rows.n));
    vn_picks values = pick_values(column, rows, scratch->arena, validity);
    VN_TRY(vn_parquet_values_read(&column->values, values, scratch->arena, out, err));
    if (values.n < rows.n)
        spread(scratch, validity, rows.n, out);
    return VN_OK;
}

/* Those of `rows`, from number `done` on, that lie in the current page, counted from its start. */
static vn_picks rows_in_page(const vn_flat_column *column, vn_picks rows, size_t done,
                             vn_arena *arena)
{
    if (!rows.at) {
        size_t first = rows.first + done;
        size_t n = VN_MIN(rows.n - done, column->page_end - first);
        return (vn_picks){first - column->page_start, NULL, n};
    }

    size_t end = vn_pick(rows, rows.n - 1) < column->page_end ? rows.n : done;
    while (end < rows.n && vn_pick(rows, end) < column->page_end)
        end++;
    if (rows.first >= column->page_start)
        return (vn_picks){rows.first - column->page_start, rows.at + done, end - done};
    uint32_t *at = VN_UNINITIALISED(arena, uint32_t, end - done);
    for (size_t i = done; i < end; i++)
        at[i - done] = (uint32_t)(vn_pick(rows, i) - column->page_start);
    return (vn_picks){0, at, end - done};
}

/* Reads as many of the rows, from number `done` on, as one page has. */
static vn_status read_piece(vn_flat_column *column, vn_picks rows, size_t done,
                            const vn_scratch *scratch, vn_vector *out, vn_error *err)
{
    VN_TRY(seek_page(column, vn_pick(rows, done), err));
    if (!column->is_loaded)
        VN_TRY(load_page(column, err));
    vn_picks page_rows = rows_in_page(column, rows, done, scratch->arena);
    return read_page_rows(column, page_rows, scratch, out, err);
}

/* Copies the bytes of long strings out of a page that is about to be replaced. */
static vn_status detach_strings(vn_arena *arena, vn_vector *piece, vn_error *err)
{
    if (piece->encoding != VN_FLAT || piece->type->layout != VN_LAYOUT_STRING)
        return VN_OK;
    vn_string *strings = piece->values;
    size_t size = 0;
    for (size_t i = 0; i < piece->n_rows; i++)
        size += vn_string_is_inline(&strings[i]) ? 0 : strings[i].size;
    char *bytes;
    VN_TRY(VN_ALLOC(arena, size, &bytes, err));
    for (size_t i = 0; i < piece->n_rows; i++) {
        if (vn_string_is_inline(&strings[i]))
            continue;
        strings[i].pointer = memcpy(bytes, strings[i].pointer, strings[i].size);
        bytes += strings[i].size;
    }
    return VN_OK;
}

/* A copy of `vector` that has room for `capacity` rows. */
static vn_vector with_room(vn_arena *arena, vn_vector vector, size_t capacity)
{
    size_t width = slot_width(&vector);
    void *slots = vn_arena_take(arena, capacity * width);
    vector.values = memcpy(slots, vector.values, vector.n_rows * width);
    if (vector.validity) {
        uint64_t *validity = vn_bits_all(arena, capacity);
        for (size_t i = 0; i < vector.n_rows; i++)
            vn_bit_put(validity, i, vn_bit_get(vector.validity, i));
        vector.validity = validity;
    }
    return vector;
}

/* The whole stays a dictionary vector as long as every piece is one. */
static void append_piece(const vn_scratch *scratch, vn_vector *whole, size_t capacity,
                         vn_vector piece)
{
    if (piece.encoding == VN_FLAT && whole->encoding != VN_FLAT)
        *whole = with_room(scratch->arena, vn_vector_flatten(scratch, whole), capacity);
    else if (piece.encoding != whole->encoding)
        piece = vn_vector_flatten(scratch, &piece);

    size_t width = slot_width(whole);
    memcpy((char *)whole->values + whole->n_rows * width, piece.values, piece.n_rows * width);
    if (piece.validity && !whole->validity)
        whole->validity = vn_bits_all(scratch->arena, capacity);
    for (size_t i = 0; piece.validity && i < piece.n_rows; i++)
        vn_bit_put(whole->validity, whole->n_rows + i, vn_bit_get(piece.validity, i));
    whole->n_rows += piece.n_rows;
}

vn_status vn_flat_column_read(vn_flat_column *column, vn_picks rows, const vn_scratch *scratch,
                              vn_vector *out, vn_error *err)
{
    VN_TRY(read_piece(column, rows, 0, scratch, out, err));
    if (out->n_rows == rows.n)
        return VN_OK;

    VN_TRY(detach_strings(scratch->arena, out, err));
    *out = with_room(scratch->arena, *out, rows.n);
    while (out->n_rows < rows.n) {
        vn_vector piece;
        VN_TRY(read_piece(column, rows, out->n_rows, scratch, &piece, err));
        if (out->n_rows + piece.n_rows < rows.n)
            VN_TRY(detach_strings(scratch->arena, &piece, err));
        append_piece(scratch, out, rows.n, piece);
    }
    return VN_OK;
}

vn_status vn_flat_column_dictionary(vn_flat_column *column, const vn_vector **out, vn_error *err)
{
    *out = NULL;
    VN_TRY(seek_page(column, 0, err));
    if (!column->values.pages.has_dictionary)
        return VN_OK;
    VN_TRY(vn_parquet_values_load_dictionary(&column->values, err));
    if (column->values.dictionary.n_rows > 0)
        *out = &column->values.dictionary;
    return VN_OK;
}
