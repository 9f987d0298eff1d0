/* analyzer/scope.h - the names under which a relation's columns can be reached. */
#ifndef VN_ANALYZER_SCOPE_H
#define VN_ANALYZER_SCOPE_H

#include "analyzer/index.h"
#include "analyzer/state.h"

typedef struct {
    const vn_node *column; /* in the scope of a select list, an alias */
    vn_names qualifier;
    bool is_hidden; /* a key that USING merged away: only `t.key` and `t.*` reach it */
} vn_binding;

typedef VN_LIST(vn_binding) vn_bindings;

typedef struct {
    vn_bindings bindings;
    vn_nodes columns; /* those that are not hidden */

    /* Filled on first use. */
    vn_index by_name;
    vn_index by_id;
} vn_scope;

vn_scope *vn_scope_new(vn_arena *arena, vn_nodes columns, vn_names qualifier);
void vn_scope_add(vn_arena *arena, vn_scope *scope, vn_binding binding);

/* The bindings of that name, hidden ones too. */
vn_bindings vn_scope_named(const vn_analyzer *analyzer, vn_scope *scope, const char *name);

/* NULL when the scope lacks that column. */
const vn_binding *vn_scope_binding(vn_arena *arena, vn_scope *scope, const vn_node *column);

/* Whether `qualifier` is how the binding's own ends. */
bool vn_binding_is_under(const vn_analyzer *analyzer, const vn_binding *binding,
                         vn_names qualifier);

/* What a dotted name stands for. */
typedef struct {
    const vn_node *column; /* in the letter case of the name; NULL when there is none */
    vn_names fields;       /* the parts after the column's own */
} vn_match;

/* Fails when the name is ambiguous. */
VN_MUST_USE vn_status vn_scope_find(const vn_analyzer *analyzer, vn_scope *scope, vn_names parts,
                                    vn_match *out);

/* The same column under another name. */
const vn_node *vn_column_relabelled(vn_arena *arena, const vn_node *column, const char *name);

/* `t`.`a` */
const char *vn_binding_quoted(vn_arena *arena, const vn_binding *binding);

#endif
