/* functions/scalar/hashes.c - Spark's hashes of values, bit for bit, and digests of bytes. */
#include "functions/nested/lists.h"
#include "functions/result.h"

#include <libdeflate.h>
#include <math.h>
#include <openssl/evp.h>
#include <xxhash.h>

enum { SPARK_SEED = 42 };

typedef uint64_t byte_hash(const void *data, size_t size, uint64_t seed);

static uint32_t rotate_left(uint32_t word, int distance)
{
    return word << distance | word >> (32 - distance);
}

static uint32_t murmur_round(uint32_t hash, uint32_t block)
{
    hash ^= rotate_left(block * 0xCC9E2D51, 15) * 0x1B873593;
    return rotate_left(hash, 13) * 5 + 0xE6546B64;
}

/* Not quite Murmur3, so no library has it: Spark gives each trailing byte a round of its own. */
static uint64_t spark_murmur(const void *data, size_t size, uint64_t seed)
{
    const int8_t *bytes = data;
    uint32_t hash = (uint32_t)seed;
    size_t at = 0;
    for (uint32_t block; at + sizeof block <= size; at += sizeof block) {
        memcpy(&block, bytes + at, sizeof block);
        hash = murmur_round(hash, block);
    }
    for (; at < size; at++)
        hash = murmur_round(hash, (uint32_t)bytes[at]);
    hash ^= (uint32_t)size;
    hash = (hash ^ hash >> 16) * 0x85EBCA6B;
    hash = (hash ^ hash >> 13) * 0xC2B2AE35;
    return hash ^ hash >> 16;
}

static uint64_t xxhash(const void *data, size_t size, uint64_t seed)
{
    return XXH64(data, size, seed);
}

/* As Java's BigInteger has it: big-endian, in the fewest bytes that keep the sign. */
static uint64_t hash_long_decimal(byte_hash *hash, vn_i128 unscaled, uint64_t seed)
{
    uint8_t bytes[sizeof unscaled];
    size_t size = 1;
    while (size < sizeof bytes && unscaled >> (8 * size - 1) != unscaled >> 127)
        size++;
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(unscaled >> 8 * (size - 1 - i));
    return hash(bytes, size, seed);
}

static uint64_t hash_value(byte_hash *hash, vn_value value, uint64_t seed)
{
    if (value.is_null)
        return seed;
    switch (value.type->layout) {
    case VN_LAYOUT_I64:
        return hash(&value.integer, sizeof(int64_t), seed);
    case VN_LAYOUT_I128:
        if (value.type->id == VN_TYPE_DECIMAL)
            return hash_long_decimal(hash, value.decimal, seed);
        seed = hash(&value.calendar.micros, sizeof(int64_t), seed);
        return hash(&value.calendar.months, sizeof(int32_t), seed);
    case VN_LAYOUT_F32:
        return hash(&(float){isnan(value.real) ? NAN : (float)(value.real + 0.0)}, sizeof(float),
                    seed);
    case VN_LAYOUT_F64:
        return hash(&(double){isnan(value.real) ? NAN : value.real + 0.0}, sizeof(double), seed);
    case VN_LAYOUT_STRING:
        return hash(value.bytes.data, value.bytes.size, seed);
    case VN_LAYOUT_LIST: {
        vn_items items = vn_load_vn_items(value.nested.vector, value.nested.row);
        for (size_t i = 0; i < items.count; i++)
            seed = hash_value(hash, vn_item(items, i), seed);
        return seed;
    }
    case VN_LAYOUT_STRUCT:
        for (size_t i = 0; i < value.type->fields.count; i++) {
            const vn_vector *field = &value.nested.vector->children[i];
            seed = hash_value(hash, vn_vector_value(field, value.nested.row), seed);
        }
        return seed;
    default:
        return hash(&(int32_t){(int32_t)value.integer}, sizeof(int32_t), seed);
    }
}

static inline vn_outcome hash_row(const vn_invocation *call, size_t row, vn_word *out)
{
    byte_hash *hash = call->bound->type->id == VN_TYPE_INT ? spark_murmur : xxhash;
    uint64_t seed = SPARK_SEED;
    for (size_t i = 0; i < call->n_arguments; i++)
        seed = hash_value(hash, VN_AT(i, vn_value), seed);
    *out = (vn_word)seed;
    return VN_VALUE;
}

static vn_status resolve_hash(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                              VN_MAYBE_UNUSED vn_signature *out, vn_error *err)
{
    for (size_t i = 0; i < site->n_arguments; i++) {
        if (vn_type_holds_map(site->arguments[i].type))
            return VN_RAISE(err, HASH_MAP_TYPE, vn_call_site_text(arena, site));
    }
    return VN_OK;
}

static vn_outcome digest(const vn_invocation *call, const EVP_MD *algorithm, vn_bytes input,
                         vn_bytes *out)
{
    static const char digits[] = "0123456789abcdef";
    unsigned char bytes[EVP_MAX_MD_SIZE];
    unsigned size;
    if (!EVP_Digest(input.data, input.size, bytes, &size, algorithm, NULL))
        return VN_FAIL(call, SYSTEM, "compute a digest", "OpenSSL does not offer the algorithm");
    char *text = vn_give_space(call, 2 * (size_t)size, out);
    for (size_t i = 0; text && i < size; i++) {
        text[2 * i] = digits[bytes[i] >> 4];
        text[2 * i + 1] = digits[bytes[i] & 15];
    }
    return text ? VN_VALUE : VN_FAULT;
}

static inline vn_outcome md5(const vn_invocation *call, vn_bytes input, vn_bytes *out)
{
    return digest(call, EVP_md5(), input, out);
}

static inline vn_outcome sha1(const vn_invocation *call, vn_bytes input, vn_bytes *out)
{
    return digest(call, EVP_sha1(), input, out);
}

static inline vn_outcome sha2(const vn_invocation *call, vn_bytes input, int32_t n_bits,
                              vn_bytes *out)
{
    switch (n_bits) {
    case 224:
        return digest(call, EVP_sha224(), input, out);
    case 0:
    case 256:
        return digest(call, EVP_sha256(), input, out);
    case 384:
        return digest(call, EVP_sha384(), input, out);
    case 512:
        return digest(call, EVP_sha512(), input, out);
    default:
        return VN_NULL;
    }
}

static inline vn_outcome checksum(VN_NO_CALL, vn_bytes input, int64_t *out)
{
    *out = libdeflate_crc32(0, input.data, input.size);
    return VN_VALUE;
}

VN_KERNEL_N(hash_row, vn_word)
VN_KERNEL_1(md5, vn_bytes, vn_bytes)
VN_KERNEL_1(sha1, vn_bytes, vn_bytes)
VN_KERNEL_2(sha2, vn_bytes, vn_bytes, int32_t)
VN_KERNEL_1(checksum, int64_t, vn_bytes)

const vn_function vn_hash_functions[] = {
    {"hash", VN_NEVER_NULL,
     VN_FORMS({"any, any... -> int", hash_row_kernel, .resolve = resolve_hash}),
     .example = "hash(1)", .answer = "-559580957"},
    {"xxhash64", VN_NEVER_NULL,
     VN_FORMS({"any, any... -> bigint", hash_row_kernel, .resolve = resolve_hash}),
     .example = "xxhash64(1)", .answer = "-6698625589789238999"},
    {"md5", VN_STRICT, VN_FORMS({"binary -> string", md5_kernel}), .example = "md5('a')",
     .answer = "0cc175b9c0f1b6a831c399e269772661"},
    {"sha1", VN_STRICT, VN_FORMS({"binary -> string", sha1_kernel}), .aliases = "sha",
     .example = "sha1('a')", .answer = "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8"},
    {"sha2", VN_STRICT | VN_NULLABLE, VN_FORMS({"binary, int -> string", sha2_kernel}),
     .example = "left(sha2('a', 256), 16)", .answer = "ca978112ca1bbdca"},
    {"crc32", VN_STRICT, VN_FORMS({"binary -> bigint", checksum_kernel}), .example = "crc32('a')",
     .answer = "3904355907"},
    {0},
};
