/* eval/program.h - evaluates resolved expressions over batches.
 *
 * A program belongs to one thread, because it remembers what it computed for dictionaries. A row
 * fails only in an expression that it reaches. */
#ifndef VN_EVAL_PROGRAM_H
#define VN_EVAL_PROGRAM_H

#include "plan/context.h"

typedef struct vn_program vn_program;

/* `input` lists the columns of the batches to come. The expressions hold no subqueries. */
VN_MUST_USE vn_status vn_program_compile(vn_arena *arena, const vn_environment *environment,
                                         vn_nodes expressions, vn_nodes input, vn_program **out,
                                         vn_error *err);

/* One column for each expression, in any encoding. The result lasts as long as `input` and
 * `scratch` do, and until the next run. Only the input columns that are read need be set. */
VN_MUST_USE vn_status vn_program_run(vn_program *program, const vn_scratch *scratch,
                                     const vn_batch *input, vn_batch *out, vn_error *err);

/* The rows for which a program of one condition is true, ascending. */
VN_MUST_USE vn_status vn_program_select(vn_program *program, const vn_scratch *scratch,
                                        const vn_batch *input, uint32_t **rows, size_t *n_rows,
                                        vn_error *err);

/* Whether the expression is deterministic and has no column, aggregate or subquery. */
bool vn_is_foldable(const vn_node *expression);

/* The value of an expression without columns, kept in the context's arena. */
VN_MUST_USE vn_status vn_evaluate(vn_context *context, const vn_node *expression, vn_value *out);

#endif
