/* optimizer/estimator.h - the estimator, as its own files and the cost-based rules see it.
 *
 * Nothing here returns a status. A file that cannot be listed counts as empty and leaves its
 * failure in `status`; a sample that fails is just no sample. */
#ifndef VN_OPTIMIZER_ESTIMATOR_H
#define VN_OPTIMIZER_ESTIMATOR_H

#include "formats/source.h"
#include "optimizer/estimate.h"
#include "optimizer/memo.h"

typedef struct {
    vn_column_estimate values;

    /* How many values it had before filters on other columns thinned it out. Two join keys match
     * with a chance of one in the larger domain, whatever else is filtered. */
    double domain;

    const vn_node *table; /* the leaf that it comes from, or NULL */
    double table_rows;
} vn_profile;

typedef struct {
    const vn_source *source;
    vn_splits splits;
    double n_rows;
    vn_column_estimate *fields; /* n_distinct is 0 until one is asked for */
} vn_source_facts;

struct vn_estimator {
    vn_context *context;
    vn_status status;
    bool may_sample;
    VN_LIST(vn_source_facts *) sources;
    vn_memo rows;    /* by node */
    vn_memo samples; /* by what a filter means, as nodes are rebuilt all the time */
};

/* source_facts.c: what footers say. */

vn_source_facts *vn_source_facts_of(vn_estimator *estimator, const vn_source *source);
double vn_split_rows(const vn_split *split);
size_t vn_field_index(const vn_source *source, const vn_node *column);
vn_column_estimate vn_field_estimate(vn_estimator *estimator, const vn_source *source,
                                     size_t field);

/* The splits whose statistics do not rule out the condition. */
vn_splits vn_open_splits(vn_estimator *estimator, const vn_scan *scan, const vn_node *condition);

/* sample.c: what a few batches say. */

typedef struct {
    double n_rows;
    double n_passed;
    bool is_spread; /* it covers the splits whole, or enough of them to see past clustering */
} vn_filter_sample;

/* `n_rows` is 0 when there is no sample. */
vn_filter_sample vn_sample_filter(vn_estimator *estimator, const vn_source *source,
                                  vn_splits splits, const vn_node *condition);

/* The field's number of distinct values; all rows, when there is no sample. */
double vn_sample_distinct(vn_estimator *estimator, const vn_source_facts *facts, size_t field);

/* profile.c: columns. */

vn_profile vn_profile_of(vn_estimator *estimator, const vn_node *plan, const vn_node *expression);

/* selectivity.c: the share of rows that pass. */

double vn_selectivity(vn_estimator *estimator, const vn_node *plan, vn_nodes conjuncts);

/* Narrows the profile of `column` by a comparison with literals, and gives the share that passes.
 * Any other conjunct gives 1. */
double vn_profile_narrow(vn_profile *profile, const vn_node *column, const vn_node *conjunct);

typedef struct {
    const vn_node *left;
    const vn_node *right;
    vn_profile left_profile;
    vn_profile right_profile;
} vn_join_key;

/* The share of all pairs of rows that agree on the keys. */
double vn_key_selectivity(const vn_join_key *keys, size_t n_keys);

/* estimate.c: plans. */

double vn_rows_of(vn_estimator *estimator, const vn_node *plan);

/* How many rows a join gives for each row of its left input. */
double vn_join_fanout(vn_estimator *estimator, const vn_join *join);

#endif
