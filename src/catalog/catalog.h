/* catalog/catalog.h - a session's temporary views. Thread-safe. */
#ifndef VN_CATALOG_CATALOG_H
#define VN_CATALOG_CATALOG_H

#include "plan/context.h"

typedef struct vn_catalog vn_catalog;

/* Lasts as long as `arena`. */
vn_catalog *vn_catalog_new(vn_arena *arena);

/* Keeps an analyzed plan, and with it the context's arena, until the view is dropped. */
VN_MUST_USE vn_status vn_catalog_create_view(vn_catalog *catalog, vn_context *context,
                                             const char *name, const vn_node *plan, bool replaces);

/* False when there is no such view. */
bool vn_catalog_drop_view(vn_catalog *catalog, vn_context *context, const char *name);

/* The view's plan with fresh column ids, or NULL. It lasts as long as the context's arena. */
const vn_node *vn_catalog_find_view(vn_catalog *catalog, vn_context *context, const char *name);

#endif
