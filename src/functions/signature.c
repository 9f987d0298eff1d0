/* functions/signature.c - finds the form that a call takes, to resolve it or to bind it. */
#include "base/text.h"
#include "functions/coercion.h"
#include "functions/form.h"
#include "functions/parameter.h"

typedef struct {
    const vn_form *form;
    vn_parameters parameters;
} candidate;

typedef VN_LIST(candidate) candidates;

const char *vn_call_site_text(vn_arena *arena, const vn_call_site *site)
{
    vn_names types = {0};
    for (size_t i = 0; i < site->n_arguments; i++)
        VN_PUSH(arena, &types, vn_type_sql(arena, site->arguments[i].type));
    return vn_string_printf(arena, "\"%s\"", vn_function_print(arena, site->function, types));
}

const char *vn_type_quoted(vn_arena *arena, const vn_type *type)
{
    return vn_string_printf(arena, "\"%s\"", vn_type_sql(arena, type));
}

static const char *ordinal(vn_arena *arena, size_t index)
{
    static const char *const words[] = {"first", "second", "third"};
    return index < VN_COUNT_OF(words) ? words[index] : vn_string_printf(arena, "%zuth", index + 1);
}

vn_status vn_raise_argument_type(vn_arena *arena, const vn_call_site *site, size_t index,
                                 const char *required, vn_error *err)
{
    return VN_RAISE(err, UNEXPECTED_INPUT_TYPE, vn_call_site_text(arena, site),
                    ordinal(arena, index), required,
                    vn_type_quoted(arena, site->arguments[index].type));
}

vn_status vn_resolve_without_casts(vn_arena *arena, VN_NO_ENVIRONMENT, const vn_call_site *site,
                                   vn_signature *out, vn_error *err)
{
    for (size_t i = 0; i < site->n_arguments; i++) {
        const vn_type *given = site->arguments[i].type;
        const vn_type *wanted = out->argument_types[i];
        if (given->id != VN_TYPE_VOID && !vn_type_matches(given, wanted))
            return vn_raise_argument_type(arena, site, i, vn_type_quoted(arena, wanted), err);
    }
    return VN_OK;
}

vn_status vn_raise_different_types(vn_arena *arena, const vn_call_site *site, vn_error *err)
{
    vn_text types = {.arena = arena};
    for (size_t i = 0; i < site->n_arguments; i++)
        vn_text_printf(&types, "%s%s", i > 0 ? ", " : "",
                       vn_type_quoted(arena, site->arguments[i].type));
    return VN_RAISE(err, DATA_DIFF_TYPES, vn_call_site_text(arena, site),
                    VN_FORMAT("`%s`", site->function->name),
                    VN_FORMAT("[%s]", vn_text_string(&types)));
}

vn_status vn_require_ordered(vn_arena *arena, const vn_call_site *site, const vn_type *type,
                             vn_error *err)
{
    if (vn_type_is_ordered(type))
        return VN_OK;
    return VN_RAISE(err, INVALID_ORDERING_TYPE, vn_call_site_text(arena, site),
                    VN_FORMAT("`%s`", site->function->name), vn_type_quoted(arena, type));
}

static void add_alternative(vn_text *text, const char *alternative)
{
    if (!strstr(vn_text_string(text), alternative))
        vn_text_printf(text, "%s%s", text->size > 0 ? " or " : "", alternative);
}

static vn_status raise_argument_count(vn_arena *arena, const vn_call_site *site, vn_error *err)
{
    vn_text counts = {.arena = arena};
    for (const vn_form *form = site->function->forms; form->signature; form++) {
        vn_parameters parameters = vn_parameters_read(arena, form->signature);
        size_t count = parameters.list.count;
        add_alternative(&counts, parameters.last_repeats ? VN_FORMAT("at least %zu", count - 1)
                                                         : VN_FORMAT("%zu", count));
    }
    return VN_RAISE(err, WRONG_NUM_ARGS, VN_FORMAT("`%s`", site->function->name),
                    vn_text_string(&counts), VN_FORMAT("%zu", site->n_arguments));
}

/* Keeps the candidates that take argument `index`, with or without a cast. */
static vn_status narrow_down(vn_arena *arena, const vn_call_site *site, size_t index, bool ansi,
                             candidates *remaining, vn_error *err)
{
    const vn_type *type = site->arguments[index].type;
    candidates kept = {0};
    VN_FOR_EACH (each, *remaining) {
        if (vn_parameter_coerce(arena, vn_parameter_at(&each.parameters, index), type, ansi))
            VN_PUSH(arena, &kept, each);
    }
    if (kept.count > 0) {
        *remaining = kept;
        return VN_OK;
    }
    vn_text required = {.arena = arena};
    VN_FOR_EACH (each, *remaining) {
        vn_parameter parameter = vn_parameter_at(&each.parameters, index);
        add_alternative(&required, VN_FORMAT("\"%s\"", vn_parameter_describe(arena, parameter)));
    }
    return vn_raise_argument_type(arena, site, index, vn_text_string(&required), err);
}

static size_t count_casts(const vn_parameters *parameters, const vn_call_site *site)
{
    size_t n_casts = 0;
    for (size_t i = 0; i < site->n_arguments; i++)
        n_casts += !vn_parameter_holds(vn_parameter_at(parameters, i), site->arguments[i].type);
    return n_casts;
}

static vn_status choose_form(vn_arena *arena, const vn_call_site *site, bool ansi, candidate *out,
                             vn_error *err)
{
    candidates remaining = {0};
    for (const vn_form *form = site->function->forms; form->signature; form++) {
        *out = (candidate){form, vn_parameters_read(arena, form->signature)};
        if (!vn_parameters_take(&out->parameters, site->n_arguments))
            continue;
        if (count_casts(&out->parameters, site) == 0)
            return VN_OK;
        VN_PUSH(arena, &remaining, *out);
    }
    if (remaining.count == 0)
        return raise_argument_count(arena, site, err);
    for (size_t i = 0; i < site->n_arguments; i++)
        VN_TRY(narrow_down(arena, site, i, ansi, &remaining, err));
    *out = remaining.items[0];
    VN_FOR_EACH (each, remaining) {
        if (count_casts(&each.parameters, site) < count_casts(&out->parameters, site))
            *out = each;
    }
    return VN_OK;
}

static vn_status check_arguments(vn_arena *arena, const vn_call_site *site,
                                 const vn_parameters *parameters, vn_error *err)
{
    for (size_t i = 0; i < site->n_arguments; i++) {
        vn_parameter parameter = vn_parameter_at(parameters, i);
        if (parameter.is_constant && !site->arguments[i].constant)
            return VN_RAISE(err, NON_FOLDABLE_INPUT, vn_call_site_text(arena, site),
                            ordinal(arena, i), vn_parameter_describe(arena, parameter));
        if (parameter.kind == VN_PARAMETER_ORDERED)
            VN_TRY(vn_require_ordered(arena, site, site->arguments[i].type, err));
    }
    return VN_OK;
}

static vn_status find_form(vn_arena *arena, const vn_environment *environment,
                           const vn_call_site *site, candidate *out, vn_error *err)
{
    VN_TRY(choose_form(arena, site, vn_is_ansi(environment), out, err));
    if (out->form->unsupported)
        return VN_RAISE(err, UNSUPPORTED, out->form->unsupported);
    return check_arguments(arena, site, &out->parameters, err);
}

/* The type of the arguments marked T, or NULL. */
static const vn_type *common_type(vn_arena *arena, const vn_call_site *site,
                                  const vn_parameters *parameters, bool ansi)
{
    VN_LIST(const vn_type *) types = {0};
    for (size_t i = 0; i < site->n_arguments; i++) {
        if (vn_parameter_at(parameters, i).kind == VN_PARAMETER_COMMON)
            VN_PUSH(arena, &types, site->arguments[i].type);
    }
    return vn_wider_type_of(arena, types.items, types.count, ansi);
}

static const vn_type *result_type(vn_arena *arena, const char *result, const vn_type *common,
                                  const vn_type *const *argument_types)
{
    if (result[0] == '?')
        return NULL;
    if (result[0] == '$')
        return argument_types[result[1] - '1'];
    vn_parameter named = vn_parameter_read(arena, vn_bytes_of(result));
    if (named.kind == VN_PARAMETER_COMMON)
        return common;
    return vn_parameter_coerce(arena, named, VN_TYPE(VOID), false);
}

static bool is_nullable(const vn_call_site *site)
{
    unsigned flags = site->function->flags;
    bool nullable = flags & (VN_NULLABLE | VN_TRIES | VN_AGGREGATE);
    for (size_t i = 0; i < site->n_arguments; i++)
        nullable |= site->arguments[i].nullable;
    return nullable && !(flags & VN_NEVER_NULL);
}

static vn_call_site with_own_mode(const vn_call_site *site)
{
    vn_call_site own = *site;
    if (site->function->flags & VN_TRIES)
        own.mode = VN_MODE_TRY;
    return own;
}

/* Gives `resolve` the constant parameters in their declared types. */
static vn_status cast_constants(vn_arena *arena, const vn_environment *environment,
                                const vn_parameters *parameters, vn_call_site *site, vn_error *err)
{
    vn_argument *arguments =
        vn_arena_copy(arena, site->arguments, site->n_arguments * sizeof *arguments);
    site->arguments = arguments;
    for (size_t i = 0; i < site->n_arguments; i++) {
        vn_parameter parameter = vn_parameter_at(parameters, i);
        if (!parameter.is_constant || !parameter.type ||
            vn_type_matches(parameter.type, arguments[i].type))
            continue;
        vn_bound *cast;
        VN_TRY(vn_cast_bind(arena, environment, arguments[i].type, parameter.type, site->mode,
                            &cast, err));
        vn_vector given = vn_value_vector(arena, arguments[i].constant, 1);
        vn_vector *converted = VN_NEW(arena, vn_vector);
        VN_TRY(vn_bound_apply(cast, &(vn_scratch){arena, environment->kernels},
                              &(vn_batch){1, 1, &given}, NULL, converted, err));
        vn_value value = vn_vector_value(converted, 0);
        arguments[i].type = parameter.type;
        arguments[i].constant = vn_arena_copy(arena, &value, sizeof value);
    }
    return VN_OK;
}

/* A definition that names an argument twice computes it twice. */
static vn_status check_single_use(const vn_call_site *site, const char *sql, vn_error *err)
{
    for (size_t i = 0; sql && i < site->n_arguments; i++) {
        const char *placeholder = VN_FORMAT("$%zu", i + 1);
        const char *first = site->arguments[i].is_random ? strstr(sql, placeholder) : NULL;
        if (first && strstr(first + 1, placeholder))
            return VN_RAISE(err, UNSUPPORTED,
                            VN_FORMAT("a random argument of %s", site->function->name));
    }
    return VN_OK;
}

vn_status vn_function_resolve(vn_arena *arena, const vn_environment *environment,
                              const vn_call_site *site, vn_signature *out, vn_error *err)
{
    bool ansi = vn_is_ansi(environment);
    candidate chosen;
    VN_TRY(find_form(arena, environment, site, &chosen, err));
    const vn_type *common = common_type(arena, site, &chosen.parameters, ansi);
    if (!common)
        return vn_raise_different_types(arena, site, err);

    const vn_type **types = VN_UNINITIALISED(arena, const vn_type *, site->n_arguments);
    bool *needs_literal = VN_UNINITIALISED(arena, bool, site->n_arguments);
    for (size_t i = 0; i < site->n_arguments; i++) {
        vn_parameter parameter = vn_parameter_at(&chosen.parameters, i);
        needs_literal[i] = parameter.is_constant;
        types[i] = parameter.kind == VN_PARAMETER_COMMON
                       ? common
                       : vn_parameter_coerce(arena, parameter, site->arguments[i].type, ansi);
    }
    *out = (vn_signature){.argument_types = types,
                          .needs_literal = needs_literal,
                          .type = result_type(arena, chosen.parameters.result, common, types),
                          .nullable = is_nullable(site),
                          .sql = chosen.form->sql};
    if (chosen.form->resolve) {
        vn_call_site own = with_own_mode(site);
        VN_TRY(cast_constants(arena, environment, &chosen.parameters, &own, err));
        VN_TRY(chosen.form->resolve(arena, environment, &own, out, err));
    }
    return check_single_use(site, out->sql, err);
}

vn_status vn_function_bind(vn_arena *arena, const vn_environment *environment,
                           const vn_call_site *site, const vn_type *type, vn_bound **out,
                           vn_error *err)
{
    vn_call_site own = with_own_mode(site);
    candidate chosen;
    VN_TRY(find_form(arena, environment, site, &chosen, err));
    *out = VN_NEW(arena, vn_bound);
    **out = (vn_bound){chosen.form->kernel, site->function->flags, type, own.mode, environment};
    if (chosen.form->bind)
        VN_TRY(chosen.form->bind(arena, &own, *out, err));
    if (!(*out)->kernel)
        return VN_RAISE(err, INTERNAL, VN_FORMAT("%s has no kernel", site->function->name));
    return VN_OK;
}

vn_status vn_aggregate_bind(vn_arena *arena, const vn_environment *environment,
                            const vn_call_site *site, const vn_type *type,
                            const vn_accumulator **out, vn_error *err)
{
    vn_call_site own = with_own_mode(site);
    candidate chosen;
    VN_TRY(find_form(arena, environment, site, &chosen, err));
    if (!chosen.form->accumulate)
        return VN_RAISE(err, INTERNAL, VN_FORMAT("%s has no accumulator", site->function->name));
    vn_accumulator *accumulator = VN_NEW(arena, vn_accumulator);
    *accumulator = (vn_accumulator){.type = type, .mode = own.mode};
    *out = accumulator;
    return chosen.form->accumulate(arena, &own, accumulator, err);
}
