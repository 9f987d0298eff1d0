/* analyzer/analyzer.h - resolves names and types, and checks that a query makes sense. */
#ifndef VN_ANALYZER_ANALYZER_H
#define VN_ANALYZER_ANALYZER_H

#include "catalog/catalog.h"

/* Gives a plan of the kinds in expressions.def and logical.def, with every cast explicit and no
 * column defined twice. Its output has the names, types and nullability that Spark reports. */
VN_MUST_USE vn_status vn_analyze(vn_context *context, vn_catalog *catalog, const vn_node *plan,
                                 const vn_node **out);

/* What the catalog is to keep for a new view. */
VN_MUST_USE vn_status vn_analyze_view(vn_context *context, vn_catalog *catalog,
                                      const vn_create_view *command, vn_view *out);

#endif
