/* sql/windows.c - OVER, and the WINDOW clause, whose names are replaced by what they define. */
#include "sql/grammar.h"

#include "plan/transform.h"

#include <stdlib.h>

static vn_frame_bound frame_bound(vn_parser *parser, const vn_node **distance)
{
    if (vn_sql_accept(parser, "CURRENT ROW"))
        return VN_BOUND_CURRENT_ROW;
    if (vn_sql_accept(parser, "UNBOUNDED PRECEDING"))
        return VN_BOUND_UNBOUNDED_PRECEDING;
    if (vn_sql_accept(parser, "UNBOUNDED FOLLOWING"))
        return VN_BOUND_UNBOUNDED_FOLLOWING;
    *distance = vn_sql_expression(parser);
    if (vn_sql_accept(parser, "PRECEDING"))
        return VN_BOUND_PRECEDING;
    if (vn_sql_accept(parser, "FOLLOWING"))
        return VN_BOUND_FOLLOWING;
    vn_sql_unexpected(parser, "PRECEDING or FOLLOWING");
}

static void optional_frame(vn_parser *parser, vn_unresolved_window *window)
{
    if (vn_sql_accept(parser, "ROWS"))
        window->unit = VN_FRAME_ROWS;
    else if (vn_sql_accept(parser, "RANGE"))
        window->unit = VN_FRAME_RANGE;
    else
        return;
    bool has_upper = vn_sql_accept(parser, "BETWEEN");
    window->lower = frame_bound(parser, &window->lower_distance);
    window->upper = VN_BOUND_CURRENT_ROW;
    if (has_upper) {
        vn_sql_expect(parser, "AND");
        window->upper = frame_bound(parser, &window->upper_distance);
    }
}

static vn_unresolved_window specification(vn_parser *parser)
{
    vn_unresolved_window window = {0};
    if (!vn_sql_accept(parser, "(")) {
        window.name = vn_sql_defined_name(parser);
        return window;
    }
    if (vn_sql_is_name(parser->token) && vn_sql_match(parser->token + 1, ")")) {
        window.name = vn_sql_name(parser);
    } else if (vn_sql_accept(parser, "CLUSTER BY")) {
        window.partition_keys = vn_sql_list(parser, vn_sql_expression);
    } else {
        if (vn_sql_accept(parser, "PARTITION BY") || vn_sql_accept(parser, "DISTRIBUTE BY"))
            window.partition_keys = vn_sql_list(parser, vn_sql_expression);
        if (vn_sql_accept(parser, "ORDER BY") || vn_sql_accept(parser, "SORT BY"))
            window.orders = vn_sql_list(parser, vn_sql_sort_order);
    }
    optional_frame(parser, &window);
    vn_sql_expect(parser, ")");
    return window;
}

const vn_node *vn_sql_optional_over(vn_parser *parser, const vn_token *first, const vn_node *call)
{
    const vn_token *after = vn_sql_match(parser->token, "OVER");
    if (!after || vn_sql_ends_item(after) || vn_sql_match(after, "FROM"))
        return call;
    parser->token = after;
    vn_unresolved_window window = specification(parser);
    window.call = call;
    return vn_sql_make(parser, first, VN_NODE_UNRESOLVED_WINDOW, &window.node);
}

typedef struct {
    const vn_token *token;
    const char *name;
    vn_unresolved_window window;
} definition;

typedef struct {
    vn_parser *parser;
    VN_LIST(definition) definitions; /* sorted by name */
} window_clause;

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const definition *)a)->name, ((const definition *)b)->name);
}

static const definition *find_definition(const window_clause *clause, const char *name)
{
    return bsearch(&(definition){.name = name}, clause->definitions.items,
                   clause->definitions.count, sizeof(definition), compare_names);
}

static const vn_node *expand_name(void *state, const vn_node *node)
{
    const window_clause *clause = state;
    const vn_unresolved_window *use = vn_as_unresolved_window(node);
    const definition *found = use->name ? find_definition(clause, use->name) : NULL;
    if (!found)
        return node;
    if (found->window.name)
        found = find_definition(clause, found->window.name);
    vn_unresolved_window expanded = found->window;
    expanded.node = use->node;
    expanded.call = use->call;
    return vn_node_make(clause->parser->arena, &expanded.node);
}

/* A name may stand for another name, but only for one that is spelled out. */
static void check_definitions(const window_clause *clause)
{
    VN_FOR_EACH (defined, clause->definitions) {
        if (find_definition(clause, defined.name)->token != defined.token)
            VN_SQL_FAIL(clause->parser, defined.token, REPETITIVE_WINDOW_DEFINITION, defined.name);
        const char *name = defined.window.name;
        const definition *target = name ? find_definition(clause, name) : NULL;
        if (name && !target)
            VN_SQL_FAIL(clause->parser, defined.token, UNRESOLVED_WINDOW_REFERENCE, name);
        if (target && target->window.name)
            VN_SQL_FAIL(clause->parser, defined.token, INVALID_WINDOW_REFERENCE, name);
    }
}

const vn_node *vn_sql_optional_window_clause(vn_parser *parser, const vn_node *query)
{
    if (!vn_sql_accept(parser, "WINDOW"))
        return query;
    window_clause clause = {.parser = parser};
    do {
        definition defined = {.token = parser->token};
        defined.name = vn_sql_defined_name(parser);
        vn_sql_expect(parser, "AS");
        defined.window = specification(parser);
        VN_PUSH(parser->arena, &clause.definitions, defined);
    } while (vn_sql_accept(parser, ","));
    qsort(clause.definitions.items, clause.definitions.count, sizeof(definition), compare_names);
    check_definitions(&clause);
    return vn_replace(parser->arena, query, VN_KIND(UNRESOLVED_WINDOW), expand_name, &clause);
}
