/* analyzer/casts.c - makes casts, and folds constants. */
#include "analyzer/casts.h"

#include "analyzer/spelling.h"
#include "eval/program.h"
#include "functions/cast.h"
#include "functions/coercion.h"

static const vn_node *cast_new(vn_arena *arena, const vn_node *child, const vn_type *type,
                               vn_mode mode, bool is_written)
{
    bool nullable = child->nullable || vn_cast_is_nullable(child->type, type, mode);
    return VN_MAKE(arena, cast, .node.type = type, .node.nullable = nullable,
                   .node.origin = is_written ? (vn_origin){0} : child->origin, .child = child,
                   .mode = mode, .is_written = is_written);
}

const vn_node *vn_coerce(vn_analyzer *analyzer, const vn_node *expression, const vn_type *type)
{
    if (vn_type_matches(expression->type, type))
        return expression;
    return cast_new(analyzer->arena, expression, type, analyzer->mode, false);
}

const vn_node *vn_coerce_exactly(vn_analyzer *analyzer, const vn_node *expression,
                                 const vn_type *type)
{
    if (vn_type_is_nested(type) && expression->type != type)
        return cast_new(analyzer->arena, expression, type, analyzer->mode, false);
    return vn_coerce(analyzer, expression, type);
}

vn_nodes vn_coerce_all(vn_analyzer *analyzer, vn_nodes expressions, const vn_type *type)
{
    vn_nodes coerced = {0};
    VN_FOR_EACH (expression, expressions)
        VN_PUSH(analyzer->arena, &coerced, vn_coerce(analyzer, expression, type));
    return coerced;
}

const vn_type *vn_common_type(const vn_analyzer *analyzer, vn_nodes expressions)
{
    const vn_type **types = VN_ZEROED(analyzer->arena, const vn_type *, expressions.count);
    for (size_t i = 0; i < expressions.count; i++)
        types[i] = expressions.items[i]->type;
    return vn_wider_type_of(analyzer->arena, types, expressions.count,
                            vn_analyzer_is_ansi(analyzer));
}

vn_status vn_cast_as_written(vn_analyzer *analyzer, const vn_unresolved_cast *cast,
                             const vn_node *child, const vn_node **out)
{
    vn_mode mode = cast->is_try ? VN_MODE_TRY : analyzer->mode;
    if (vn_cast_is_allowed(child->type, cast->to, mode)) {
        *out = cast_new(analyzer->arena, child, cast->to, mode, true);
        return VN_OK;
    }

    const char *shown = vn_shown(analyzer, VN_MAKE(analyzer->arena, unresolved_cast, .child = child,
                                                   .to = cast->to, .is_try = cast->is_try));
    const char *from = vn_shown_type(analyzer, child->type);
    const char *to = vn_shown_type(analyzer, cast->to);
    if (mode == VN_MODE_ANSI && vn_cast_is_allowed(child->type, cast->to, VN_MODE_LEGACY))
        return VN_RAISE(analyzer->err, CAST_NEEDS_LEGACY_MODE, shown, from, to,
                        "\"spark.sql.ansi.enabled\"", "'false'");
    return VN_RAISE(analyzer->err, CAST_NOT_ALLOWED, shown, from, to);
}

/* Puts in what has been folded before, so that nested calls are not evaluated at every level. */
static vn_status use_folded(void *state, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = state;
    const vn_node *literal = vn_column_map_get(&analyzer->constants, vn_identity(node));
    if (!literal)
        return vn_map_children(analyzer->arena, node, use_folded, state, out);
    *out = literal;
    return VN_OK;
}

vn_status vn_fold(vn_analyzer *analyzer, const vn_node *expression, const vn_value **out)
{
    const vn_node *folded;
    VN_TRY(use_folded(analyzer, expression, &folded));
    if (folded->kind != VN_NODE_LITERAL) {
        vn_value value;
        VN_TRY(vn_evaluate(analyzer->context, folded, &value));
        folded = vn_literal_new(analyzer->arena, value);
        vn_column_map_put(analyzer->arena, &analyzer->constants, vn_identity(expression), folded);
    }
    *out = &((const vn_literal *)folded)->value;
    return VN_OK;
}

const vn_value *vn_try_fold(vn_analyzer *analyzer, const vn_node *expression)
{
    const vn_value *value;
    if (!vn_is_foldable(expression) || vn_fold(analyzer, expression, &value) != VN_OK)
        return NULL;
    return value;
}
