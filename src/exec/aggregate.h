/* exec/aggregate.h - the state that the hash aggregate's files share.
 *
 * Each worker aggregates into a table of its own. When that outgrows the cache, its groups are
 * set aside as a run, ordered by radix partition, and the table starts again. In the end each
 * partition is merged from all runs, and emitted, by one worker. */
#ifndef VN_EXEC_AGGREGATE_H
#define VN_EXEC_AGGREGATE_H

#include "exec/group_cache.h"
#include "exec/stage.h"
#include "functions/aggregate.h"

enum { VN_N_GROUP_PARTITIONS = 1 << VN_GROUP_PARTITION_BITS };

typedef struct {
    const vn_node *call;
    const vn_accumulator *accumulator;
    size_t offset; /* of its state in a group's row */
    size_t first_argument;
    size_t n_arguments;
} vn_aggregate_slot;

typedef struct {
    vn_table keys;
    const char *states;
    uint32_t bounds[VN_N_GROUP_PARTITIONS + 1];
} vn_group_run;

typedef struct {
    vn_arena *arena;
    vn_arena *table_arena; /* holds `table` and `cache` */
    vn_group_table table;
    vn_group_cache cache;
    VN_LIST(const vn_group_run *) runs;
    size_t n_set_aside;
} vn_aggregator;

typedef struct {
    vn_fields keys;
    VN_LIST(vn_aggregate_slot) slots;
    size_t stride;
    vn_expressions inputs; /* the keys, then each aggregate's arguments */
    const size_t *output;
    vn_aggregator **workers;
    VN_LIST(const vn_group_run *) runs;
} vn_aggregation;

/* The worker's own, made when first needed. */
vn_aggregator *vn_aggregator_of(vn_stage *stage, vn_worker *worker);

void vn_aggregator_start_table(const vn_aggregation *aggregation, vn_aggregator *self);

/* Turns the table into a run, and empties it. */
VN_MUST_USE vn_status vn_aggregator_set_aside(vn_aggregator *self, vn_worker *worker);

/* Once all rows are in: merges what the workers have, and emits it. */
VN_MUST_USE vn_status vn_aggregation_finish(vn_stage *stage);

#endif
