/* connect/message.h - Spark Connect's protobuf messages, in arenas. */
#ifndef VN_CONNECT_MESSAGE_H
#define VN_CONNECT_MESSAGE_H

#include "base/arena.h"

#include <protocol.pb-c.h>

/* `*out` becomes a message of the type. Any field of it may be absent, and a choice unknown. */
VN_MUST_USE vn_status vn_message_unpack(vn_arena *arena, const ProtobufCMessageDescriptor *type,
                                        vn_bytes bytes, ProtobufCMessage **out, vn_error *err);

vn_bytes vn_message_pack(vn_arena *arena, const ProtobufCMessage *message);

void *vn_message_new(vn_arena *arena, const ProtobufCMessageDescriptor *type);

/* Sets a oneof to one of its cases, and returns the empty message that it then holds. */
void *vn_message_choose(vn_arena *arena, ProtobufCMessage *message, unsigned choice);

/* The name of the field that a oneof's case stands for. */
const char *vn_message_choice_name(const ProtobufCMessage *message, unsigned choice);

/* Where the message keeps the field of this name; NULL when it has none. */
void *vn_message_field(const ProtobufCMessage *message, const char *name);

/* A copy that is UTF-8, as clients demand of a string. For text that may quote any bytes. */
char *vn_text_to_wire(vn_arena *arena, const char *text);

static inline vn_bytes vn_bytes_from_wire(ProtobufCBinaryData data)
{
    return (vn_bytes){data.len > 0 ? (const char *)data.data : "", data.len};
}

static inline ProtobufCBinaryData vn_bytes_to_wire(vn_bytes bytes)
{
    return (ProtobufCBinaryData){.len = bytes.size, .data = (uint8_t *)bytes.data};
}

#endif
