/* functions/nested/structs.h - a field of a struct, or of each struct in an array.
 * The call's second argument is the field's name, a constant. */
#ifndef VN_FUNCTIONS_NESTED_STRUCTS_H
#define VN_FUNCTIONS_NESTED_STRUCTS_H

#include "functions/form.h"

vn_resolver vn_resolve_field;
vn_binder vn_bind_field;

#endif
