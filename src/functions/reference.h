/* functions/reference.h - the function table as a page of Markdown. */
#ifndef VN_FUNCTIONS_REFERENCE_H
#define VN_FUNCTIONS_REFERENCE_H

#include "base/arena.h"

const char *vn_function_reference(vn_arena *arena);

#endif
