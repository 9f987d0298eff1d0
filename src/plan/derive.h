/* plan/derive.h - what follows from a resolved node's fields. Only vn_node_make calls this. */
#ifndef VN_PLAN_DERIVE_H
#define VN_PLAN_DERIVE_H

#include "plan/node.h"

/* Sets an expression's type and nullability, or a plan's output. */
void vn_node_derive(vn_arena *arena, vn_node *node);

#endif
