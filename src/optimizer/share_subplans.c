/* optimizer/share_subplans.c - computes once what a query asks for several times.
 *
 * Sharing stores the rows, and filters that joins make at run time stop at it. So it is for
 * subplans that do much work for few rows: aggregates, and joins that shrink their input.
 * A window has stored its rows anyway. */
#include "optimizer/estimate.h"
#include "optimizer/memo.h"
#include "optimizer/rule.h"

static const double MIN_SHRINKAGE_OF_JOIN = 10;

#define CANDIDATE_KINDS (VN_KIND(AGGREGATE) | VN_KIND(WINDOW) | VN_KIND(JOIN))

/* All occurrences of one subplan. */
typedef struct {
    const vn_node *canonical;
    size_t n_uses;
    int64_t number; /* 0 unless it is shared */
} subplan;

typedef struct {
    vn_context *context;
    vn_memo n_of_shape;
    VN_LIST(subplan) subplans;
} sharing;

typedef struct {
    vn_arena *arena;
    vn_column_map numbered;
} numbering;

static const vn_node *renumber(void *state, const vn_node *named)
{
    numbering *self = state;
    const vn_node *column = vn_column_map_get(&self->numbered, vn_id_of(named));
    if (!column) {
        column = VN_MAKE(self->arena, column, .node.type = named->type,
                         .id = (vn_column_id)self->numbered.count, .name = vn_name_of(named));
        vn_column_map_put(self->arena, &self->numbered, vn_id_of(named), column);
    }
    if (named->kind == VN_NODE_COLUMN)
        return column;
    return VN_MAKE(self->arena, alias, .child = vn_unaliased(named), .id = vn_id_of(column),
                   .name = "");
}

/* The plan with its columns numbered in order of appearance. */
static const vn_node *canonical_form(vn_arena *arena, const vn_node *plan)
{
    return vn_replace(arena, plan, VN_KIND(COLUMN) | VN_KIND(ALIAS), renumber,
                      &(numbering){.arena = arena});
}

/* Equality leaves out names, but a scan's columns say by their names which fields they are. */
static bool scans_read_same_fields(vn_arena *arena, const vn_node *a, const vn_node *b)
{
    vn_nodes a_scans = {0};
    vn_nodes b_scans = {0};
    vn_collect(arena, a, VN_KIND(SCAN), &a_scans);
    vn_collect(arena, b, VN_KIND(SCAN), &b_scans);
    for (size_t i = 0; i < a_scans.count; i++) {
        vn_nodes a_columns = a_scans.items[i]->output;
        vn_nodes b_columns = b_scans.items[i]->output;
        for (size_t j = 0; j < a_columns.count; j++) {
            if (strcmp(vn_name_of(a_columns.items[j]), vn_name_of(b_columns.items[j])) != 0)
                return false;
        }
    }
    return true;
}

static bool may_have_twin(const sharing *self, const vn_node *plan)
{
    if (!((CANDIDATE_KINDS >> plan->kind) & 1) || !plan->is_deterministic)
        return false;
    double n_alike;
    return vn_memo_get(&self->n_of_shape, plan->shape, &n_alike) && n_alike > 1;
}

/* NULL for a node that cannot be shared. The pointer lasts until the next call. */
static subplan *subplan_of(sharing *self, const vn_node *plan)
{
    vn_arena *arena = self->context->arena;
    if (!may_have_twin(self, plan))
        return NULL;
    const vn_node *canonical = canonical_form(arena, plan);
    for (size_t i = 0; i < self->subplans.count; i++) {
        subplan *known = &self->subplans.items[i];
        if (vn_node_equal(known->canonical, canonical) &&
            scans_read_same_fields(arena, known->canonical, plan))
            return known;
    }
    VN_PUSH(arena, &self->subplans, (subplan){.canonical = canonical});
    return &self->subplans.items[self->subplans.count - 1];
}

static vn_status is_worth_storing(vn_context *context, const vn_node *plan, bool *out)
{
    *out = plan->kind != VN_NODE_JOIN;
    if (*out)
        return VN_OK;
    vn_estimator *estimator = vn_estimator_of(context);
    vn_nodes scans = {0};
    vn_collect(context->arena, plan, VN_KIND(SCAN), &scans);
    double n_scanned = 0;
    double n_rows;
    VN_FOR_EACH (scan, scans) {
        VN_TRY(vn_estimate_rows(estimator, scan, &n_rows));
        n_scanned += n_rows;
    }
    VN_TRY(vn_estimate_rows(estimator, plan, &n_rows));
    *out = n_rows * MIN_SHRINKAGE_OF_JOIN <= n_scanned;
    return VN_OK;
}

/* What lies inside a further copy of a shared subplan never runs, and so does not count. */
static vn_status count_uses(void *state, const vn_node *node, const vn_node **out)
{
    sharing *self = state;
    if (!vn_contains(node, CANDIDATE_KINDS))
        return VN_OK;
    subplan *found = subplan_of(self, node);
    if (found && ++found->n_uses == 2) {
        bool is_worthwhile;
        VN_TRY(is_worth_storing(self->context, node, &is_worthwhile));
        found->number = is_worthwhile ? vn_column_id_new(self->context) : 0;
    }
    if (found && found->number != 0)
        return VN_OK;
    return vn_map_children(self->context->arena, node, count_uses, self, out);
}

static vn_status mark_shared(void *state, const vn_node *node, const vn_node **out)
{
    sharing *self = state;
    if (!vn_contains(node, CANDIDATE_KINDS))
        return VN_OK;
    const subplan *found = subplan_of(self, node);
    int64_t number = found ? found->number : 0;
    VN_TRY(vn_map_children(self->context->arena, node, mark_shared, self, out));
    if (number != 0)
        *out = VN_MAKE(self->context->arena, shared, .columns = node->output, .number = number,
                       .child = vn_renew_ids(self->context, *out));
    return VN_OK;
}

static vn_status share_subplans(vn_context *context, const vn_node *plan, const vn_node **out)
{
    sharing self = {.context = context};
    vn_nodes candidates = {0};
    vn_collect(context->arena, plan, CANDIDATE_KINDS, &candidates);
    VN_FOR_EACH (candidate, candidates) {
        double n_alike = 0;
        vn_memo_get(&self.n_of_shape, candidate->shape, &n_alike);
        vn_memo_put(context->arena, &self.n_of_shape, candidate->shape, n_alike + 1);
    }
    *out = plan;
    VN_TRY(count_uses(&self, plan, out));
    return mark_shared(&self, plan, out);
}

const vn_rule vn_rule_share_subplans = {
    .name = "ShareSubplans", .kinds = CANDIDATE_KINDS, .apply = share_subplans};
