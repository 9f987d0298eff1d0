/* functions/result.h - ways for a body to give a string that it has made itself. */
#ifndef VN_FUNCTIONS_RESULT_H
#define VN_FUNCTIONS_RESULT_H

#include "functions/kernel.h"
#include "text/writer.h"

/* Makes `*out` `size` bytes for the caller to fill in. NULL means: return VN_FAULT. */
static inline char *vn_give_space(const vn_invocation *call, size_t size, vn_bytes *out)
{
    char *space = vn_result_bytes(call, size);
    *out = (vn_bytes){space, size};
    return space;
}

static inline vn_outcome vn_give_copy(const vn_invocation *call, vn_bytes bytes, vn_bytes *out)
{
    char *space = vn_give_space(call, bytes.size, out);
    if (!space)
        return VN_FAULT;
    memcpy(space, bytes.data, bytes.size);
    return VN_VALUE;
}

static inline vn_outcome vn_give_written(const vn_invocation *call, const vn_writer *writer,
                                         vn_bytes *out)
{
    return writer->status == VN_OK ? vn_give_copy(call, vn_written(writer), out) : VN_FAULT;
}

/* A `bind` that makes the state a buffer, on which vn_result_writer writes. */
static inline vn_status vn_bind_buffer(vn_arena *arena, VN_MAYBE_UNUSED const vn_call_site *site,
                                       vn_bound *bound, VN_MAYBE_UNUSED vn_error *err)
{
    bound->state = vn_buffer_new(arena);
    return VN_OK;
}

static inline vn_writer vn_result_writer(const vn_invocation *call)
{
    return vn_writer_on(call->state, call->err);
}

#endif
