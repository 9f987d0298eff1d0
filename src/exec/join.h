/* exec/join.h - the state that the join's files share.
 *
 * One side is collected and indexed; the other probes. A nested-loop join is the same operator
 * with no keys, so that every pair is a candidate for the condition. */
#ifndef VN_EXEC_JOIN_H
#define VN_EXEC_JOIN_H

#include "exec/join_index.h"

/* What becomes of one side's rows, apart from the pairs that they are in. */
typedef enum {
    VN_KEEP_NONE,
    VN_KEEP_MATCHED,
    VN_KEEP_UNMATCHED,
    VN_KEEP_MARKED, /* all, with the mark */
} vn_join_keeping;

typedef struct {
    enum { VN_FROM_PROBE, VN_FROM_BUILD, VN_FROM_MARK } origin;
    size_t position;
    uint64_t dictionary_id;
} vn_join_column;

typedef VN_LIST(vn_join_column) vn_join_columns;

typedef struct {
    vn_stage *stage;
    bool gives_pairs;
    bool allows_one_match;
    bool is_null_aware;
    vn_join_keeping probe_keeping;
    vn_join_keeping build_keeping;

    vn_table build; /* with a row of NULLs past its end when unmatched probe rows are paired */
    const vn_join_index *index;
    atomic_uchar *build_matched; /* by row, when build rows are kept */

    vn_expressions probe_keys;
    bool has_condition;
    vn_expressions condition;
    vn_join_columns condition_columns;
    vn_join_columns output;
} vn_join_state;

/* Rows of the two sides, side by side. */
typedef struct {
    uint32_t *probe_rows;
    uint32_t *build_rows;
    size_t count;
} vn_pairs;

/* The columns for these pairs. `probe` is NULL for build rows on their own. */
vn_batch vn_join_gather(const vn_join_state *join, const vn_scratch *scratch,
                        vn_join_columns columns, const vn_batch *probe, const vn_pairs *pairs,
                        const uint8_t *marks);

VN_MUST_USE vn_status vn_join_probe(vn_stage *stage, vn_worker *worker, const vn_batch *batch);

/* Once all rows have probed. */
VN_MUST_USE vn_status vn_join_emit_build_rows(vn_stage *stage);

#endif
