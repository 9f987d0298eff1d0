/* functions/aggregates/bag.c - a chain of chunks, each as large as all before it, up to a limit. */
#include "functions/aggregates/bag.h"

#include "functions/aggregates/held.h"

#include <stdlib.h>

enum { MAX_CHUNK_VALUES = 4096 };

typedef struct chunk {
    struct chunk *earlier;
    size_t count;
    size_t capacity;
    vn_held values[];
} chunk;

typedef struct {
    chunk *latest;
    size_t count;
} bag;

static vn_status add_chunk(vn_arena *heap, bag *self, size_t capacity, vn_error *err)
{
    chunk *added;
    VN_TRY(vn_arena_alloc(heap, sizeof *added + capacity * sizeof(vn_held), (void **)&added, err));
    *added = (chunk){self->latest, 0, capacity};
    self->latest = added;
    return VN_OK;
}

/* Adds a slot that holds nothing yet. */
static vn_status extend(vn_arena *heap, bag *self, vn_held **out, vn_error *err)
{
    if (!self->latest || self->latest->count == self->latest->capacity)
        VN_TRY(add_chunk(heap, self, VN_MIN(self->count + 1, MAX_CHUNK_VALUES), err));
    self->count++;
    *out = &self->latest->values[self->latest->count++];
    **out = (vn_held){0};
    return VN_OK;
}

static vn_status add_rows(VN_MAYBE_UNUSED const vn_accumulator *self,
                          VN_MAYBE_UNUSED const vn_scratch *scratch, const vn_states *states,
                          const vn_batch *arguments, vn_error *err)
{
    for (size_t i = 0; i < arguments->n_rows; i++) {
        vn_value value = vn_vector_value(&arguments->columns[0], i);
        if (value.is_null)
            continue;
        vn_held *slot;
        VN_TRY(extend(states->heap, vn_state_of_row(states, i), &slot, err));
        VN_TRY(vn_hold(states->heap, slot, &value, err));
    }
    return VN_OK;
}

/* A held value never changes here, so the copies can share its memory. */
static vn_status add_bags(VN_MAYBE_UNUSED const vn_accumulator *self, const vn_states *states,
                          const char *partial, size_t n, vn_error *err)
{
    for (size_t i = 0; i < n; i++) {
        bag *into = vn_state_of_row(states, i);
        const bag *other = (const bag *)(partial + i * states->stride);
        if (other->count == 0)
            continue;
        VN_TRY(add_chunk(states->heap, into, other->count, err));
        size_t n_left = other->count;
        for (const chunk *part = other->latest; part; part = part->earlier) {
            n_left -= part->count;
            memcpy(into->latest->values + n_left, part->values, part->count * sizeof(vn_held));
        }
        into->latest->count = other->count;
        into->count += other->count;
    }
    return VN_OK;
}

void vn_bag_accumulator(vn_arena *arena, const vn_call_site *site, vn_accumulator *out)
{
    vn_bag_details details = {site->arguments[0].type,
                              site->n_arguments > 1 ? site->arguments[1].constant : NULL};
    out->details = vn_arena_copy(arena, &details, sizeof details);
    out->state_size = sizeof(bag);
    out->update = add_rows;
    out->merge = add_bags;
}

vn_status vn_bag_read(const vn_accumulator *self, vn_arena *arena, const void *state,
                      vn_bag_contents *out, vn_error *err)
{
    const vn_bag_details *details = self->details;
    const bag *all = state;
    out->count = all->count;
    VN_TRY(VN_ALLOC(arena, out->count, &out->values, err));
    size_t n_left = out->count;
    for (const chunk *part = all->latest; part; part = part->earlier) {
        for (size_t i = part->count; i > 0; i--)
            out->values[--n_left] = vn_held_value(&part->values[i - 1], details->input);
    }
    return VN_OK;
}

static int compare_values(const void *a, const void *b)
{
    return vn_value_compare(a, b);
}

void vn_bag_sort(vn_bag_contents contents)
{
    qsort(contents.values, contents.count, sizeof *contents.values, compare_values);
}

vn_status vn_array_value(vn_arena *arena, const vn_type *type, vn_bag_contents elements,
                         vn_value *out, vn_error *err)
{
    vn_vector *children = VN_NEW(arena, vn_vector);
    *children = (vn_vector){.type = type->fields.items[0].type, .n_rows = elements.count};
    if (vn_type_is_nested(children->type)) {
        vn_column_builder *column = vn_column_builder_new(arena, children->type);
        for (size_t i = 0; i < elements.count; i++)
            VN_TRY(vn_column_append_value(column, &elements.values[i], err));
        *children = *vn_column_vector(column);
    } else {
        size_t size = elements.count * vn_layout_width(children->type->layout);
        VN_TRY(vn_arena_alloc(arena, size, &children->values, err));
        for (size_t i = 0; i < elements.count; i++)
            vn_store_value(children, i, &elements.values[i]);
    }
    vn_vector array = vn_vector_new(arena, type, 1);
    array.children = children;
    *VN_VALUES(&array, vn_range) = (vn_range){0, (uint32_t)elements.count};
    *out = (vn_value){type, .nested = {vn_arena_copy(arena, &array, sizeof array), 0}};
    return VN_OK;
}
