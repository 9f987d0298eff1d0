/* formats/parquet/leveled_leaf.c - levels are decoded a block at a time, and cut at row starts. */
#include "formats/parquet/leveled_leaf.h"

enum { BLOCK_SIZE = 512 };

struct vn_leveled_leaf {
    vn_parquet_values values;
    int64_t n_chunk_slots_left;
    size_t n_rows_started;

    vn_rle repetition_runs; /* these four are of the loaded page */
    vn_rle definition_runs;
    size_t next_slot;
    size_t next_value;

    uint32_t repetitions[BLOCK_SIZE + VN_RLE_GROUP];
    uint32_t definitions[BLOCK_SIZE + VN_RLE_GROUP];
    size_t block_next;
    size_t block_end;

    vn_buffer *kept_slots;
    size_t n_kept_slots;
    vn_column_builder *kept_values;
};

vn_leveled_leaf *vn_leveled_leaf_new(vn_parquet_input *input, const vn_parquet_chunk *chunk,
                                     const vn_parquet_conversion *conversion)
{
    vn_leveled_leaf *leaf = VN_NEW(input->arena, vn_leveled_leaf);
    leaf->values.pages = vn_pages_start(input, conversion->leaf, chunk);
    leaf->values.conversion = conversion;
    leaf->n_chunk_slots_left = chunk->n_slots;
    leaf->kept_slots = vn_buffer_new(input->arena);
    leaf->kept_values = vn_column_builder_new(input->arena, conversion->type);
    return leaf;
}

static vn_rle start_levels(vn_cursor bytes, uint8_t highest)
{
    return vn_rle_start(bytes, highest > 0 ? 32 - (unsigned)__builtin_clz(highest) : 0);
}

static vn_status load_next_page(vn_leveled_leaf *leaf, vn_error *err)
{
    const vn_parquet_node *node = leaf->values.pages.leaf;
    vn_page page;
    VN_TRY(vn_pages_next(&leaf->values.pages, err));
    VN_TRY(vn_parquet_values_load(&leaf->values, &page, err));
    leaf->repetition_runs = start_levels(page.repetitions, node->repetition_level);
    leaf->definition_runs = start_levels(page.definitions, node->definition_level);
    leaf->next_slot = 0;
    leaf->next_value = 0;
    return VN_OK;
}

static vn_status decode_block(vn_leveled_leaf *leaf, vn_error *err)
{
    const vn_pages *pages = &leaf->values.pages;
    while (leaf->next_slot == pages->header.n_slots)
        VN_TRY(load_next_page(leaf, err));

    /* Levels that can only be zero are not stored, and their arrays stay zero. */
    const vn_kernels *kernels = pages->input->kernels;
    size_t first = leaf->next_slot;
    size_t n = VN_MIN(pages->header.n_slots - first, BLOCK_SIZE);
    if (pages->leaf->repetition_level > 0 &&
        !vn_rle_read(&leaf->repetition_runs, kernels, first, n, leaf->repetitions))
        return vn_pages_damaged(pages, "repetition levels do not decode", err);
    if (pages->leaf->definition_level > 0 &&
        !vn_rle_read(&leaf->definition_runs, kernels, first, n, leaf->definitions))
        return vn_pages_damaged(pages, "definition levels do not decode", err);
    leaf->next_slot += n;
    leaf->n_chunk_slots_left -= (int64_t)n;
    leaf->block_next = 0;
    leaf->block_end = n;
    return VN_OK;
}

/* Keeps the block's slots from `first` up to the next one, and their `values`. */
static vn_status keep(vn_leveled_leaf *leaf, size_t first, vn_picks values, vn_arena *scratch,
                      vn_error *err)
{
    size_t n_slots = leaf->n_kept_slots + leaf->block_next - first;
    VN_TRY(vn_buffer_reserve(leaf->kept_slots, n_slots * sizeof(vn_slot), err));
    vn_slot *slots = leaf->kept_slots->data;
    for (size_t i = first; i < leaf->block_next; i++)
        slots[leaf->n_kept_slots++] =
            (vn_slot){(uint8_t)leaf->repetitions[i], (uint8_t)leaf->definitions[i]};

    vn_vector vector;
    VN_TRY(vn_parquet_values_read(&leaf->values, values, scratch, &vector, err));
    return vn_column_append(leaf->kept_values, &vector, NULL, values.n, err);
}

/* Moves to the start of `row`. With `scratch`, it keeps what it passes. */
static vn_status advance(vn_leveled_leaf *leaf, size_t row, vn_arena *scratch, vn_error *err)
{
    const vn_pages *pages = &leaf->values.pages;
    for (;;) {
        size_t first = leaf->block_next;
        vn_picks values = {.first = leaf->next_value};
        for (; leaf->block_next < leaf->block_end; leaf->block_next++) {
            bool starts_row = leaf->repetitions[leaf->block_next] == 0;
            if (starts_row && leaf->n_rows_started == row)
                break;
            leaf->n_rows_started += starts_row;
            values.n += leaf->definitions[leaf->block_next] == pages->leaf->definition_level;
        }
        leaf->next_value += values.n;
        if (scratch && leaf->block_next > first)
            VN_TRY(keep(leaf, first, values, scratch, err));
        if (leaf->block_next < leaf->block_end || leaf->n_chunk_slots_left <= 0)
            break;
        VN_TRY(decode_block(leaf, err));
    }
    if (leaf->n_rows_started < row)
        return vn_pages_damaged(pages, "its values end before its rows do", err);
    return VN_OK;
}

vn_status vn_leveled_leaf_read(vn_leveled_leaf *leaf, size_t start, size_t end, vn_arena *scratch,
                               vn_leveled_rows *out, vn_error *err)
{
    leaf->n_kept_slots = 0;
    vn_column_reset(leaf->kept_values);
    VN_TRY(advance(leaf, start, NULL, err));
    VN_TRY(advance(leaf, end, scratch, err));
    if (leaf->n_kept_slots >= UINT32_MAX)
        return VN_RAISE(err, LIMIT_EXCEEDED, "nested values in a batch of rows", "4,294,967,294");
    *out = (vn_leveled_rows){leaf->kept_slots->data, leaf->n_kept_slots,
                             vn_column_vector(leaf->kept_values)};
    return VN_OK;
}
