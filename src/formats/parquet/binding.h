/* formats/parquet/binding.h - where a source's fields are in one file. Columns match by name. */
#ifndef VN_FORMATS_PARQUET_BINDING_H
#define VN_FORMATS_PARQUET_BINDING_H

#include "formats/parquet/conversion.h"

typedef enum {
    VN_BOUND_MISSING, /* the file lacks it, so it is NULL */
    VN_BOUND_LEAF,
    VN_BOUND_NESTED,
    VN_BOUND_MISMATCH, /* this and the next are errors, but only for a query that reads the field */
    VN_BOUND_AMBIGUOUS,
} vn_binding_kind;

typedef struct vn_parquet_binding vn_parquet_binding;

struct vn_parquet_binding {
    vn_binding_kind kind;
    const vn_type *type;
    const vn_parquet_node *node;
    uint8_t present_level; /* the definition level from which on it is not NULL */

    /* Of a leaf. A struct whose fields are all missing has that of a guide: some leaf under it,
     * which is read only to learn where the struct is NULL. */
    vn_parquet_conversion conversion;

    const vn_parquet_node *repeated;    /* of an array or a map: the node of its entries */
    const vn_parquet_binding *children; /* of a nested type: one for each of its fields */
};

/* One binding for each field. */
const vn_parquet_binding *vn_parquet_bind(vn_arena *arena, const vn_parquet_footer *footer,
                                          vn_fields fields, bool case_sensitive);

/* Raises the error that a mismatched or ambiguous binding stands for. */
VN_MUST_USE vn_status vn_parquet_binding_check(vn_arena *arena, const char *path,
                                               const vn_parquet_binding *binding, vn_error *err);

/* A name that two fields share, or NULL. */
const char *vn_find_repeated_name(vn_arena *arena, vn_fields fields, bool case_sensitive);

#endif
