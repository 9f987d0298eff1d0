/* tests/functions/samples.h - seeded random vectors in every encoding, and calls on them. */
#ifndef TESTS_FUNCTIONS_SAMPLES_H
#define TESTS_FUNCTIONS_SAMPLES_H

#include "functions/exact.h"
#include "functions/form.h"
#include "text/decimal.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef struct {
    uint64_t seed;
    uint64_t n_draws;
    vn_scratch scratch;
    vn_environment environment;
    vn_error err;
} trial;

static inline uint64_t draw(trial *t)
{
    return vn_hash_word(vn_hash_word(t->seed) + ++t->n_draws);
}

static inline size_t below(trial *t, size_t limit)
{
    return (size_t)((draw(t) >> 32) % limit);
}

/* Runs `check` once for each seed, at each CPU level in turn. */
static inline void for_seeds(uint64_t n_seeds, void (*check)(trial *))
{
    for (uint64_t seed = 0; seed < n_seeds; seed++) {
        vn_arena *arena = vn_arena_create(NULL);
        const vn_kernels *kernels = vn_kernels_for((vn_cpu)(seed % (vn_cpu_detect() + 1)));
        trial t = {seed, 0, {arena, kernels}, {vn_settings_new(arena), kernels}};
        check(&t);
        vn_arena_destroy(arena);
    }
}

#define CHECK(t, condition)                                                                        \
    do {                                                                                           \
        if (!(condition))                                                                          \
            fail_msg("seed %llu: %s", (unsigned long long)(t)->seed, #condition);                  \
    } while (0)

/* Of up to `n_bits` bits, and now and then the largest such. */
static inline vn_i128 random_exact(trial *t, const vn_type *type, unsigned n_bits)
{
    bool is_decimal = type->id == VN_TYPE_DECIMAL;
    vn_i128 max = is_decimal ? vn_powers_of_ten[type->precision] - 1 : vn_integer_max(type);
    vn_u128 bits = below(t, 16) == 0 ? ~(vn_u128)0 : (vn_u128)draw(t) << 64 | draw(t);
    vn_i128 value = (vn_i128)(bits >> (128 - n_bits));
    value = VN_MIN(value, max);
    return below(t, 2) ? value : -value - !is_decimal;
}

static inline vn_value random_value(trial *t, const vn_type *type, unsigned n_bits)
{
    static const double reals[] = {0.0, -0.0, 1.5, -1.5, 3.0, NAN, INFINITY, -INFINITY};
    static const char *const strings[] = {
        "",        "a", "ab", "twelve bytes", "twelve bytes.", "twelve bytes!", "twelve bytez",
        "\xC3\xA9"};
    if (vn_type_is_floating(type))
        return (vn_value){type, .real = reals[below(t, VN_COUNT_OF(reals))]};
    if (type->id == VN_TYPE_STRING)
        return (vn_value){type, .bytes = vn_bytes_of(strings[below(t, VN_COUNT_OF(strings))])};
    return (vn_value){type, .decimal = random_exact(t, type, n_bits)};
}

static inline vn_vector random_flat(trial *t, const vn_type *type, size_t n, unsigned n_bits)
{
    vn_vector vector = vn_vector_new(t->scratch.arena, type, n);
    for (size_t i = 0; i < n; i++) {
        vn_value value = random_value(t, type, n_bits);
        vn_store_value(&vector, i, &value);
    }
    return vector;
}

/* Small values take the dense paths, and large ones must leave them. */
static inline vn_vector random_vector(trial *t, const vn_type *type, size_t n)
{
    static const unsigned sizes[] = {2, 2, 12, 30, 32, 51, 62, 63, 100, 127};
    unsigned n_bits = sizes[below(t, VN_COUNT_OF(sizes))];
    vn_vector vector = random_flat(t, type, n, n_bits);
    vn_encoding encoding = (vn_encoding)below(t, 4);
    if (encoding == VN_DICTIONARY) {
        vn_vector entries = random_flat(t, type, 1 + below(t, 40), n_bits);
        vector.dictionary = vn_arena_copy(t->scratch.arena, &entries, sizeof entries);
        vector.values = VN_UNINITIALISED(t->scratch.arena, uint32_t, n);
        for (size_t i = 0; i < n; i++)
            VN_VALUES(&vector, uint32_t)[i] = (uint32_t)below(t, entries.n_rows);
    } else if (encoding == VN_NARROW && type->layout == VN_LAYOUT_I128) {
        vector.values = random_flat(t, VN_TYPE(BIGINT), n, n_bits).values;
    } else if (encoding == VN_NARROW) {
        encoding = VN_FLAT;
    }
    vector.encoding = encoding;
    if (below(t, 2)) {
        vector.validity = vn_bits_all(t->scratch.arena, n);
        for (size_t i = 0; i < n; i++)
            vn_bit_put(vector.validity, i, below(t, 5) > 0);
    }
    return vector;
}

static inline const vn_type *random_decimal_type(trial *t)
{
    int precision = 1 + (int)below(t, VN_DECIMAL_MAX_PRECISION);
    int max_scale = below(t, 2) ? precision : VN_MIN(precision, 3);
    return vn_decimal_type(t->scratch.arena, precision, (int)below(t, (size_t)max_scale + 1));
}

static inline const vn_type *random_type(trial *t)
{
    size_t id = VN_TYPE_TINYINT + below(t, VN_TYPE_STRING - VN_TYPE_TINYINT + 3);
    return id > VN_TYPE_STRING ? random_decimal_type(t) : &vn_simple_types[id];
}

static inline vn_call_site site_of(trial *t, const char *name, vn_mode mode, const vn_batch *batch)
{
    vn_argument *arguments = VN_ZEROED(t->scratch.arena, vn_argument, batch->n_columns);
    for (size_t i = 0; i < batch->n_columns; i++) {
        vn_value first = vn_vector_value(&batch->columns[i], 0);
        arguments[i] = (vn_argument){first.type, true};
        if (batch->columns[i].encoding == VN_CONSTANT)
            arguments[i].constant = vn_arena_copy(t->scratch.arena, &first, sizeof first);
    }
    return (vn_call_site){vn_function_find(name), mode, batch->n_columns, arguments};
}

static inline const vn_type *result_type_of(trial *t, const vn_call_site *site)
{
    vn_signature signature;
    CHECK(t, !vn_function_resolve(t->scratch.arena, &t->environment, site, &signature, &t->err));
    return signature.type;
}

static inline bool same_value(vn_value a, vn_value b)
{
    return vn_value_compare(&a, &b) == 0;
}

#endif
