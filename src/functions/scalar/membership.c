/* functions/scalar/membership.c - a short list is compared item by item, with the SIMD kernels.
 * The constants of a long one become a hash set. */
#include "functions/scalar/membership.h"

#include "functions/scalar/comparison.h"
#include "functions/value_set.h"

enum { MAX_COMPARED_CONSTANTS = 8 };

typedef struct {
    VN_LIST(size_t) compared; /* the arguments that are not in a set */
    bool has_null;
    vn_value_set values;

    /* For a type that fits a word: the members' hashes, which identify them. A free slot holds
     * `vacant`, which is no member's. */
    uint64_t *hashes;
    unsigned shift;
    uint64_t vacant;
} in_list;

static inline uint64_t *slot_of(const in_list *list, uint64_t hash)
{
    size_t at = hash >> list->shift;
    while (list->hashes[at] != hash && list->hashes[at] != list->vacant)
        at = (at + 1) & (UINT64_MAX >> list->shift);
    return &list->hashes[at];
}

static vn_status index_words(vn_arena *arena, const vn_type *type, in_list *list, vn_error *err)
{
    vn_value outsider = vn_value_of_word(type, 0);
    while (vn_value_set_has(&list->values, &outsider))
        outsider = vn_value_of_word(type, vn_value_word(&outsider) + 1);
    list->vacant = vn_hash_word((uint64_t)vn_value_word(&outsider));

    /* At most an eighth full, so that most probes end at once and the branch is foreseen. */
    list->shift = (unsigned)__builtin_clzll(8 * list->values.count);
    size_t n_slots = (UINT64_MAX >> list->shift) + 1;
    VN_TRY(VN_ALLOC(arena, n_slots, &list->hashes, err));
    for (size_t i = 0; i < n_slots; i++)
        list->hashes[i] = list->vacant;
    for (size_t i = 0; i < list->values.count; i++) {
        uint64_t hash = vn_hash_word((uint64_t)vn_value_word(&list->values.values[i]));
        *slot_of(list, hash) = hash;
    }
    return VN_OK;
}

static void look_up(const vn_invocation *call, const in_list *list, uint8_t *found)
{
    const vn_vector *sought = &call->arguments[0];
    if (list->hashes) {
        const int64_t *words = vn_vector_words(call->scratch, sought);
        for (size_t i = 0; i < call->n_rows; i++)
            found[i] = *slot_of(list, vn_hash_word((uint64_t)words[i])) != list->vacant;
        return;
    }
    for (size_t i = 0; i < call->n_rows; i++) {
        vn_value value = vn_vector_value(sought, i);
        found[i] = vn_value_set_has(&list->values, &value);
    }
}

static void clear_where_null(const vn_vector *vector, size_t n, uint64_t *bits)
{
    if (vector->encoding == VN_CONSTANT && vn_vector_is_null(vector, 0))
        memset(bits, 0, vn_bit_words(n) * sizeof *bits);
    else if (vector->encoding != VN_CONSTANT && vector->validity)
        vn_bits_and(bits, vector->validity, n);
}

static vn_status in_kernel(const vn_invocation *call, vn_vector *out)
{
    const in_list *list = call->state;
    const vn_vector *sought = &call->arguments[0];
    vn_arena *arena = call->scratch->arena;
    size_t n = call->n_rows;
    *out = vn_result_new(call);
    uint8_t *restrict found = out->values;
    if (list->values.count > 0)
        look_up(call, list, found);

    bool has_nulls = list->has_null || sought->validity;
    uint64_t *is_known = vn_bits_all(arena, n); /* that the value is not in the list, if so */
    uint8_t *restrict equal = VN_UNINITIALISED(arena, uint8_t, n);
    VN_FOR_EACH (index, list->compared) {
        const vn_vector *item = &call->arguments[index];
        vn_compare(call->scratch, VN_EQUAL, sought, item, n, equal);
        for (size_t i = 0; item->validity && i < n; i++)
            equal[i] &= !vn_vector_is_null(item, i);
        for (size_t i = 0; i < n; i++)
            found[i] |= equal[i];
        has_nulls |= item->validity != NULL;
        clear_where_null(item, n, is_known);
    }
    if (!has_nulls)
        return VN_OK;

    out->validity = VN_UNINITIALISED(arena, uint64_t, vn_bit_words(n));
    call->scratch->kernels->bytes_to_bits(found, n, out->validity);
    for (size_t i = 0; !list->has_null && i < vn_bit_words(n); i++)
        out->validity[i] |= is_known[i];
    if (call->n_arguments > 1 || call->bound->reads_first_only)
        clear_where_null(sought, n, out->validity);
    return VN_OK;
}

vn_status vn_resolve_in(vn_arena *arena, VN_MAYBE_UNUSED const vn_environment *environment,
                        const vn_call_site *site, vn_signature *out, vn_error *err)
{
    return vn_require_ordered(arena, site, out->argument_types[0], err);
}

vn_status vn_bind_in(vn_arena *arena, const vn_call_site *site, vn_bound *bound, vn_error *err)
{
    in_list *list = VN_NEW(arena, in_list);
    bool uses_set = site->n_arguments - 1 > MAX_COMPARED_CONSTANTS;
    if (uses_set)
        VN_TRY(vn_value_set_new(arena, site->n_arguments, &list->values, err));
    for (size_t i = 1; i < site->n_arguments; i++) {
        const vn_value *constant = site->arguments[i].constant;
        if (!uses_set || !constant)
            VN_PUSH(arena, &list->compared, i);
        else if (constant->is_null)
            list->has_null = true;
        else
            vn_value_set_add(&list->values, constant);
    }
    bound->kernel = in_kernel;
    bound->state = list;
    bound->reads_first_only = uses_set && list->compared.count == 0;
    const vn_type *type = site->arguments[0].type;
    bool has_words = list->values.count > 0 && vn_type_fits_word(type);
    return has_words ? index_words(arena, type, list, err) : VN_OK;
}
