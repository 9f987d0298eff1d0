/* plan/enums.h - the choices that nodes record. */
#ifndef VN_PLAN_ENUMS_H
#define VN_PLAN_ENUMS_H

typedef enum {
    VN_JOIN_INNER, /* without a condition, a cross join */
    VN_JOIN_LEFT,
    VN_JOIN_RIGHT,
    VN_JOIN_FULL,
    VN_JOIN_SEMI,
    VN_JOIN_ANTI,   /* NOT IN has the condition `a = b OR isnull(a = b)` */
    VN_JOIN_MARK,   /* the left rows, each with a boolean that says whether it has a match */
    VN_JOIN_SINGLE, /* a left join in which a second match is an error */
} vn_join_type;

typedef enum {
    VN_SET_UNION,
    VN_SET_INTERSECT,
    VN_SET_EXCEPT,
} vn_set_operator;

typedef enum {
    VN_FRAME_DEFAULT, /* none was written, and the bounds mean nothing */
    VN_FRAME_ROWS,
    VN_FRAME_RANGE,
} vn_frame_unit;

typedef enum {
    VN_BOUND_UNBOUNDED_PRECEDING,
    VN_BOUND_PRECEDING,
    VN_BOUND_CURRENT_ROW,
    VN_BOUND_FOLLOWING,
    VN_BOUND_UNBOUNDED_FOLLOWING,
} vn_frame_bound;

/* The arguments of each are in the comment. n and offset are INT literals. */
typedef enum {
    VN_WINDOW_AGGREGATE, /* an aggregate call, without DISTINCT or FILTER, over the frame */
    VN_WINDOW_ROW_NUMBER,
    VN_WINDOW_RANK,
    VN_WINDOW_DENSE_RANK,
    VN_WINDOW_PERCENT_RANK,
    VN_WINDOW_CUME_DIST,
    VN_WINDOW_NTILE,     /* n, above 0 */
    VN_WINDOW_LAG,       /* value, offset of any sign, and a default of the value's type */
    VN_WINDOW_LEAD,      /* the same */
    VN_WINDOW_NTH_VALUE, /* value, and n, above 0, counted from the frame's start */
} vn_window_function;

typedef enum {
    VN_GROUPING_SET,    /* its items are keys */
    VN_GROUPING_ROLLUP, /* the items of these two are sets */
    VN_GROUPING_CUBE,
    VN_GROUPING_SETS, /* its items are of any form */
} vn_grouping_form;

#endif
