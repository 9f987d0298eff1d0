/* functions/nested/arrays.h - what other families share with the array functions. */
#ifndef VN_FUNCTIONS_NESTED_ARRAYS_H
#define VN_FUNCTIONS_NESTED_ARRAYS_H

#include "functions/nested/lists.h"

vn_kernel vn_concatenate_lists;

/* The arguments and the result all get the arguments' wider type. */
vn_resolver vn_resolve_concatenation;

/* Checks that the first argument's elements can be compared. */
vn_resolver vn_resolve_ordered_items;

#endif
