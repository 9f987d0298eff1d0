/* formats/parquet/conversion.c - widening, rescaling, big-endian decimals and INT96. */
#include "formats/parquet/conversion.h"

#include "formats/parquet/types.h"

#define MICROS_PER_DAY INT64_C(86400000000)

enum {
    JULIAN_DAY_OF_1970 = 2440588,
    FIRST_GREGORIAN_DAY = -141427, /* 1582-10-15 */
    FIRST_DAY_OF_1900 = -25567,    /* before it, Spark's two calendars differ in zone offsets too */
};

size_t vn_parquet_stored_width(const vn_parquet_node *leaf)
{
    if (leaf->physical == VN_PARQUET_BYTE_ARRAY)
        return sizeof(vn_string);
    return leaf->physical == VN_PARQUET_BOOLEAN ? 1 : leaf->width;
}

static vn_i128 find_factor(const vn_parquet_node *leaf, const vn_type *stored, const vn_type *type)
{
    if (stored->id == VN_TYPE_DATE && type->id != VN_TYPE_DATE)
        return MICROS_PER_DAY;
    if (leaf->logical.id == VN_LOGICAL_TIMESTAMP && leaf->logical.unit == VN_PARQUET_MILLIS)
        return 1000;
    vn_i128 factor = 1;
    for (int scale = stored->scale; scale < type->scale; scale++)
        factor *= 10;
    return factor;
}

static int64_t find_first_readable(const vn_parquet_footer *footer, const vn_parquet_node *leaf,
                                   const vn_type *stored, const vn_type *type)
{
    bool is_int96 = leaf->physical == VN_PARQUET_INT96;
    if (!(is_int96 ? footer->has_julian_int96 : footer->has_julian_datetimes))
        return INT64_MIN;
    if (stored->id == VN_TYPE_DATE)
        return FIRST_GREGORIAN_DAY * (type->id == VN_TYPE_DATE ? 1 : MICROS_PER_DAY);
    return type->id == VN_TYPE_TIMESTAMP ? FIRST_DAY_OF_1900 * MICROS_PER_DAY : INT64_MIN;
}

bool vn_parquet_conversion_init(vn_arena *arena, const vn_parquet_footer *footer,
                                const vn_parquet_node *leaf, const vn_type *type,
                                vn_parquet_conversion *out)
{
    static const vn_layout stored_layouts[] = {
        [VN_PARQUET_BOOLEAN] = VN_LAYOUT_I8,        [VN_PARQUET_INT32] = VN_LAYOUT_I32,
        [VN_PARQUET_INT64] = VN_LAYOUT_I64,         [VN_PARQUET_INT96] = VN_LAYOUT_STRUCT,
        [VN_PARQUET_FLOAT] = VN_LAYOUT_F32,         [VN_PARQUET_DOUBLE] = VN_LAYOUT_F64,
        [VN_PARQUET_BYTE_ARRAY] = VN_LAYOUT_STRING, [VN_PARQUET_FIXED_BYTES] = VN_LAYOUT_STRUCT,
    };
    const vn_type *stored = vn_parquet_leaf_type(arena, leaf);
    if (!stored || !vn_parquet_can_read_as(stored, type))
        return false;
    *out = (vn_parquet_conversion){
        .footer = footer,
        .leaf = leaf,
        .type = type,
        .factor = find_factor(leaf, stored, type),
        .first_readable = find_first_readable(footer, leaf, stored, type),
    };
    out->is_identity = stored_layouts[leaf->physical] == type->layout && out->factor == 1 &&
                       out->first_readable == INT64_MIN;
    return true;
}

/* Two's complement, most significant byte first. False if it needs over 128 bits. */
static VN_ALWAYS_INLINE bool load_big_endian(const char *bytes, size_t size, vn_i128 *out)
{
    if (size > 0 && size <= sizeof(int64_t)) {
        *out = (int64_t)__builtin_bswap64(vn_load_le64(bytes)) >> (64 - 8 * size);
        return true;
    }
    if (size > 0 && size <= sizeof *out) {
        vn_u128 high = __builtin_bswap64(vn_load_le64(bytes));
        *out =
            (vn_i128)(high << 64 | __builtin_bswap64(vn_load_le64(bytes + 8))) >> (128 - 8 * size);
        return true;
    }
    *out = size > 0 ? (int8_t)bytes[0] : 0;
    for (size_t i = 1; i < size; i++) {
        if (__builtin_mul_overflow(*out, 256, out))
            return false;
        *out += (uint8_t)bytes[i];
    }
    return true;
}

/* Nanoseconds of the day, then the Julian day. Spark's arithmetic wraps when it writes these and
 * when it reads them, which brings back even times that overflow in between. */
static VN_ALWAYS_INLINE int64_t load_int96(const char *bytes)
{
    int64_t day = (int64_t)(int32_t)vn_load_le32(bytes + 8) - JULIAN_DAY_OF_1970;
    int64_t micros = (int64_t)vn_load_le64(bytes) / 1000;
    return (int64_t)((uint64_t)day * MICROS_PER_DAY + (uint64_t)micros);
}

static VN_ALWAYS_INLINE bool load_integer(vn_parquet_physical physical, const vn_parquet_node *leaf,
                                          const void *stored, size_t i, vn_i128 *out)
{
    bool is_unsigned = leaf->logical.is_unsigned;
    if (physical == VN_PARQUET_INT32) {
        int32_t value = ((const int32_t *)stored)[i];
        *out = is_unsigned ? (int64_t)(uint32_t)value : value;
    } else if (physical == VN_PARQUET_INT64) {
        int64_t value = ((const int64_t *)stored)[i];
        *out = is_unsigned ? (vn_i128)(uint64_t)value : value;
    } else if (physical == VN_PARQUET_INT96) {
        *out = load_int96((const char *)stored + i * leaf->width);
    } else if (physical == VN_PARQUET_FIXED_BYTES) {
        return load_big_endian((const char *)stored + i * leaf->width, leaf->width, out);
    } else {
        const vn_string *bytes = (const vn_string *)stored + i;
        return load_big_endian(vn_string_data(bytes), bytes->size, out);
    }
    return true;
}

/* False if the value does not fit. */
static VN_ALWAYS_INLINE bool store_integer(vn_layout layout, vn_i128 value, void *out, size_t i)
{
    switch (layout) {
    case VN_LAYOUT_I8:
        ((int8_t *)out)[i] = (int8_t)value;
        return value == (int8_t)value;
    case VN_LAYOUT_I16:
        ((int16_t *)out)[i] = (int16_t)value;
        return value == (int16_t)value;
    case VN_LAYOUT_I32:
        ((int32_t *)out)[i] = (int32_t)value;
        return value == (int32_t)value;
    case VN_LAYOUT_I64:
        ((int64_t *)out)[i] = (int64_t)value;
        return value == (int64_t)value;
    case VN_LAYOUT_F64:
        ((double *)out)[i] = (double)(int64_t)value;
        return true;
    default:
        ((vn_i128 *)out)[i] = value;
        return true;
    }
}

static VN_ALWAYS_INLINE bool convert_integers_from(vn_parquet_physical physical,
                                                   const vn_parquet_conversion *conversion,
                                                   const void *stored, size_t n, void *out)
{
    vn_parquet_node leaf = *conversion->leaf; /* a copy cannot alias `out` */
    vn_layout layout = conversion->type->layout;
    vn_i128 factor = conversion->factor;
    bool fits = true;
    for (size_t i = 0; i < n; i++) {
        vn_i128 value;
        fits &= load_integer(physical, &leaf, stored, i, &value);
        if (factor != 1)
            fits &= !__builtin_mul_overflow(value, factor, &value);
        fits &= store_integer(layout, value, out, i);
    }
    return fits;
}

static bool convert_integers(const vn_parquet_conversion *conversion, const void *stored, size_t n,
                             void *out)
{
    switch (conversion->leaf->physical) {
    case VN_PARQUET_INT32:
        return convert_integers_from(VN_PARQUET_INT32, conversion, stored, n, out);
    case VN_PARQUET_INT64:
        return convert_integers_from(VN_PARQUET_INT64, conversion, stored, n, out);
    case VN_PARQUET_INT96:
        return convert_integers_from(VN_PARQUET_INT96, conversion, stored, n, out);
    case VN_PARQUET_FIXED_BYTES:
        return convert_integers_from(VN_PARQUET_FIXED_BYTES, conversion, stored, n, out);
    default:
        return convert_integers_from(VN_PARQUET_BYTE_ARRAY, conversion, stored, n, out);
    }
}

static bool has_julian_values(const vn_parquet_conversion *conversion, const void *values, size_t n)
{
    if (conversion->first_readable == INT64_MIN)
        return false;
    bool is_date = conversion->type->id == VN_TYPE_DATE;
    for (size_t i = 0; i < n; i++) {
        int64_t value = is_date ? ((const int32_t *)values)[i] : ((const int64_t *)values)[i];
        if (value < conversion->first_readable)
            return true;
    }
    return false;
}

vn_status vn_parquet_convert(const vn_parquet_conversion *conversion, const void *stored, size_t n,
                             void *out, vn_error *err)
{
    const vn_parquet_node *leaf = conversion->leaf;
    const char *path = conversion->footer->file->path;
    if (conversion->is_identity) {
        memcpy(out, stored, n * vn_layout_width(conversion->type->layout));
    } else if (leaf->physical == VN_PARQUET_FLOAT) {
        for (size_t i = 0; i < n; i++)
            ((double *)out)[i] = ((const float *)stored)[i];
    } else if (conversion->type->layout == VN_LAYOUT_STRING) {
        for (size_t i = 0; i < n; i++)
            ((vn_string *)out)[i] =
                vn_string_view_padded((const char *)stored + i * leaf->width, leaf->width);
    } else if (!convert_integers(conversion, stored, n, out)) {
        return VN_RAISE(err, FILE_UNREADABLE, path,
                        VN_FORMAT("column %s has a value outside its type's range", leaf->name));
    } else if (has_julian_values(conversion, out, n)) {
        return VN_RAISE(err, UNSUPPORTED,
                        VN_FORMAT("dates before 1582-10-15 or timestamps before 1900 written in "
                                  "Spark's legacy calendar (column %s of %s)",
                                  leaf->name, path));
    }
    return VN_OK;
}
