/* base/buffer.c - realloc under the budget. */
#include "base/buffer.h"

#include "base/pages.h"

#include <stdlib.h>

static void release_buffer(void *buffer)
{
    vn_buffer_free(buffer);
}

vn_buffer *vn_buffer_new(vn_arena *owner)
{
    vn_buffer *buffer = VN_NEW(owner, vn_buffer);
    buffer->budget = vn_arena_budget(owner);
    vn_arena_own(owner, buffer, release_buffer);
    return buffer;
}

vn_status vn_buffer_grow(vn_buffer *buffer, size_t size, vn_error *err)
{
    size_t capacity = VN_MAX(VN_MIN(size, SIZE_MAX / 4), 2 * buffer->capacity);
    size_t added = capacity - buffer->capacity;
    VN_TRY(vn_budget_reserve(buffer->budget, added, err));
    /* A multiple of 16 bytes makes every allocator align for vn_i128. */
    void *data = realloc(buffer->data, (capacity + VN_SLACK + 15) & ~(size_t)15);
    if (!data)
        return vn_budget_refused(buffer->budget, added, err);
    vn_prefer_huge_pages(data, capacity);
    buffer->data = data;
    buffer->capacity = capacity;
    return VN_OK;
}

void vn_buffer_free(vn_buffer *buffer)
{
    vn_budget_release(buffer->budget, buffer->capacity);
    free(buffer->data);
    buffer->data = NULL;
    buffer->capacity = 0;
}
