/* functions/scalar/membership.h - IN with a list. */
#ifndef VN_FUNCTIONS_SCALAR_MEMBERSHIP_H
#define VN_FUNCTIONS_SCALAR_MEMBERSHIP_H

#include "functions/form.h"

vn_resolver vn_resolve_in;
vn_binder vn_bind_in;

#endif
