/* text/writer.h - builds one value's text, of a size that depends on the data, under the budget.
 *
 * A write that fails is remembered, so that callers check once, at the end. */
#ifndef VN_TEXT_WRITER_H
#define VN_TEXT_WRITER_H

#include "base/buffer.h"

typedef struct {
    vn_buffer *buffer;
    size_t size;
    vn_status status;
    vn_error *err;
} vn_writer;

/* Overwrites what `buffer` held. */
static inline vn_writer vn_writer_on(vn_buffer *buffer, vn_error *err)
{
    return (vn_writer){.buffer = buffer, .status = vn_buffer_reserve(buffer, 1, err), .err = err};
}

/* Appends `size` bytes for the caller to fill in. NULL after a failure. */
static inline char *vn_write_space(vn_writer *out, size_t size)
{
    if (out->status == VN_OK)
        out->status = out->size + size > INT32_MAX
                          ? VN_RAISE(out->err, LIMIT_EXCEEDED, "the size of a string", "2 GiB")
                          : vn_buffer_reserve(out->buffer, out->size + size, out->err);
    if (out->status != VN_OK)
        return NULL;
    out->size += size;
    return (char *)out->buffer->data + out->size - size;
}

static inline void vn_write_bytes(vn_writer *out, vn_bytes bytes)
{
    char *space = vn_write_space(out, bytes.size);
    if (space && bytes.size > 0)
        memcpy(space, bytes.data, bytes.size);
}

static inline void vn_write(vn_writer *out, const char *text)
{
    vn_write_bytes(out, vn_bytes_of(text));
}

static inline void vn_write_char(vn_writer *out, char c)
{
    vn_write_bytes(out, (vn_bytes){&c, 1});
}

/* Valid until the next write. */
static inline vn_bytes vn_written(const vn_writer *out)
{
    return (vn_bytes){out->buffer->data, out->size};
}

#endif
