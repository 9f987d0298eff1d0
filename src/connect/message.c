/* connect/message.c - protobuf-c, with the limits that it lacks.
 *
 * It recurses as deep as a message nests, makes a struct of every two bytes that say so, and cuts
 * a string short at a NUL. So the bytes are walked once before it sees them. */
#include "connect/message.h"

#include <unicode/ustring.h>

enum {
    MAX_DEPTH = 4096, /* a relation or an expression takes two levels */
    MAX_FIELDS = 1 << 23,
};

typedef struct {
    size_t n_fields;
    vn_error *err;
} inspection;

static bool take_bytes(vn_bytes *rest, uint64_t size, vn_bytes *out)
{
    if (size > rest->size)
        return false;
    *out = (vn_bytes){rest->data, size};
    *rest = (vn_bytes){rest->data + size, rest->size - size};
    return true;
}

static bool take_varint(vn_bytes *rest, uint64_t *out)
{
    *out = 0;
    vn_bytes byte;
    for (int shift = 0; shift < 64 && take_bytes(rest, 1, &byte); shift += 7) {
        *out |= (uint64_t)(*byte.data & 0x7F) << shift;
        if (!(*byte.data & 0x80))
            return true;
    }
    return false;
}

/* `*content` stays empty unless the field has a length. */
static bool take_field(vn_bytes *rest, uint64_t *number, vn_bytes *content)
{
    uint64_t tag;
    uint64_t word;
    vn_bytes skipped;
    if (!take_varint(rest, &tag) || tag > UINT32_MAX)
        return false;
    *number = tag >> 3;
    switch (tag & 7) {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
        return take_varint(rest, &word);
    case PROTOBUF_C_WIRE_TYPE_32BIT:
        return take_bytes(rest, sizeof(uint32_t), &skipped);
    case PROTOBUF_C_WIRE_TYPE_64BIT:
        return take_bytes(rest, sizeof(uint64_t), &skipped);
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
        return take_varint(rest, &word) && take_bytes(rest, word, content);
    default:
        return false;
    }
}

static vn_status malformed(const ProtobufCMessageDescriptor *type, vn_error *err)
{
    return VN_RAISE(err, MALFORMED_REQUEST, VN_FORMAT("its %s is malformed", type->short_name));
}

static vn_status inspect(inspection *state, const ProtobufCMessageDescriptor *type, vn_bytes rest,
                         int depth)
{
    if (depth > MAX_DEPTH)
        return VN_RAISE(state->err, LIMIT_EXCEEDED, "the nesting of a request's messages",
                        VN_FORMAT("%d", MAX_DEPTH));
    while (rest.size > 0) {
        uint64_t number;
        vn_bytes content = {"", 0};
        if (!take_field(&rest, &number, &content))
            return malformed(type, state->err);
        if (++state->n_fields > MAX_FIELDS)
            return VN_RAISE(state->err, LIMIT_EXCEEDED, "the fields of a request",
                            VN_FORMAT("%d", MAX_FIELDS));

        const ProtobufCFieldDescriptor *field =
            protobuf_c_message_descriptor_get_field(type, (unsigned)number);
        if (field && field->type == PROTOBUF_C_TYPE_MESSAGE)
            VN_TRY(inspect(state, field->descriptor, content, depth + 1));
        if (field && field->type == PROTOBUF_C_TYPE_STRING && memchr(content.data, 0, content.size))
            return VN_RAISE(state->err, UNSUPPORTED,
                            VN_FORMAT("a NUL character in %s.%s", type->short_name, field->name));
    }
    return VN_OK;
}

static void *allocate(void *arena, size_t size)
{
    return vn_arena_take(arena, size);
}

static void keep(VN_MAYBE_UNUSED void *arena, VN_MAYBE_UNUSED void *memory)
{
}

vn_status vn_message_unpack(vn_arena *arena, const ProtobufCMessageDescriptor *type, vn_bytes bytes,
                            ProtobufCMessage **out, vn_error *err)
{
    VN_TRY(inspect(&(inspection){.err = err}, type, bytes, 1));
    ProtobufCAllocator allocator = {.alloc = allocate, .free = keep, .allocator_data = arena};
    *out = protobuf_c_message_unpack(type, &allocator, bytes.size, (const uint8_t *)bytes.data);
    return *out ? VN_OK : malformed(type, err);
}

vn_bytes vn_message_pack(vn_arena *arena, const ProtobufCMessage *message)
{
    void *bytes = vn_arena_take(arena, protobuf_c_message_get_packed_size(message));
    return (vn_bytes){bytes, protobuf_c_message_pack(message, bytes)};
}

void *vn_message_new(vn_arena *arena, const ProtobufCMessageDescriptor *type)
{
    void *message = vn_arena_take(arena, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

void *vn_message_choose(vn_arena *arena, ProtobufCMessage *message, unsigned choice)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(message->descriptor, choice);
    void *chosen = vn_message_new(arena, field->descriptor);
    memcpy((char *)message + field->quantifier_offset, &choice, sizeof choice);
    memcpy((char *)message + field->offset, &chosen, sizeof chosen);
    return chosen;
}

const char *vn_message_choice_name(const ProtobufCMessage *message, unsigned choice)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field(message->descriptor, choice);
    return field ? field->name : "of an unknown kind";
}

void *vn_message_field(const ProtobufCMessage *message, const char *name)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(message->descriptor, name);
    return field ? (char *)message + field->offset : NULL;
}

char *vn_text_to_wire(vn_arena *arena, const char *text)
{
    const UChar32 replacement = 0xFFFD; /* three bytes, in place of as few as one */
    int32_t size = (int32_t)strnlen(text, INT32_MAX / 3 - 1);
    UChar *wide = VN_UNINITIALISED(arena, UChar, (size_t)size + 1);
    char *narrow = VN_UNINITIALISED(arena, char, (size_t)size * 3 + 1);
    UErrorCode code = U_ZERO_ERROR;
    u_strFromUTF8WithSub(wide, size + 1, NULL, text, size, replacement, NULL, &code);
    u_strToUTF8(narrow, size * 3 + 1, NULL, wide, -1, &code);
    return narrow;
}
