/* plan/print_fields.h - what the printers of plans and of expressions share. */
#ifndef VN_PLAN_PRINT_FIELDS_H
#define VN_PLAN_PRINT_FIELDS_H

#include "base/text.h"
#include "plan/context.h"

typedef struct {
    const vn_context *context;
    vn_text *text;
    bool is_naming; /* a column's name has no ids, ticks or implicit casts */
} vn_printer;

void vn_print_expression(const vn_printer *printer, const vn_node *expression);
void vn_print_expressions(const vn_printer *printer, vn_nodes expressions);
void vn_print_names(const vn_printer *printer, vn_names names, const char *separator);

/* Any node's fields but its child plans, with commas between them and `lead` before the first.
 * Fields that hold nothing are left out. */
void vn_print_fields(const vn_printer *printer, const vn_node *node, const char *lead);

#endif
