/* formats/parquet/statistics.c - a chunk's statistics, as far as the format lets them be trusted.
 */
#include "formats/parquet/split.h"

#include <math.h>

enum { DICTIONARY_HEADER_SIZE = 13 }; /* the least that it takes */

static vn_parquet_bounds trusted_bounds(const vn_parquet_footer *footer,
                                        const vn_parquet_node *leaf, const vn_parquet_chunk *chunk)
{
    if (leaf->physical == VN_PARQUET_INT96) /* which has no defined order */
        return (vn_parquet_bounds){0};
    if (footer->has_type_order && chunk->bounds.min.data)
        return chunk->bounds;
    bool is_signed = leaf->physical < VN_PARQUET_BYTE_ARRAY && !leaf->logical.is_unsigned;
    return is_signed ? chunk->signed_bounds : (vn_parquet_bounds){0};
}

static vn_value decode_bound(const vn_parquet_conversion *conversion, vn_bytes bytes)
{
    const vn_parquet_node *leaf = conversion->leaf;
    vn_value unknown = vn_value_null(conversion->type);
    if (!bytes.data)
        return unknown;
    if (conversion->type->layout == VN_LAYOUT_STRING) /* perhaps shortened, but still a bound */
        return (vn_value){.type = conversion->type, .bytes = bytes};

    union {
        vn_string string;
        _Alignas(vn_i128) char bytes[sizeof(vn_i128) + VN_SLACK];
    } stored = {.bytes = {0}};
    if (leaf->physical == VN_PARQUET_BYTE_ARRAY)
        stored.string = vn_string_view(bytes.data, bytes.size);
    else if (bytes.size == vn_parquet_stored_width(leaf) && bytes.size <= sizeof(vn_i128))
        memcpy(stored.bytes, bytes.data, bytes.size);
    else
        return unknown;

    _Alignas(vn_i128) char converted[sizeof(vn_i128)];
    vn_error ignored; /* a reader that meets the value will report it */
    if (vn_parquet_convert(conversion, &stored, 1, converted, &ignored) != VN_OK)
        return unknown;
    return vn_vector_value(&(vn_vector){conversion->type, VN_FLAT, 1, converted}, 0);
}

static void find_bounds(const vn_parquet_conversion *conversion, const vn_parquet_chunk *chunk,
                        vn_statistics *out)
{
    vn_parquet_bounds bounds = trusted_bounds(conversion->footer, conversion->leaf, chunk);
    vn_value min = decode_bound(conversion, bounds.min);
    vn_value max = decode_bound(conversion, bounds.max);
    if (min.is_null || max.is_null || vn_value_compare(&min, &max) > 0)
        return;
    vn_parquet_physical physical = conversion->leaf->physical;
    bool may_hold_nan = physical == VN_PARQUET_FLOAT || physical == VN_PARQUET_DOUBLE;
    if (may_hold_nan && isnan(max.real))
        return;
    out->min = min;
    if (!may_hold_nan) /* writers leave NaN out of the bounds, and to Spark it is the greatest */
        out->max = max;
}

/* The footer gives only the dictionary's compressed size. Packed codes hardly compress, so most
 * of what the chunk's compression saved was saved on the dictionary. */
static int64_t estimate_distinct(const vn_parquet_node *leaf, const vn_parquet_chunk *chunk)
{
    if (!chunk->is_all_dictionary || chunk->dictionary_size <= DICTIONARY_HEADER_SIZE)
        return -1;
    double stored_size = (double)(chunk->dictionary_size - DICTIONARY_HEADER_SIZE);
    double saved = fmax((double)chunk->uncompressed_size - (double)chunk->size, 0);
    double width = (double)leaf->width;
    if (leaf->width == 0)
        width = sizeof(uint32_t) + (double)(chunk->bounds.min.size + chunk->bounds.max.size) / 2;
    double estimate = fmin((stored_size + saved) / width, stored_size);
    return (int64_t)fmax(fmin(estimate, (double)chunk->n_slots), 1);
}

/* No more distinct values than there are rows, or integers between the bounds. */
static int64_t cap_distinct(int64_t estimate, int64_t n_rows, const vn_statistics *known)
{
    int64_t spread;
    estimate = VN_MIN(estimate, n_rows);
    if (known->max.is_null || !vn_type_fits_word(known->max.type) ||
        __builtin_sub_overflow(vn_value_word(&known->max), vn_value_word(&known->min), &spread))
        return estimate;
    return spread < estimate ? spread + 1 : estimate;
}

/* The count is for the row group, and says something of a part only if it is none or all. */
static int64_t count_nulls(const vn_split *split, const vn_parquet_node *leaf,
                           const vn_parquet_chunk *chunk)
{
    int64_t n_group_rows = ((const vn_parquet_split *)split->detail)->group->n_rows;
    if (leaf->definition_level == 0 || chunk->n_nulls == 0)
        return 0;
    if (chunk->n_nulls == n_group_rows)
        return split->n_rows;
    bool is_possible = chunk->n_nulls > 0 && chunk->n_nulls < n_group_rows;
    return is_possible && split->n_rows == n_group_rows ? chunk->n_nulls : -1;
}

vn_statistics vn_parquet_statistics(VN_MAYBE_UNUSED const vn_source *source, const vn_split *split,
                                    size_t field)
{
    const vn_parquet_split *detail = split->detail;
    const vn_parquet_binding *binding = &detail->bindings[field];
    vn_value unknown = vn_value_null(binding->type);
    vn_statistics statistics = {unknown, unknown, .n_nulls = -1, .n_distinct = -1};
    if (binding->kind == VN_BOUND_MISSING)
        statistics.n_nulls = split->n_rows;
    if (binding->kind != VN_BOUND_LEAF)
        return statistics;

    const vn_parquet_node *leaf = binding->node;
    const vn_parquet_chunk *chunk = &detail->group->chunks[leaf->leaf];
    find_bounds(&binding->conversion, chunk, &statistics);
    statistics.n_nulls = count_nulls(split, leaf, chunk);
    statistics.n_distinct =
        cap_distinct(estimate_distinct(leaf, chunk), split->n_rows, &statistics);
    return statistics;
}
