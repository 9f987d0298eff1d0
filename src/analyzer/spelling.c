/* analyzer/spelling.c - written forms, by the identity of what they became. */
#include "analyzer/spelling.h"

#include "plan/print.h"

const vn_node *vn_spelled_as(vn_analyzer *analyzer, const vn_node *meaning, const vn_node *spelling)
{
    const vn_node *copy =
        vn_arena_copy(analyzer->arena, meaning, vn_node_table[meaning->kind].size);
    vn_column_map_put(analyzer->arena, &analyzer->spellings, vn_identity(copy), spelling);
    return copy;
}

const vn_node *vn_spelled(vn_analyzer *analyzer, const vn_node *meaning, const char *text)
{
    return vn_spelled_as(
        analyzer, meaning,
        VN_MAKE(analyzer->arena, column, .node.type = meaning->type, .name = text));
}

void vn_keep_spelling(vn_analyzer *analyzer, const vn_node *original, const vn_node *copy)
{
    const vn_node *spelling = vn_column_map_get(&analyzer->spellings, vn_identity(original));
    if (spelling)
        vn_column_map_put(analyzer->arena, &analyzer->spellings, vn_identity(copy), spelling);
}

static vn_status restore(void *state, const vn_node *node, const vn_node **out)
{
    vn_analyzer *analyzer = state;
    if (!vn_is_expression(node))
        return VN_OK;
    const vn_node *spelling = vn_column_map_get(&analyzer->spellings, vn_identity(node));
    return vn_map_children(analyzer->arena, spelling ? spelling : node, restore, state, out);
}

const char *vn_spelling_of(vn_analyzer *analyzer, const vn_node *expression)
{
    (void)restore(analyzer, expression, &expression);
    return vn_expression_name(analyzer->context, expression);
}

const char *vn_spelling_of_all(vn_analyzer *analyzer, vn_nodes expressions)
{
    vn_text text = {.arena = analyzer->arena};
    for (size_t i = 0; i < expressions.count; i++)
        vn_text_printf(&text, "%s%s", i > 0 ? ", " : "",
                       vn_spelling_of(analyzer, expressions.items[i]));
    return vn_text_string(&text);
}

const char *vn_shown(vn_analyzer *analyzer, const vn_node *expression)
{
    return vn_string_printf(analyzer->arena, "\"%s\"", vn_spelling_of(analyzer, expression));
}

const char *vn_shown_all(vn_analyzer *analyzer, vn_nodes expressions)
{
    vn_text text = {.arena = analyzer->arena};
    VN_FOR_EACH (expression, expressions)
        vn_text_printf(&text, "%s%s", text.size > 0 ? ", " : "", vn_shown(analyzer, expression));
    return vn_text_string(&text);
}

const char *vn_shown_type(const vn_analyzer *analyzer, const vn_type *type)
{
    return vn_string_printf(analyzer->arena, "\"%s\"", vn_type_sql(analyzer->arena, type));
}

const char *vn_ordinal(const vn_analyzer *analyzer, size_t index)
{
    static const char *const words[] = {"first", "second", "third"};
    if (index < VN_COUNT_OF(words))
        return words[index];
    return vn_string_printf(analyzer->arena, "%zuth", index + 1);
}
