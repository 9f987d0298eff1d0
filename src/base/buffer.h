/* base/buffer.h - one budgeted allocation that can grow, for state as large as the data.
 *
 * Growing may move the bytes. The VN_SLACK bytes past the capacity may be read and written. */
#ifndef VN_BASE_BUFFER_H
#define VN_BASE_BUFFER_H

#include "base/arena.h"

typedef struct {
    void *data;
    size_t capacity;
    vn_budget *budget;
} vn_buffer;

/* An empty buffer, freed with `owner` at the latest. */
vn_buffer *vn_buffer_new(vn_arena *owner);

VN_MUST_USE vn_status vn_buffer_grow(vn_buffer *buffer, size_t size, vn_error *err);

/* Makes room for `size` bytes in all, keeping the contents. Capacity grows geometrically. */
static inline VN_MUST_USE vn_status vn_buffer_reserve(vn_buffer *buffer, size_t size, vn_error *err)
{
    return buffer->data && size <= buffer->capacity ? VN_OK : vn_buffer_grow(buffer, size, err);
}

/* Gives the memory back now. The buffer stays usable. */
void vn_buffer_free(vn_buffer *buffer);

#endif
