/* functions/parameter.c - reads signatures, and fits one argument to one parameter. */
#include "functions/parameter.h"

#include "functions/coercion.h"

static const struct {
    const char *word;
    const char *description;
} classes[] = {
#define X(id, word, description) {word, description},
    VN_PARAMETER_CLASSES(X)
#undef X
};

static const char *const type_names[] = {
#define X(id, name, layout) name,
    VN_SIMPLE_TYPES(X)
#undef X
};

static bool is_word(vn_bytes text, const char *word)
{
    return strncmp(text.data, word, text.size) == 0 && word[text.size] == '\0';
}

static bool skip(const char **text, const char *prefix)
{
    bool found = strncmp(*text, prefix, strlen(prefix)) == 0;
    *text += found ? strlen(prefix) : 0;
    return found;
}

vn_parameter vn_parameter_read(vn_arena *arena, vn_bytes word)
{
    for (size_t i = 0; i < VN_COUNT_OF(type_names); i++) {
        if (is_word(word, type_names[i]))
            return (vn_parameter){VN_PARAMETER_TYPE, &vn_simple_types[i]};
    }
    for (size_t i = 0; i < VN_COUNT_OF(classes); i++) {
        if (is_word(word, classes[i].word))
            return (vn_parameter){(vn_parameter_kind)i};
    }
    const char *inside = word.data;
    VN_MAYBE_UNUSED bool is_array = skip(&inside, "array<");
    assert(is_array);
    vn_bytes element = {inside, word.size - strlen("array<>")};
    return (vn_parameter){VN_PARAMETER_TYPE,
                          vn_array_type(arena, vn_parameter_read(arena, element).type, true)};
}

vn_parameters vn_parameters_read(vn_arena *arena, const char *signature)
{
    vn_parameters parameters = {0};
    const char *rest = signature;
    while (!skip(&rest, "-> ")) {
        bool is_constant = skip(&rest, "constant ");
        vn_bytes word = {rest, strcspn(rest, ",. ")};
        vn_parameter parameter = vn_parameter_read(arena, word);
        parameter.is_constant = is_constant;
        VN_PUSH(arena, &parameters.list, parameter);
        rest += word.size;
        parameters.last_repeats = skip(&rest, "...");
        rest += strspn(rest, ", ");
    }
    parameters.result = rest;
    return parameters;
}

bool vn_parameters_take(const vn_parameters *parameters, size_t n_arguments)
{
    size_t count = parameters->list.count;
    return parameters->last_repeats ? n_arguments + 1 >= count : n_arguments == count;
}

bool vn_parameter_holds(vn_parameter parameter, const vn_type *type)
{
    switch (parameter.kind) {
    case VN_PARAMETER_TYPE:
        return vn_type_matches(parameter.type, type);
    case VN_PARAMETER_NUMERIC:
        return vn_type_is_numeric(type);
    case VN_PARAMETER_INTEGRAL:
        return vn_type_is_integral(type);
    case VN_PARAMETER_DECIMAL:
        return type->id == VN_TYPE_DECIMAL;
    case VN_PARAMETER_YEAR_MONTH:
        return type->id == VN_TYPE_YEAR_MONTH_INTERVAL;
    case VN_PARAMETER_DAY_TIME:
        return type->id == VN_TYPE_DAY_TIME_INTERVAL;
    case VN_PARAMETER_ARRAY:
        return type->id == VN_TYPE_ARRAY;
    case VN_PARAMETER_MAP:
        return type->id == VN_TYPE_MAP;
    case VN_PARAMETER_STRUCT:
        return type->id == VN_TYPE_STRUCT;
    default:
        return true;
    }
}

/* What an untyped NULL becomes. */
static const vn_type *default_type(vn_arena *arena, vn_parameter_kind kind)
{
    switch (kind) {
    case VN_PARAMETER_INTEGRAL:
        return VN_TYPE(INT);
    case VN_PARAMETER_YEAR_MONTH:
        return vn_interval_type(arena, VN_INTERVAL_YEAR, VN_INTERVAL_MONTH);
    case VN_PARAMETER_DAY_TIME:
        return vn_interval_type(arena, VN_INTERVAL_DAY, VN_INTERVAL_SECOND);
    case VN_PARAMETER_ARRAY:
        return vn_array_type(arena, VN_TYPE(VOID), true);
    case VN_PARAMETER_MAP:
        return vn_map_type(arena, VN_TYPE(VOID), VN_TYPE(VOID), true);
    default:
        return NULL;
    }
}

const vn_type *vn_parameter_coerce(vn_arena *arena, vn_parameter parameter, const vn_type *type,
                                   bool ansi)
{
    if (vn_parameter_holds(parameter, type))
        return type;
    if (parameter.kind == VN_PARAMETER_NUMERIC)
        parameter.type = VN_TYPE(DOUBLE);
    if (parameter.kind == VN_PARAMETER_DECIMAL)
        parameter.type = vn_as_decimal_type(arena, type);
    if (parameter.type)
        return vn_casts_implicitly(type, parameter.type, ansi) ? parameter.type : NULL;
    return type->id == VN_TYPE_VOID ? default_type(arena, parameter.kind) : NULL;
}

const char *vn_parameter_describe(vn_arena *arena, vn_parameter parameter)
{
    return parameter.type ? vn_type_sql(arena, parameter.type)
                          : classes[parameter.kind].description;
}
