/* optimizer/join_graph.c - flattens joins, and the filters and projects between them. */
#include "optimizer/join_graph.h"

#include "optimizer/rule.h"

/* Each project that is lifted can multiply the size of the expressions above it. */
enum { MAX_LIFTED_SIZE = 20, MAX_COMPUTING_PROJECTS = 3 };

typedef struct {
    vn_estimator *estimator;
    vn_arena *arena;
    vn_join_graph graph;
    size_t n_joins;
    size_t n_computing_projects;
    VN_LIST(vn_column_map) outputs; /* of each relation */
    VN_LIST(vn_relation_set) links; /* what each condition so far ties together */
} flattening;

/* What a project computes is put in place of its columns, and so moves above the joins. */
static bool can_be_lifted(const vn_project *project)
{
    VN_FOR_EACH (named, project->expressions) {
        if (!named->is_deterministic || named->can_fail || vn_contains(named, VN_SUBQUERY_KINDS) ||
            !vn_is_within_size(named, MAX_LIFTED_SIZE))
            return false;
    }
    return true;
}

static bool computes(const vn_node *plan)
{
    const vn_project *project = vn_as_project(plan);
    VN_FOR_EACH (named, project ? project->expressions : (vn_nodes){0}) {
        if (vn_unaliased(named)->depth > 1)
            return true;
    }
    return false;
}

bool vn_is_reorderable(const vn_node *plan)
{
    const vn_filter *filter = vn_as_filter(plan);
    if (filter)
        return filter->condition->is_deterministic && vn_is_reorderable(filter->child);
    const vn_project *project = vn_as_project(plan);
    if (project)
        return can_be_lifted(project) && vn_is_reorderable(project->child);
    const vn_join *join = vn_as_join(plan);
    return join && join->type != VN_JOIN_FULL && join->type != VN_JOIN_SINGLE &&
           (!join->condition || join->condition->is_deterministic);
}

static vn_relation_set add_relation(flattening *self, vn_relation relation)
{
    vn_nodes output = relation.mark ? VN_NODES(self->arena, relation.mark) : relation.plan->output;
    VN_PUSH(self->arena, &self->outputs, vn_column_set(self->arena, output));
    VN_PUSH(self->arena, &self->graph.relations, relation);
    return vn_relation_bit(self->graph.relations.count - 1);
}

/* Includes what an attached relation needs, since its columns exist only once it is joined. */
static vn_relation_set relations_read(const flattening *self, const vn_node *expression)
{
    vn_relation_set read = 0;
    VN_FOR_EACH (column, vn_references(self->arena, expression)) {
        for (size_t i = 0; i < self->outputs.count; i++) {
            if (vn_column_set_has(&self->outputs.items[i], column))
                read |= vn_relation_bit(i) | self->graph.relations.items[i].needs;
        }
    }
    return read;
}

/* A condition that can fail also waits for every join that removed rows before it as written. */
static vn_relation_set needs_of(const flattening *self, const vn_node *condition,
                                vn_relation_set scope)
{
    vn_relation_set needs = condition ? relations_read(self, condition) : 0;
    if (needs == 0)
        return scope;
    for (vn_relation_set before = 0; condition->can_fail && needs != before;) {
        before = needs;
        VN_FOR_EACH (link, self->links) {
            if (link & needs && vn_is_subset(link, scope))
                needs |= link;
        }
    }
    return needs;
}

/* The class that has the expression, which is made if there is none. */
static size_t class_of(flattening *self, const vn_node *expression, vn_relation_set relation)
{
    for (size_t i = 0; i < self->graph.classes.count; i++) {
        VN_FOR_EACH (member, self->graph.classes.items[i].members) {
            if (vn_node_equal(member.expression, expression))
                return i;
        }
    }
    vn_key_member member = {expression, (size_t)__builtin_ctzll(relation)};
    const vn_node *plan = self->graph.relations.items[member.relation].plan;
    member.profile = vn_profile_of(self->estimator, plan, expression);
    vn_key_class fresh = {.relations = relation};
    VN_PUSH(self->arena, &fresh.members, member);
    VN_PUSH(self->arena, &self->graph.classes, fresh);
    return self->graph.classes.count - 1;
}

/* Takes `a = b` as a key if each side reads one inner relation. It stays a predicate if it would
 * put two members of one relation in a class, as no join would then compare those two. */
static bool add_key(flattening *self, const vn_node *conjunct)
{
    const vn_call *equality = vn_as_operator(conjunct, VN_OP_EQUAL);
    if (!equality || conjunct->can_fail || vn_contains(conjunct, VN_SUBQUERY_KINDS))
        return false;
    const vn_node *a = equality->arguments.items[0];
    const vn_node *b = equality->arguments.items[1];
    vn_relation_set a_reads = relations_read(self, a);
    vn_relation_set b_reads = relations_read(self, b);
    if (__builtin_popcountll(a_reads) != 1 || __builtin_popcountll(b_reads) != 1 ||
        a_reads == b_reads || !vn_type_matches(a->type, b->type))
        return false;

    size_t a_index = class_of(self, a, a_reads);
    size_t b_index = class_of(self, b, b_reads);
    vn_key_class *into = &self->graph.classes.items[a_index];
    vn_key_class *from = &self->graph.classes.items[b_index];
    if (into == from)
        return true;
    if (into->relations & from->relations)
        return false;
    VN_FOR_EACH (member, from->members)
        VN_PUSH(self->arena, &into->members, member);
    into->relations |= from->relations;
    *from = self->graph.classes.items[--self->graph.classes.count];
    return true;
}

/* `input` gives the rows that the condition was written for, and `scope` is its relations. */
static void add_condition(flattening *self, const vn_node *condition, const vn_node *input,
                          vn_relation_set scope)
{
    vn_arena *arena = self->arena;
    vn_nodes written = vn_conjuncts(arena, condition);
    vn_nodes conjuncts = vn_substitute_all(arena, written, &self->graph.definitions);
    VN_FOR_EACH (conjunct, conjuncts)
        VN_PUSH(arena, &self->links, relations_read(self, conjunct));
    for (size_t i = 0; i < conjuncts.count; i++) {
        const vn_node *conjunct = conjuncts.items[i];
        if (add_key(self, conjunct))
            continue;
        double share = vn_selectivity(self->estimator, input, VN_NODES(arena, written.items[i]));
        VN_PUSH(arena, &self->graph.predicates,
                (vn_join_predicate){conjunct, needs_of(self, conjunct, scope), share});
    }
}

static vn_relation_set flatten(flattening *self, const vn_node *plan);

static vn_relation_set flatten_attachment(flattening *self, const vn_join *join)
{
    vn_relation_set scope = flatten(self, join->left);
    const vn_node *condition =
        join->condition ? vn_substitute(self->arena, join->condition, &self->graph.definitions)
                        : NULL;
    vn_relation attached = {.plan = join->right,
                            .type = join->type,
                            .condition = condition,
                            .mark = join->mark,
                            .needs = needs_of(self, condition, scope),
                            .fanout = vn_join_fanout(self->estimator, join)};
    vn_relation_set added = add_relation(self, attached);
    VN_PUSH(self->arena, &self->links, added | attached.needs);
    return scope | added;
}

static vn_relation_set flatten_join(flattening *self, const vn_join *join)
{
    self->n_joins++;
    if (join->type == VN_JOIN_RIGHT) {
        vn_nodes conjuncts = vn_conjuncts(self->arena, join->condition);
        join =
            vn_as_join(vn_join_new(self->arena, VN_JOIN_LEFT, conjuncts, join->right, join->left));
    }
    if (join->type != VN_JOIN_INNER)
        return flatten_attachment(self, join);
    vn_relation_set scope = flatten(self, join->left);
    scope |= flatten(self, join->right);
    add_condition(self, join->condition, &join->node, scope);
    return scope;
}

static vn_relation_set flatten(flattening *self, const vn_node *plan)
{
    if (self->n_joins + 1 == VN_MAX_RELATIONS || !vn_is_reorderable(plan) ||
        (computes(plan) && ++self->n_computing_projects > MAX_COMPUTING_PROJECTS))
        return add_relation(self, (vn_relation){.plan = plan, .type = VN_JOIN_INNER});
    if (plan->kind == VN_NODE_JOIN)
        return flatten_join(self, vn_as_join(plan));

    const vn_node *child = vn_only_child(self->arena, plan);
    vn_relation_set scope = flatten(self, child);
    if (plan->kind == VN_NODE_FILTER) {
        add_condition(self, vn_as_filter(plan)->condition, child, scope);
        return scope;
    }
    vn_column_map *definitions = &self->graph.definitions;
    VN_FOR_EACH (named, vn_as_project(plan)->expressions) {
        if (named->kind == VN_NODE_ALIAS)
            vn_column_map_put(self->arena, definitions, vn_id_of(named),
                              vn_substitute(self->arena, vn_unaliased(named), definitions));
    }
    return scope;
}

vn_join_graph vn_join_graph_of(vn_estimator *estimator, const vn_node *root)
{
    flattening self = {.estimator = estimator, .arena = estimator->context->arena};
    flatten(&self, root);
    return self.graph;
}

/* The relation of `side` that is in the most classes that reach `other` too. */
static vn_relation_set most_keyed(const vn_join_graph *graph, vn_relation_set side,
                                  vn_relation_set other)
{
    size_t n_classes[VN_MAX_RELATIONS] = {0};
    size_t most = 1;
    vn_relation_set best = 0;
    VN_FOR_EACH (keys, graph->classes) {
        if (!(keys.relations & other))
            continue;
        for (vn_relation_set rest = keys.relations & side; rest; rest &= rest - 1) {
            size_t relation = (size_t)__builtin_ctzll(rest);
            if (++n_classes[relation] > most) {
                most = n_classes[relation];
                best = vn_relation_bit(relation);
            }
        }
    }
    return best;
}

/* Members within a side are equal already, so their common domain is the smallest. But the parts
 * of a composite key must come from one table to be recognised as one. */
static const vn_key_member *representative(const vn_key_class *keys, vn_relation_set side,
                                           vn_relation_set preferred)
{
    if (keys->relations & preferred)
        side = preferred;
    const vn_key_member *best = NULL;
    for (size_t i = 0; i < keys->members.count; i++) {
        const vn_key_member *member = &keys->members.items[i];
        if (vn_relation_bit(member->relation) & side &&
            (!best || member->profile.domain < best->profile.domain))
            best = member;
    }
    return best;
}

size_t vn_join_graph_keys(const vn_join_graph *graph, vn_relation_set left, vn_relation_set right,
                          vn_join_key *keys)
{
    vn_relation_set left_anchor = most_keyed(graph, left, right);
    vn_relation_set right_anchor = most_keyed(graph, right, left);
    size_t n_keys = 0;
    for (size_t i = 0; i < graph->classes.count; i++) {
        const vn_key_class *equal = &graph->classes.items[i];
        if (!(equal->relations & left) || !(equal->relations & right))
            continue;
        const vn_key_member *a = representative(equal, left, left_anchor);
        const vn_key_member *b = representative(equal, right, right_anchor);
        keys[n_keys++] = (vn_join_key){a->expression, b->expression, a->profile, b->profile};
    }
    return n_keys;
}
