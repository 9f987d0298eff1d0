/* connect/tail.h - DataFrame.tail: the last rows of a query. */
#ifndef VN_CONNECT_TAIL_H
#define VN_CONNECT_TAIL_H

#include "session/session.h"

/* Runs a prepared query. The rows are in its arena. */
VN_MUST_USE vn_status vn_tail(vn_query *query, size_t n_rows, vn_table *out);

#endif
