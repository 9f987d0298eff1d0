/* catalog/catalog.h - a session's temporary views. Thread-safe. */
#ifndef VN_CATALOG_CATALOG_H
#define VN_CATALOG_CATALOG_H

#include "plan/context.h"

typedef struct vn_catalog vn_catalog;

typedef struct {
    const vn_node *plan; /* as analyzed at its creation */

    /* For a view of SQL text: the unresolved query, and its columns and settings at that time. */
    const vn_node *query;
    vn_nodes query_columns;
    const vn_settings *settings;
} vn_view;

/* Lasts as long as `arena`. */
vn_catalog *vn_catalog_new(vn_arena *arena);

/* Keeps the view, and with it the context's arena, until the view is dropped. */
VN_MUST_USE vn_status vn_catalog_create_view(vn_catalog *catalog, vn_context *context,
                                             const char *name, const vn_view *view, bool replaces);

/* False when there is no such view. */
bool vn_catalog_drop_view(vn_catalog *catalog, vn_context *context, const char *name);

/* NULL if there is none. It lasts as long as the context's arena. */
const vn_view *vn_catalog_find_view(vn_catalog *catalog, vn_context *context, const char *name);

#endif
