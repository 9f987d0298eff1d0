/* eval/step.h - the compiled form of an expression, private to this folder. */
#ifndef VN_EVAL_STEP_H
#define VN_EVAL_STEP_H

#include "eval/program.h"

enum {
    VN_READS_NOTHING = -1,
    VN_READS_SEVERAL = -2,
};

/* What a step has worked out for the entries of one dictionary. */
typedef struct {
    uint64_t input_id;
    size_t n_rows_seen;
    bool has_failed;
    uint64_t result_id; /* 0 until `results` is set */
    vn_vector results;
    const uint64_t *validity; /* of the results, which as a dictionary have none themselves */
    vn_arena *arena;
} vn_dictionary_memo;

typedef struct vn_step vn_step;

/* Equal deterministic expressions in a program share one step. */
struct vn_step {
    const vn_node *node;
    VN_LIST(vn_step *) operands;
    vn_bound *bound;
    vn_vector constant;
    int64_t input;        /* the one input column that is read at or below this step */
    bool propagates_null; /* the result is NULL wherever that column is */
    vn_dictionary_memo memo;
    uint64_t cached_frame;
    vn_vector cached;
    uint64_t hash;
    vn_step *same_bucket;
};

struct vn_program {
    vn_arena *arena;
    VN_LIST(vn_step *) roots;
    uint64_t n_frames;
};

/* One evaluation over one set of rows: a batch, or the entries of a dictionary. */
typedef struct {
    vn_program *program;
    uint64_t number;
    const vn_scratch *scratch;
    size_t n_rows;
    const vn_vector *columns;
    bool is_dictionary; /* `columns` is then the one column that the steps read */
    vn_error *err;
} vn_frame;

/* Rows outside `active` (which is all rows when NULL) raise nothing, and get any result. */
VN_MUST_USE vn_status vn_step_evaluate(vn_step *step, const vn_frame *frame, const uint64_t *active,
                                       vn_vector *out);

/* The lazy forms, in conditional.c. */
VN_MUST_USE vn_status vn_evaluate_connective(vn_step *step, const vn_frame *frame,
                                             const uint64_t *active, vn_vector *out);
VN_MUST_USE vn_status vn_evaluate_case(vn_step *step, const vn_frame *frame, const uint64_t *active,
                                       vn_vector *out);
VN_MUST_USE vn_status vn_evaluate_coalesce(vn_step *step, const vn_frame *frame,
                                           const uint64_t *active, vn_vector *out);

/* The rows at which a boolean vector is not NULL and has the value. Spare bits are zero. */
uint64_t *vn_rows_with_value(const vn_scratch *scratch, const vn_vector *booleans, bool value);

#endif
