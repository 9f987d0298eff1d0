/* connect/results.h - a prepared query's rows as ExecutePlan's responses. For an operation's
 * worker. */
#ifndef VN_CONNECT_RESULTS_H
#define VN_CONNECT_RESULTS_H

#include "connect/operation.h"

/* Runs the query, and sends its schema and rows. */
VN_MUST_USE vn_status vn_results_send(vn_operation *operation, vn_query *query);

/* Send other rows in place of the query's own: a table, or one row of one column. */
VN_MUST_USE vn_status vn_results_send_table(vn_operation *operation, vn_query *query,
                                            vn_fields fields, vn_table table);
VN_MUST_USE vn_status vn_results_send_value(vn_operation *operation, vn_query *query,
                                            const char *column, vn_value value);

/* Runs the query, and gives its rows as a relation that a client can build on. */
VN_MUST_USE vn_status vn_results_as_relation(vn_query *query, Pb__Relation **out);

/* The last response, with the operators' metrics if the query has been run. */
VN_MUST_USE vn_status vn_results_complete(vn_operation *operation, vn_query *query, bool has_run);

#endif
