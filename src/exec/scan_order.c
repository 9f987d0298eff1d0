/* exec/scan_order.c - sorts tests by the rows that they drop for their cost. */
#include "exec/scan_order.h"

#include <stdlib.h>

enum {
    BATCHES_PER_SORT = 8,
    BATCHES_PER_TRIAL = 64, /* then the tests that were left out get another chance */
    PLAIN_STRING_COST = 8,  /* against 1 for a number or a dictionary code */
};

static const double least_useful_share = 0.2;

vn_scan_order vn_scan_order_new(vn_arena *arena, const vn_scan_test_kind *kinds, size_t n_tests)
{
    vn_scan_test_record *records = VN_ZEROED(arena, vn_scan_test_record, n_tests);
    for (size_t i = 0; i < n_tests; i++)
        records[i] = (vn_scan_test_record){.test = i, .kind = kinds[i]};
    return (vn_scan_order){.records = records, .n_tests = n_tests};
}

void vn_scan_order_observe(vn_scan_test_record *record, const vn_batch *input, size_t n_kept)
{
    double n_rows = (double)input->n_rows;
    record->n_tried += n_rows;
    record->n_dropped += n_rows - (double)n_kept;
    for (size_t i = 0; i < input->n_columns; i++) {
        const vn_vector *column = &input->columns[i];
        bool is_plain = column->type->layout >= VN_LAYOUT_STRING && column->encoding == VN_FLAT;
        record->cost += n_rows * (is_plain ? PLAIN_STRING_COST : 1);
    }
}

static bool is_left_out(const vn_scan_test_record *record)
{
    return record->kind == VN_TEST_OPTIONAL &&
           record->n_dropped < least_useful_share * record->n_tried;
}

static double merit(const vn_scan_test_record *record)
{
    if (is_left_out(record))
        return -2;
    return record->kind == VN_TEST_FALLIBLE ? -1 : record->n_dropped / (record->cost + 1);
}

static int compare_records(const void *a, const void *b)
{
    const vn_scan_test_record *left = a;
    const vn_scan_test_record *right = b;
    if (merit(left) != merit(right))
        return merit(left) > merit(right) ? -1 : 1;
    return left->test < right->test ? -1 : 1;
}

size_t vn_scan_order_next_batch(vn_scan_order *order)
{
    size_t batch = order->n_batches++;
    if (batch % BATCHES_PER_SORT > 1)
        return order->n_active;
    for (size_t i = 0; i < order->n_tests; i++) {
        vn_scan_test_record *record = &order->records[i];
        double weight = batch % BATCHES_PER_TRIAL == 0 && is_left_out(record) ? 0 : 0.75;
        record->n_tried *= weight;
        record->n_dropped *= weight;
        record->cost *= weight;
    }
    qsort(order->records, order->n_tests, sizeof *order->records, compare_records);
    order->n_active = 0;
    while (order->n_active < order->n_tests && !is_left_out(&order->records[order->n_active]))
        order->n_active++;
    return order->n_active;
}
