/* functions/aggregates/held.c - copies values into states and reads them back. */
#include "functions/aggregates/held.h"

vn_value vn_held_value(const vn_held *held, const vn_type *type)
{
    if (!held->is_set || held->is_null)
        return vn_value_null(type);
    if (vn_type_fits_word(type))
        return vn_value_of_word(type, held->word);
    if (vn_type_is_floating(type))
        return (vn_value){type, .real = held->real};
    if (type->layout == VN_LAYOUT_STRING)
        return (vn_value){type, .bytes = {held->bytes, held->size}};
    if (vn_type_is_nested(type))
        return (vn_value){type, .nested = {vn_column_vector(held->nested), 0}};
    return (vn_value){type, .decimal = (vn_i128)((vn_u128)held->halves[1] << 64 | held->halves[0])};
}

static vn_status hold_bytes(vn_arena *heap, vn_held *held, vn_bytes bytes, vn_error *err)
{
    if (!held->bytes || bytes.size > held->capacity) {
        size_t capacity = VN_MAX(bytes.size, 2 * (size_t)held->capacity);
        VN_TRY(VN_ALLOC(heap, capacity, &held->bytes, err));
        held->capacity = (uint32_t)capacity;
    }
    if (bytes.size > 0)
        memcpy(held->bytes, bytes.data, bytes.size);
    held->size = bytes.size;
    return VN_OK;
}

static vn_status hold_nested(vn_arena *heap, vn_held *held, const vn_value *value, vn_error *err)
{
    if (held->heap != heap)
        held->nested = vn_column_builder_new(heap, value->type);
    held->heap = heap;
    vn_column_reset(held->nested);
    return vn_column_append_value(held->nested, value, err);
}

vn_status vn_hold(vn_arena *heap, vn_held *held, const vn_value *value, vn_error *err)
{
    const vn_type *type = value->type;
    held->is_set = true;
    held->is_null = value->is_null;
    if (value->is_null)
        return VN_OK;
    if (type->layout == VN_LAYOUT_STRING)
        return hold_bytes(heap, held, value->bytes, err);
    if (vn_type_is_nested(type))
        return hold_nested(heap, held, value, err);
    if (vn_type_fits_word(type))
        held->word = vn_value_word(value);
    else if (vn_type_is_floating(type))
        held->real = value->real;
    else
        memcpy(held->halves, &value->decimal, sizeof held->halves);
    return VN_OK;
}
