/* tests/simd/kernel_properties.h - each kernel gives what its portable twin gives, and the
 * portable ones give known answers. A program includes this once and calls run_kernel_tests.
 *
 * Inputs end VN_SLACK bytes before a page that cannot be read. Outputs are compared together with
 * the bytes after them, which shows stray writes. */
#ifndef VN_TESTS_SIMD_KERNEL_PROPERTIES_H
#define VN_TESTS_SIMD_KERNEL_PROPERTIES_H

#include "base/arena.h"
#include "simd/kernels.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <sys/mman.h>

#include <cmocka.h>

enum { MAX_ROWS = 200, REGION_SIZE = 1 << 16, N_REGIONS = 2 };

typedef union {
    uint8_t bytes[8 * (MAX_ROWS + 64)];
    uint32_t rows[2 * (MAX_ROWS + 64)];
    uint64_t words[MAX_ROWS + 64];
} output;

static const vn_kernels *portable;
static const vn_kernels *tested;
static char *regions[N_REGIONS];
static uint64_t seed;

static uint64_t draw(void)
{
    return vn_hash_word(vn_hash_word(++seed));
}

static uint64_t draw_below(uint64_t limit)
{
    return (draw() >> 16) % limit;
}

/* Random bytes, the slack included. */
static void *input(size_t region, size_t size)
{
    char *start = regions[region] + REGION_SIZE - VN_SLACK - size;
    for (size_t i = 0; i < size + VN_SLACK; i++)
        start[i] = (char)draw_below(256);
    return start;
}

/* Calls `kernel` of both tables with arguments that name the output `out`. */
#define ASSERT_SAME(kernel, ...)                                                                   \
    do {                                                                                           \
        output outs[2];                                                                            \
        memset(outs, 0xA5, sizeof outs);                                                           \
        for (output *out = outs; out < outs + 2; out++)                                            \
            (out == outs ? portable : tested)->kernel(__VA_ARGS__);                                \
        if (memcmp(&outs[0], &outs[1], sizeof(output)) != 0)                                       \
            fail_msg("%s differs for %zu rows", #kernel, n);                                       \
    } while (0)

static void unpack_matches(VN_MAYBE_UNUSED void **state)
{
    for (unsigned width = 0; width <= 32; width++) {
        for (size_t n = 0; n <= 100; n++) {
            size_t first = draw_below(40);
            const uint8_t *packed = input(0, ((first + n) * width + 7) / 8);
            ASSERT_SAME(unpack, packed, width, first, n, out->rows);
        }
    }
}

static void greatest_matches(VN_MAYBE_UNUSED void **state)
{
    for (size_t n = 0; n <= MAX_ROWS; n++) {
        const uint32_t *values = input(0, n * sizeof *values);
        assert_int_equal(tested->greatest(values, n), portable->greatest(values, n));
    }
}

static void gathers_match(VN_MAYBE_UNUSED void **state)
{
    static const size_t sizes[] = {1, 8, 9, 16, 17, 32, 33, 64, 65, 1000};
    for (size_t trial = 0; trial < MAX_ROWS * VN_COUNT_OF(sizes); trial++) {
        size_t n = trial / VN_COUNT_OF(sizes);
        size_t size = sizes[trial % VN_COUNT_OF(sizes)];
        uint32_t *at = input(0, n * sizeof *at);
        for (size_t i = 0; i < n; i++)
            at[i] = (uint32_t)draw_below(size);
        const void *values = input(1, size);
        ASSERT_SAME(gather_8, values, at, n, out->bytes);
        values = input(1, size * sizeof(uint32_t));
        ASSERT_SAME(gather_32, values, at, n, out->rows);
        values = input(1, size * sizeof(uint64_t));
        ASSERT_SAME(gather_64, values, at, n, out->words);
    }
}

static const int32_t edge_i32s[] = {INT32_MIN, -1, 0, 1, INT32_MAX};
static const int64_t edge_i64s[] = {INT64_MIN,        -1,       0, 1, INT64_C(1) << 31,
                                    INT64_C(1) << 32, INT64_MAX};
static const double edge_f64s[] = {-INFINITY, -1.5, -0.0, 0.0, 5e-324, INFINITY, NAN, -NAN};

static void *drawn_from(size_t region, size_t n, const void *choices, size_t size, size_t width)
{
    char *values = input(region, n * width);
    for (size_t i = 0; i < n; i++)
        memcpy(values + i * width, (const char *)choices + draw_below(size / width) * width, width);
    return values;
}

#define ASSERT_SAME_COMPARISONS(type)                                                              \
    do {                                                                                           \
        const void *a =                                                                            \
            drawn_from(0, n, edge_##type##s, sizeof edge_##type##s, sizeof *edge_##type##s);       \
        const void *b =                                                                            \
            drawn_from(1, n, edge_##type##s, sizeof edge_##type##s, sizeof *edge_##type##s);       \
        size_t constant = draw_below(VN_COUNT_OF(edge_##type##s));                                 \
        ASSERT_SAME(compare_##type, how, a, b, n, out->bytes);                                     \
        ASSERT_SAME(compare_##type##_constant, how, a, edge_##type##s[constant], n, out->bytes);   \
    } while (0)

static void comparisons_match(VN_MAYBE_UNUSED void **state)
{
    for (vn_comparison how = VN_EQUAL; how <= VN_GREATER_OR_EQUAL; how++) {
        for (size_t n = 0; n <= MAX_ROWS; n++) {
            ASSERT_SAME_COMPARISONS(i32);
            ASSERT_SAME_COMPARISONS(i64);
            ASSERT_SAME_COMPARISONS(f64);
        }
    }
}

static void selection_matches(VN_MAYBE_UNUSED void **state)
{
    for (size_t trial = 0; trial < 10UL * MAX_ROWS; trial++) {
        size_t n = trial % MAX_ROWS;
        uint64_t percent_set = (uint64_t[]){0, 3, 8, 50, 100}[draw_below(5)];
        uint8_t *bytes = input(0, n);
        for (size_t i = 0; i < n; i++)
            bytes[i] = draw_below(100) < percent_set ? (uint8_t)(1 + draw_below(255)) : 0;
        ASSERT_SAME(bytes_to_bits, bytes, n, out->words);

        size_t n_words = (n + 63) / 64;
        uint64_t *bits = input(1, n_words * sizeof *bits);
        portable->bytes_to_bits(bytes, n, bits);
        if (n % 64 != 0)
            bits[n / 64] |= draw() << (n % 64); /* spare bits count for nothing */
        output want;
        output got = {{0}};
        size_t count = portable->select(bits, n, want.rows);
        assert_int_equal(tested->select(bits, n, got.rows), count);
        assert_memory_equal(got.rows, want.rows, count * sizeof *got.rows);
        assert_int_equal(got.rows[n_words * 64], 0);
    }
}

static void hash_matches(VN_MAYBE_UNUSED void **state)
{
    for (size_t n = 0; n <= MAX_ROWS; n++) {
        const uint64_t *words = input(0, n * sizeof *words);
        ASSERT_SAME(hash, words, n, out->words);
    }
}

static void probes_match(VN_MAYBE_UNUSED void **state)
{
    for (size_t trial = 0; trial < 10UL * MAX_ROWS; trial++) {
        size_t n = trial % MAX_ROWS;
        uint64_t n_positions = 1 + draw_below(300);
        const vn_rank_block *set = input(0, (n_positions + 31) / 32 * sizeof *set);
        uint64_t edge = (uint64_t)edge_i64s[draw_below(VN_COUNT_OF(edge_i64s))];
        uint64_t base = edge - draw_below(200);

        int64_t *wide = input(1, n * sizeof *wide);
        for (size_t i = 0; i < n; i++)
            wide[i] = (int64_t)(base - 20 + draw_below(340) + (draw_below(8) / 7 << 32));
        ASSERT_SAME(probe_64, set, n_positions, (int64_t)base, wide, n, out->words);
        int32_t *narrow = input(1, n * sizeof *narrow);
        for (size_t i = 0; i < n; i++)
            narrow[i] = (int32_t)(base - 20 + draw_below(340));
        ASSERT_SAME(probe_32, set, n_positions, (int64_t)base, narrow, n, out->words);
    }
}

/* Mostly one letter, so that near misses abound, in the slack too. */
static vn_bytes repetitive_text(size_t region, size_t size, uint64_t rarity)
{
    char *text = input(region, size);
    for (size_t i = 0; i < size + VN_SLACK; i++)
        text[i] = draw_below(rarity) == 0 ? '\xC3' : 'a';
    return (vn_bytes){text, size};
}

static void find_matches(VN_MAYBE_UNUSED void **state)
{
    for (size_t trial = 0; trial < 20000; trial++) {
        vn_bytes haystack = repetitive_text(0, trial % MAX_ROWS, trial % 3 == 0 ? 150 : 3);
        vn_bytes needle = repetitive_text(1, draw_below(12), 4);
        assert_int_equal(tested->find(haystack, needle), portable->find(haystack, needle));
    }
}

static void known_answers(VN_MAYBE_UNUSED void **state)
{
    output out;
    tested->unpack((uint8_t[3 + VN_SLACK]){0x88, 0xC6, 0xFA}, 3, 2, 6, out.rows);
    assert_memory_equal(out.rows, ((uint32_t[]){2, 3, 4, 5, 6, 7}), 6 * sizeof(uint32_t));

    const double reals[4 + VN_SLACK] = {NAN, INFINITY, -0.0, -1};
    tested->compare_f64_constant(VN_GREATER_OR_EQUAL, reals, 0.0, 4, out.bytes);
    assert_memory_equal(out.bytes, "\1\1\1\0", 4);
    tested->compare_f64_constant(VN_LESS, reals, NAN, 4, out.bytes);
    assert_memory_equal(out.bytes, "\0\1\1\1", 4);
    tested->compare_f64_constant(VN_EQUAL, reals, NAN, 4, out.bytes);
    assert_memory_equal(out.bytes, "\1\0\0\0", 4);

    const vn_rank_block set[1 + VN_SLACK] = {{.bits = 0x0D}};
    tested->probe_32(set, 3, -1, (int32_t[5 + VN_SLACK]){-2, -1, 0, 1, 2}, 5, out.words);
    assert_int_equal(out.words[0], 0x0A);
    assert_int_equal(tested->select((uint64_t[]){0x0A}, 3, out.rows), 1);
    assert_int_equal(out.rows[0], 1);
}

static int run_kernel_tests(const char *name, vn_cpu cpu)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_answers),     cmocka_unit_test(unpack_matches),
        cmocka_unit_test(greatest_matches),  cmocka_unit_test(gathers_match),
        cmocka_unit_test(comparisons_match), cmocka_unit_test(selection_matches),
        cmocka_unit_test(hash_matches),      cmocka_unit_test(probes_match),
        cmocka_unit_test(find_matches),
    };
    for (size_t i = 0; i < N_REGIONS; i++) {
        regions[i] = mmap(NULL, 2UL * REGION_SIZE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (mprotect(regions[i], REGION_SIZE, PROT_READ | PROT_WRITE) != 0)
            return 1;
    }
    portable = vn_kernels_for(VN_CPU_PORTABLE);
    tested = vn_kernels_for(cpu);
    seed = 0;
    print_message("Kernels: %s\n", name);
    return cmocka_run_group_tests_name(name, tests, NULL, NULL);
}

#endif
