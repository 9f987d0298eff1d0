/* formats/parquet/rle.c - a run is a varint, its length and kind, then one value or packed ones. */
#include "formats/parquet/rle.h"

#include "base/bits.h"

static VN_ALWAYS_INLINE bool next_run(vn_rle *rle)
{
    uint64_t header = vn_cursor_varint(&rle->input);
    size_t count = (uint32_t)header >> 1;
    if (header & 1) {
        /* Some writers leave out the padding of the last group of eight. */
        size_t size = VN_MIN(count * rle->width, vn_cursor_left(&rle->input));
        count = size == count * rle->width ? count * 8 : size * 8 / rle->width;
        rle->packed = vn_cursor_take(&rle->input, size).next;
    } else {
        size_t size = (rle->width + 7) / 8;
        rle->packed = NULL;
        rle->value = vn_unpack_one(vn_cursor_take(&rle->input, size).next, (unsigned)size * 8, 0);
    }
    rle->run_start = rle->run_end;
    rle->run_end += count;
    return !rle->input.failed;
}

static VN_ALWAYS_INLINE bool seek(vn_rle *rle, size_t index)
{
    while (index >= rle->run_end)
        if (!next_run(rle))
            return false;
    return true;
}

static VN_ALWAYS_INLINE void fill_groups(uint32_t value, size_t n, uint32_t *out)
{
    uint32_t group[VN_RLE_GROUP] = {value, value, value, value, value, value, value, value};
    for (size_t i = 0; i < n; i += VN_RLE_GROUP)
        memcpy(out + i, group, sizeof group);
}

/* Runs are often short. Writing whole groups spares each of them a loop for its last values. */
bool vn_rle_read(vn_rle *rle, const vn_kernels *kernels, size_t first, size_t n, uint32_t *out)
{
    for (size_t done = 0; done < n;) {
        size_t index = first + done;
        if (!seek(rle, index))
            return false;
        size_t count = VN_MIN(n - done, rle->run_end - index);
        size_t whole_groups = (count + VN_RLE_GROUP - 1) / VN_RLE_GROUP * VN_RLE_GROUP;
        if (rle->packed)
            kernels->unpack(rle->packed, rle->width, index - rle->run_start, whole_groups,
                            out + done);
        else
            fill_groups(rle->value, whole_groups, out + done);
        done += count;
    }
    return true;
}

bool vn_rle_pick(vn_rle *rle, size_t first, const uint32_t *at, size_t n, uint32_t *out)
{
    vn_rle local = *rle; /* which `out` cannot alias, so it stays in registers */
    for (size_t i = 0; i < n; i++) {
        size_t index = first + at[i];
        if (!seek(&local, index))
            return false;
        out[i] = local.packed ? vn_unpack_one(local.packed, local.width, index - local.run_start)
                              : local.value;
    }
    *rle = local;
    return true;
}

bool vn_rle_is_all(vn_rle rle, size_t n, uint32_t value)
{
    return next_run(&rle) && !rle.packed && rle.value == value && rle.run_end >= n;
}

/* Appends the low `count` bits of `word` to a bitmap that is zero from `position` on. */
static void append_bits(uint64_t *bits, size_t position, uint64_t word, size_t count)
{
    word &= UINT64_MAX >> (64 - count);
    bits[position / 64] |= word << (position % 64);
    if (position % 64 != 0)
        bits[position / 64 + 1] |= word >> (64 - position % 64);
}

bool vn_rle_to_bitmap(vn_rle rle, size_t n, uint64_t *bits)
{
    memset(bits, 0, (vn_bit_words(n) + 1) * sizeof *bits);
    while (rle.run_end < n) {
        if (!next_run(&rle) || (!rle.packed && rle.value > 1))
            return false;
        size_t count = VN_MIN(rle.run_end, n) - rle.run_start;
        for (size_t i = 0; i < count; i += 64) {
            uint64_t word = rle.packed ? vn_load_le64(rle.packed + i / 8) : -(uint64_t)rle.value;
            append_bits(bits, rle.run_start + i, word, VN_MIN(count - i, 64));
        }
    }
    return true;
}
