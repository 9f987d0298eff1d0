/* catalog/name.h - how the names of tables and columns compare, and how messages show them. */
#ifndef VN_CATALOG_NAME_H
#define VN_CATALOG_NAME_H

#include "plan/context.h"

/* Text that is the same for exactly those names that match under spark.sql.caseSensitive. */
const char *vn_name_key(const vn_context *context, const char *name);

bool vn_names_match(const vn_context *context, const char *a, const char *b);

/* `name`, and `db`.`name`. */
const char *vn_name_quoted(vn_arena *arena, const char *name);
const char *vn_parts_quoted(vn_arena *arena, vn_names parts);

#endif
