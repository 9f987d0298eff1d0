/* connect/show.h - the text of DataFrame.show. */
#ifndef VN_CONNECT_SHOW_H
#define VN_CONNECT_SHOW_H

#include "session/session.h"

typedef struct {
    size_t n_rows;
    int32_t max_width; /* of a value, in UTF-16 units; 0 for any, which also aligns to the left */
    bool is_vertical;
} vn_show_options;

/* Prepares and runs the query, for the first rows of `plan`. The text is in the query's arena. */
VN_MUST_USE vn_status vn_show(vn_query *query, const vn_node *plan, vn_show_options options,
                              vn_bytes *out);

/* How a character that would break the layout is shown. NULL for all others. */
const char *vn_show_escape(int32_t character);

#endif
