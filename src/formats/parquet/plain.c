/* formats/parquet/plain.c - fixed-width values back to back; byte arrays each after its length. */
#include "formats/parquet/plain.h"

/* A length is loaded before it is known to lie within the page: the slack allows that, and one
 * comparison then covers both the length and the bytes. */
static VN_ALWAYS_INLINE bool walk_byte_arrays(vn_plain *plain, vn_picks picks, vn_string *out)
{
    const char *bytes = (const char *)plain->bytes.next;
    size_t size = vn_cursor_left(&plain->bytes);
    size_t offset = 0;
    size_t index = plain->next_index;
    for (size_t i = 0; i < picks.n; i++, index++) {
        for (size_t wanted = vn_pick(picks, i); index < wanted; index++) {
            offset += sizeof(uint32_t) + vn_load_le32(bytes + offset);
            if (VN_UNLIKELY(offset > size))
                return false;
        }
        size_t length = vn_load_le32(bytes + offset);
        const char *data = bytes + offset + sizeof(uint32_t);
        offset += sizeof(uint32_t) + length;
        if (VN_UNLIKELY(offset > size))
            return false;
        out[i] = vn_string_view_padded(data, length);
    }
    plain->bytes.next += offset;
    plain->next_index = index;
    return true;
}

static bool read_byte_arrays(vn_plain *plain, vn_picks picks, vn_string *out)
{
    if (picks.at)
        return walk_byte_arrays(plain, picks, out);
    return walk_byte_arrays(plain, (vn_picks){picks.first, NULL, picks.n}, out);
}

static void gather_fixed(const uint8_t *values, size_t width, const vn_kernels *kernels,
                         vn_picks picks, void *out)
{
    if (width == sizeof(uint32_t)) {
        kernels->gather_32((const void *)values, picks.at, picks.n, out);
    } else if (width == sizeof(uint64_t)) {
        kernels->gather_64((const void *)values, picks.at, picks.n, out);
    } else {
        for (size_t i = 0; i < picks.n; i++)
            memcpy((char *)out + i * width, values + picks.at[i] * width, width);
    }
}

const void *vn_plain_read(vn_plain *plain, const vn_parquet_node *leaf, const vn_kernels *kernels,
                          vn_picks picks, void *room)
{
    if (leaf->physical == VN_PARQUET_BYTE_ARRAY)
        return read_byte_arrays(plain, picks, room) ? room : NULL;

    size_t size = vn_cursor_left(&plain->bytes);
    size_t last = vn_pick(picks, picks.n - 1);
    if (leaf->physical == VN_PARQUET_BOOLEAN) {
        if (last / 8 >= size)
            return NULL;
        for (size_t i = 0; i < picks.n; i++)
            ((uint8_t *)room)[i] = (uint8_t)vn_unpack_one(plain->bytes.next, 1, vn_pick(picks, i));
        return room;
    }

    if ((last + 1) * leaf->width > size)
        return NULL;
    const uint8_t *values = plain->bytes.next + picks.first * leaf->width;
    if (vn_plain_is_in_place(leaf, picks))
        return values;
    gather_fixed(values, leaf->width, kernels, picks, room);
    return room;
}
