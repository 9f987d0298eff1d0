/* analyzer/clause.h - resolves the expressions of one clause.
 *
 * What comes out is typed, with every cast explicit. Aggregate calls still stand where they were
 * written, until grouping.h lifts them out. */
#ifndef VN_ANALYZER_CLAUSE_H
#define VN_ANALYZER_CLAUSE_H

#include "analyzer/relation.h"

/* Each has its own order of places in which a name is looked for; see names.c. */
typedef enum {
    VN_CLAUSE_PLAIN,
    VN_CLAUSE_SELECT,
    VN_CLAUSE_GROUP_BY,
    VN_CLAUSE_HAVING,
    VN_CLAUSE_WHERE,
    VN_CLAUSE_ORDER_BY,
} vn_clause_kind;

/* A call whose definition in SQL is being resolved. */
typedef struct {
    vn_nodes arguments;
    vn_origin origin;
    bool *is_used; /* for each argument */
    bool distinct;
    const vn_node *filter;
} vn_expansion;

typedef struct vn_clause {
    vn_analyzer *analyzer;
    vn_clause_kind kind;
    const vn_relation *input; /* NULL where no column may stand */
    vn_scope *aliases;        /* the select list's, so far */
    vn_nodes select_list;

    /* Where the expression in hand stands. */
    const vn_expansion *expansion;
    bool is_in_aggregate;
    bool is_in_window;
    const struct vn_window_spec *window; /* of the aggregate call in hand */
} vn_clause;

/* Whether the clause stands above a select list, and also sees the columns that it left out. */
static inline bool vn_clause_is_above(const vn_clause *clause)
{
    return clause->kind == VN_CLAUSE_WHERE || clause->kind == VN_CLAUSE_HAVING ||
           clause->kind == VN_CLAUSE_ORDER_BY;
}

/* expressions.c */
VN_MUST_USE vn_status vn_resolve(vn_clause *clause, const vn_node *node, const vn_node **out);

VN_MUST_USE vn_status vn_resolve_all(vn_clause *clause, vn_nodes nodes, vn_nodes *out);

/* Expands stars too. */
VN_MUST_USE vn_status vn_resolve_arguments(vn_clause *clause, vn_nodes nodes, vn_nodes *out);

/* The outermost nodes of the `kinds` in an expression, not counting what belongs to its
 * subqueries or to an enclosing query. */
vn_nodes vn_find_own(vn_arena *arena, const vn_node *expression, vn_kinds kinds);

static inline bool vn_is_window_aggregate(const vn_node *node)
{
    const vn_window_call *call = vn_as_window_call(node);
    return call && call->function == VN_WINDOW_AGGREGATE;
}

static inline bool vn_is_star(const vn_node *node)
{
    return node->kind == VN_NODE_UNRESOLVED_STAR || node->kind == VN_NODE_UNRESOLVED_STAR_EXCEPT;
}

/* names.c */
VN_MUST_USE vn_status vn_resolve_attribute(vn_clause *clause, const vn_node *node,
                                           const vn_node **out);

/* stars.c; appends named expressions. */
VN_MUST_USE vn_status vn_expand_star(vn_clause *clause, const vn_node *star, vn_nodes *out);

/* calls.c */
VN_MUST_USE vn_status vn_resolve_function(vn_clause *clause, const vn_node *node,
                                          const vn_node **out);

/* Calls a scalar function on resolved arguments. */
VN_MUST_USE vn_status vn_call_by_name(vn_analyzer *analyzer, const char *name, vn_nodes arguments,
                                      const vn_node **out);

/* templates.c */
VN_MUST_USE vn_status vn_expand_template(vn_clause *clause, const char *sql,
                                         vn_expansion *expansion, const vn_node **out);
VN_MUST_USE vn_status vn_resolve_placeholder(vn_clause *clause, const vn_node *node,
                                             const vn_node **out);

/* subqueries.c */
VN_MUST_USE vn_status vn_resolve_subquery(vn_clause *clause, const vn_node *node,
                                          const vn_node **out);

/* An aggregate call that reads only the enclosing query's columns is that query's to compute. */
VN_MUST_USE vn_status vn_assign_aggregate(vn_analyzer *analyzer, const vn_node *call,
                                          const vn_node **out);

#endif
