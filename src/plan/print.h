/* plan/print.h - trees as text. */
#ifndef VN_PLAN_PRINT_H
#define VN_PLAN_PRINT_H

#include "plan/context.h"

/* In Spark's tree shape, one node a line, ending in a newline. */
const char *vn_plan_text(const vn_context *context, const vn_node *plan);

/* As in plans: (l_tax#7 + 1). */
const char *vn_expression_text(const vn_context *context, const vn_node *expression);

/* The name that Spark gives a result column without an alias: (l_tax + 1). */
const char *vn_expression_name(const vn_context *context, const vn_node *expression);

#endif
