/* plan/print_plan.c - a plan as an indented tree. Subqueries hang under the node that uses them,
 * one level deeper than its children. */
#include "plan/print.h"

#include "plan/print_fields.h"
#include "plan/transform.h"

typedef struct {
    vn_printer printer;
    vn_text margin; /* what the ancestors put before a line */
} tree_printer;

static void add_subqueries(vn_arena *arena, const vn_node *expression, vn_nodes *plans)
{
    if (!vn_contains(expression, VN_SUBQUERY_KINDS))
        return;
    VN_FOR_EACH (child, vn_child_expressions(arena, expression))
        add_subqueries(arena, child, plans);
    if (vn_is_expression(expression))
        *plans = vn_nodes_concat(arena, *plans, vn_child_plans(arena, expression));
}

static void print_title(const vn_printer *printer, const vn_node *plan)
{
    const vn_node_info *info = &vn_node_table[plan->kind];
    const vn_local_relation *local = vn_as_local_relation(plan);
    if (local && local->columns.count == 0 && local->table->n_rows == 1) {
        vn_text_append(printer->text, "OneRowRelation");
        return;
    }
    bool has_tick = !plan->is_resolved && info->role != VN_ROLE_COMMAND;
    vn_text_printf(printer->text, "%s%s", has_tick ? "'" : "", info->title);
    vn_print_fields(printer, plan, " ");
}

static void print_tree(tree_printer *tree, const vn_node *plan);

static void print_branches(tree_printer *tree, vn_nodes plans)
{
    size_t width = tree->margin.size;
    for (size_t i = 0; i < plans.count; i++) {
        bool is_last = i + 1 == plans.count;
        vn_text_append_bytes(tree->printer.text, (vn_bytes){vn_text_string(&tree->margin), width});
        vn_text_append(tree->printer.text, is_last ? "+- " : ":- ");
        vn_text_append(&tree->margin, is_last ? "   " : ":  ");
        print_tree(tree, plans.items[i]);
        tree->margin.size = width;
    }
}

static void print_tree(tree_printer *tree, const vn_node *plan)
{
    vn_arena *arena = tree->margin.arena;
    print_title(&tree->printer, plan);
    vn_text_append(tree->printer.text, "\n");

    vn_nodes children = vn_child_plans(arena, plan);
    vn_nodes subqueries = {0};
    add_subqueries(arena, plan, &subqueries);
    size_t width = tree->margin.size;
    vn_text_append(&tree->margin, children.count > 0 ? ":  " : "   ");
    print_branches(tree, subqueries);
    tree->margin.size = width;
    print_branches(tree, children);
}

const char *vn_plan_text(const vn_context *context, const vn_node *plan)
{
    vn_text text = {.arena = context->arena};
    tree_printer tree = {{.context = context, .text = &text}, {.arena = context->arena}};
    print_tree(&tree, plan);
    return vn_text_string(&text);
}
