/* formats/parquet/nested_column.c - any leaf under a node tells the node's whole shape.
 *
 * A slot starts an occurrence of a node when it repeats nothing deeper than the nearest list above
 * the node, and is defined at least as far as that list's elements. */
#include "formats/parquet/nested_column.h"

#include "formats/parquet/leveled_leaf.h"

struct vn_nested_column {
    const vn_parquet_binding *binding;
    const char *path;
    vn_leveled_leaf *leaf;      /* of a leaf, or of a struct that has a guide */
    vn_nested_column *children; /* one for each field of the type */
};

typedef struct {
    size_t start;
    size_t end;
    const vn_scratch *scratch;
    vn_error *err;
} request;

static vn_status start_column(vn_parquet_input *input, const vn_parquet_row_group *group,
                              const vn_parquet_binding *binding, vn_nested_column *column,
                              vn_error *err)
{
    VN_TRY(vn_parquet_binding_check(input->arena, input->info->path, binding, err));
    *column = (vn_nested_column){binding, input->info->path};
    const vn_parquet_node *leaf = binding->conversion.leaf;
    if (leaf)
        column->leaf = vn_leveled_leaf_new(input, &group->chunks[leaf->leaf], &binding->conversion);
    if (binding->kind != VN_BOUND_NESTED)
        return VN_OK;

    size_t n_children = binding->type->fields.count;
    column->children = VN_ZEROED(input->arena, vn_nested_column, n_children);
    for (size_t i = 0; i < n_children; i++)
        VN_TRY(start_column(input, group, &binding->children[i], &column->children[i], err));
    return VN_OK;
}

vn_status vn_nested_column_new(vn_parquet_input *input, const vn_parquet_row_group *group,
                               const vn_parquet_binding *binding, vn_nested_column **out,
                               vn_error *err)
{
    vn_nested_column *column = VN_NEW(input->arena, vn_nested_column);
    VN_TRY(start_column(input, group, binding, column, err));
    *out = column;
    return VN_OK;
}

/* `list` is the nearest repeated node above, or NULL. */
static bool starts_occurrence(const vn_parquet_node *list, vn_slot slot)
{
    if (!list)
        return slot.repetition == 0;
    return slot.repetition <= list->repetition_level && slot.definition >= list->definition_level;
}

/* Counts a node's occurrences, and marks those that are not NULL. */
static vn_status find_occurrences(const request *r, const vn_parquet_binding *binding,
                                  const vn_parquet_node *list, vn_leveled_rows rows, vn_vector *out)
{
    uint64_t *validity;
    VN_TRY(VN_ALLOC(r->scratch->arena, vn_bit_words(rows.n_slots), &validity, r->err));
    vn_bits_fill(validity, rows.n_slots);
    *out = (vn_vector){.type = binding->type, .values = vn_arena_take(r->scratch->arena, 0)};
    for (size_t i = 0; i < rows.n_slots; i++) {
        if (!starts_occurrence(list, rows.slots[i]))
            continue;
        if (rows.slots[i].definition < binding->present_level) {
            vn_bit_clear(validity, out->n_rows);
            out->validity = validity;
        }
        out->n_rows++;
    }
    return VN_OK;
}

static vn_vector flat_nulls(const request *r, const vn_type *type, size_t n)
{
    vn_vector nulls = vn_vector_null(r->scratch->arena, type, n);
    return vn_vector_flatten(r->scratch, &nulls);
}

static vn_status raise_damaged(const request *r, const vn_nested_column *column)
{
    return VN_RAISE(r->err, FILE_UNREADABLE, column->path,
                    VN_FORMAT("column %s is damaged: its levels contradict each other",
                              column->binding->node->name));
}

static vn_status fill_values(const request *r, const vn_nested_column *column,
                             const vn_vector *values, vn_vector *out)
{
    if (values->n_rows != (out->validity ? vn_bits_count(out->validity, out->n_rows) : out->n_rows))
        return raise_damaged(r, column);
    if (!out->validity) {
        out->values = values->values;
        return VN_OK;
    }
    size_t width = vn_layout_width(out->type->layout);
    VN_TRY(vn_arena_alloc(r->scratch->arena, out->n_rows * width, &out->values, r->err));
    memset(out->values, 0, out->n_rows * width);
    const char *next = values->values;
    for (size_t i = 0; i < out->n_rows; i++) {
        if (!vn_bit_get(out->validity, i))
            continue;
        memcpy((char *)out->values + i * width, next, width);
        next += width;
    }
    return VN_OK;
}

static vn_status fill_ranges(const request *r, const vn_parquet_node *list,
                             const vn_parquet_node *repeated, vn_leveled_rows rows, vn_vector *out,
                             size_t *n_elements)
{
    vn_range *ranges;
    VN_TRY(VN_ALLOC(r->scratch->arena, out->n_rows, &ranges, r->err));
    size_t n_ranges = 0;
    *n_elements = 0;
    for (size_t i = 0; i < rows.n_slots; i++) {
        if (starts_occurrence(list, rows.slots[i]))
            ranges[n_ranges++] = (vn_range){(uint32_t)*n_elements, 0};
        if (n_ranges > 0 && starts_occurrence(repeated, rows.slots[i])) {
            ranges[n_ranges - 1].count++;
            ++*n_elements;
        }
    }
    out->values = ranges;
    return VN_OK;
}

/* Also sets `*rows` to those of some leaf under the column. */
static vn_status assemble(const request *r, const vn_nested_column *column,
                          const vn_parquet_node *list, vn_leveled_rows *rows, vn_vector *out)
{
    const vn_parquet_binding *binding = column->binding;
    size_t n_children = binding->type->fields.count;
    vn_vector *children = VN_ZEROED(r->scratch->arena, vn_vector, n_children);
    if (column->leaf)
        VN_TRY(
            vn_leveled_leaf_read(column->leaf, r->start, r->end, r->scratch->arena, rows, r->err));
    for (size_t i = 0; i < n_children; i++)
        if (binding->children[i].kind != VN_BOUND_MISSING)
            VN_TRY(assemble(r, &column->children[i], binding->repeated ? binding->repeated : list,
                            rows, &children[i]));

    VN_TRY(find_occurrences(r, binding, list, *rows, out));
    if (binding->kind == VN_BOUND_LEAF)
        return fill_values(r, column, rows->values, out);
    size_t n_child_rows = out->n_rows;
    if (binding->repeated)
        VN_TRY(fill_ranges(r, list, binding->repeated, *rows, out, &n_child_rows));
    for (size_t i = 0; i < n_children; i++) {
        if (binding->children[i].kind == VN_BOUND_MISSING)
            children[i] = flat_nulls(r, binding->children[i].type, n_child_rows);
        else if (children[i].n_rows != n_child_rows)
            return raise_damaged(r, column);
    }
    out->children = children;
    return VN_OK;
}

vn_status vn_nested_column_read(vn_nested_column *column, size_t start, size_t end,
                                const vn_scratch *scratch, vn_vector *out, vn_error *err)
{
    vn_leveled_rows rows = {0};
    return assemble(&(request){start, end, scratch, err}, column, NULL, &rows, out);
}
