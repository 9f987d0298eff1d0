/* exec/scan_order.h - learns in which order a scan's tests narrow a batch most cheaply. */
#ifndef VN_EXEC_SCAN_ORDER_H
#define VN_EXEC_SCAN_ORDER_H

#include "data/vector.h"

typedef enum {
    VN_TEST_REQUIRED,
    VN_TEST_OPTIONAL, /* left out while it lets nearly all rows pass */
    VN_TEST_FALLIBLE, /* runs after the others, in the order written, which may guard it */
} vn_scan_test_kind;

typedef struct {
    size_t test;
    vn_scan_test_kind kind;
    double n_tried; /* these three fade, so that the order follows the data */
    double n_dropped;
    double cost;
} vn_scan_test_record;

/* One for each thread. */
typedef struct {
    vn_scan_test_record *records;
    size_t n_tests;
    size_t n_active;
    size_t n_batches;
} vn_scan_order;

vn_scan_order vn_scan_order_new(vn_arena *arena, const vn_scan_test_kind *kinds, size_t n_tests);

/* Returns how many of `records`, from the first on, to run on the next batch. */
size_t vn_scan_order_next_batch(vn_scan_order *order);

void vn_scan_order_observe(vn_scan_test_record *record, const vn_batch *input, size_t n_kept);

#endif
