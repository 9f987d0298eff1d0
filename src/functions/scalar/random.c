/* functions/scalar/random.c - random numbers and identifiers.
 *
 * With a seed, Spark's numbers depend on how it splits the rows into partitions. Vonk splits them
 * otherwise, so it takes no seed. */
#include "functions/form.h"
#include "functions/result.h"

#include <errno.h>
#include <math.h>
#include <sys/random.h>
#include <uuid/uuid.h>

static vn_status bind_generator(vn_arena *arena, VN_NO_SITE, vn_bound *bound, vn_error *err)
{
    bound->state = VN_NEW(arena, uint64_t);
    if (getentropy(bound->state, sizeof(uint64_t)) != 0)
        return VN_RAISE(err, SYSTEM, "seed the random numbers", strerror(errno));
    return VN_OK;
}

/* From 0 to below 1. */
static double next_fraction(uint64_t *counter)
{
    return (double)(vn_hash_word(vn_hash_word(++*counter)) >> 11) * 0x1p-53;
}

static inline vn_outcome uniform(const vn_invocation *call, VN_MAYBE_UNUSED size_t row, double *out)
{
    *out = next_fraction(call->state);
    return VN_VALUE;
}

/* Box and Muller's transform. */
static inline vn_outcome normal(const vn_invocation *call, VN_MAYBE_UNUSED size_t row, double *out)
{
    double radius = sqrt(-2 * log1p(-next_fraction(call->state)));
    *out = radius * cos(2 * M_PI * next_fraction(call->state));
    return VN_VALUE;
}

static inline vn_outcome identifier(const vn_invocation *call, VN_MAYBE_UNUSED size_t row,
                                    vn_bytes *out)
{
    uuid_t bytes;
    char text[UUID_STR_LEN];
    uuid_generate_random(bytes);
    uuid_unparse_lower(bytes, text);
    return vn_give_copy(call, vn_bytes_of(text), out);
}

VN_KERNEL_N(uniform, double)
VN_KERNEL_N(normal, double)
VN_KERNEL_N(identifier, vn_bytes)

#define DRAWS(kernel)                                                                              \
    VN_FORMS({"-> double", kernel, .bind = bind_generator},                                        \
             {"any -> double", .unsupported = "random numbers with a seed"})

const vn_function vn_random_functions[] = {
    {"rand", VN_NONDETERMINISTIC, DRAWS(uniform_kernel), .aliases = "random",
     .example = "floor(rand())", .answer = "0"},
    {"randn", VN_NONDETERMINISTIC, DRAWS(normal_kernel), .example = "abs(randn()) < 10",
     .answer = "true"},
    {"uuid", VN_NONDETERMINISTIC, VN_FORMS({"-> string", identifier_kernel}),
     .example = "length(uuid())", .answer = "36"},
    {0},
};
