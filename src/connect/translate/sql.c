/* connect/translate/sql.c - SQL text, and the arguments for its `:name` and `?`.
 *
 * An argument replaces its marker in the parsed tree, so it is never read as SQL. */
#include "connect/translate/translator.h"
#include "plan/transform.h"
#include "sql/parser.h"

typedef struct {
    vn_names names;
    vn_nodes named;
    vn_nodes positional;
    vn_error *err;
} arguments;

/* NULL when the marker has none. */
static const vn_node *argument_for(const arguments *given, const vn_unresolved_parameter *marker)
{
    if (!marker->name) {
        size_t index = (size_t)marker->position - 1;
        return index < given->positional.count ? given->positional.items[index] : NULL;
    }
    for (size_t i = 0; i < given->names.count; i++) {
        if (strcmp(given->names.items[i], marker->name) == 0)
            return given->named.items[i];
    }
    return NULL;
}

static vn_status bind(void *state, const vn_node *node, const vn_node **out)
{
    const arguments *given = state;
    const vn_unresolved_parameter *marker = (const vn_unresolved_parameter *)node;
    *out = argument_for(given, marker);
    if (*out)
        return VN_OK;
    return VN_RAISE_AT(given->err, node->origin, UNBOUND_PARAMETER,
                       marker->name ? marker->name : VN_FORMAT("_%u", node->origin.start));
}

static vn_status add_expressions(vn_translator *translator, const Pb__SQL *sql, arguments *out)
{
    for (size_t i = 0; i < sql->n_named_arguments; i++) {
        const vn_node *value;
        VN_TRY(vn_translate_expression(translator, sql->named_arguments[i]->value, &value));
        VN_PUSH(translator->arena, &out->names, sql->named_arguments[i]->key);
        VN_PUSH(translator->arena, &out->named, value);
    }
    return vn_translate_expressions(translator, sql->pos_arguments, sql->n_pos_arguments,
                                    &out->positional);
}

/* Clients before Spark 4 send these instead. */
static vn_status add_literals(vn_translator *translator, const Pb__SQL *sql, arguments *out)
{
    const vn_node *value;
    for (size_t i = 0; i < sql->n_args; i++) {
        VN_TRY(vn_translate_literal(translator, sql->args[i]->value, &value));
        VN_PUSH(translator->arena, &out->names, sql->args[i]->key);
        VN_PUSH(translator->arena, &out->named, value);
    }
    for (size_t i = 0; i < sql->n_pos_args; i++) {
        VN_TRY(vn_translate_literal(translator, sql->pos_args[i], &value));
        VN_PUSH(translator->arena, &out->positional, value);
    }
    return VN_OK;
}

vn_status vn_translate_sql(vn_translator *translator, const Pb__SQL *sql, const vn_node **out)
{
    arguments given = {.err = translator->err};
    VN_TRY(add_expressions(translator, sql, &given));
    VN_TRY(add_literals(translator, sql, &given));
    VN_TRY(vn_parse_statement(translator->context, sql->query, out));
    return vn_transform_up(translator->arena, *out, VN_KIND(UNRESOLVED_PARAMETER), bind, &given,
                           out);
}
