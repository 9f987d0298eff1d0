/* exec/key_filter.c - follows a key column down through projections. */
#include "exec/key_filter.h"

#include "plan/expression.h"

vn_key_filter vn_key_filter_on(vn_key_filter filter, const vn_node *column)
{
    filter.column = vn_id_of(column);
    return filter;
}

const vn_node *vn_key_column(const vn_node *expression)
{
    expression = vn_unaliased(expression);
    const vn_cast *cast = vn_as_cast(expression);
    if (cast && vn_type_is_integral(expression->type) && vn_type_is_integral(cast->child->type) &&
        expression->type->id >= cast->child->type->id)
        return vn_key_column(cast->child);
    return expression->kind == VN_NODE_COLUMN ? expression : NULL;
}

vn_key_filters vn_key_filters_below(vn_arena *arena, vn_key_filters filters, vn_nodes columns,
                                    vn_nodes expressions)
{
    vn_key_filters below = {0};
    VN_FOR_EACH (expression, expressions) {
        if (!expression->is_deterministic)
            return below;
    }
    VN_FOR_EACH (filter, filters) {
        size_t i = 0;
        while (i < columns.count && vn_id_of(columns.items[i]) != filter.column)
            i++;
        const vn_node *source = i < columns.count ? vn_key_column(expressions.items[i]) : NULL;
        if (source)
            VN_PUSH(arena, &below, vn_key_filter_on(filter, source));
    }
    return below;
}
