/* connect/translate/translate.c - whole plans and commands. */
#include "connect/grpc/grpc.h"
#include "connect/translate/translator.h"
#include "plan/expression.h"
#include "sql/parser.h"

#include <zstd.h>

vn_status vn_refuse_choice(vn_context *context, const char *what, const ProtobufCMessage *message,
                           unsigned choice)
{
    return VN_RAISE(context->err, UNSUPPORTED,
                    VN_FORMAT("the %s %s", what, vn_message_choice_name(message, choice)));
}

const vn_node *vn_integer_literal(vn_arena *arena, const vn_type *type, int64_t value)
{
    return vn_literal_new(arena, (vn_value){.type = type, .integer = value});
}

const vn_node *vn_attribute_named(vn_arena *arena, const char *name)
{
    vn_names parts = {0};
    VN_PUSH(arena, &parts, name);
    return VN_MAKE(arena, unresolved_attribute, .parts = parts);
}

static vn_status decompress(vn_context *context, vn_bytes compressed, vn_bytes *out)
{
    unsigned long long size = ZSTD_getFrameContentSize(compressed.data, compressed.size);
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN)
        return VN_RAISE(context->err, MALFORMED_REQUEST, "its plan is no ZSTD frame with a size");
    if (size > VN_GRPC_MAX_MESSAGE_SIZE)
        return VN_RAISE(context->err, LIMIT_EXCEEDED, "the bytes of a decompressed plan",
                        VN_FORMAT("%d", VN_GRPC_MAX_MESSAGE_SIZE));
    char *bytes;
    VN_TRY(VN_ALLOC(context->arena, size, &bytes, context->err));
    *out = (vn_bytes){bytes, ZSTD_decompress(bytes, size, compressed.data, compressed.size)};
    if (ZSTD_isError(out->size))
        return VN_RAISE(context->err, MALFORMED_REQUEST, ZSTD_getErrorName(out->size));
    return VN_OK;
}

vn_status vn_plan_unwrap(vn_context *context, const Pb__Plan *plan, Pb__Plan *out)
{
    if (!plan || plan->op_type_case == PB__PLAN__OP_TYPE__NOT_SET)
        return VN_RAISE(context->err, INVALID_PLAN, "it is empty");
    *out = *plan;
    if (plan->op_type_case != PB__PLAN__OP_TYPE_COMPRESSED_OPERATION)
        return VN_OK;

    const Pb__Plan__CompressedOperation *compressed = plan->compressed_operation;
    bool is_command =
        compressed->op_type == PB__PLAN__COMPRESSED_OPERATION__OP_TYPE__OP_TYPE_COMMAND;
    vn_bytes bytes = {0};
    VN_TRY(decompress(context, vn_bytes_from_wire(compressed->data), &bytes));
    ProtobufCMessage *message;
    VN_TRY(vn_message_unpack(context->arena,
                             is_command ? &pb__command__descriptor : &pb__relation__descriptor,
                             bytes, &message, context->err));
    if (is_command) {
        out->op_type_case = PB__PLAN__OP_TYPE_COMMAND;
        out->command = (Pb__Command *)message;
    } else {
        out->op_type_case = PB__PLAN__OP_TYPE_ROOT;
        out->root = (Pb__Relation *)message;
    }
    return VN_OK;
}

static vn_translator translator_of(vn_context *context)
{
    return (vn_translator){.context = context, .arena = context->arena, .err = context->err};
}

/* Messages nest only so far, but SQL text and references inside them add to that. */
static vn_status check_depth(vn_context *context, const vn_node *plan)
{
    if (plan->depth > VN_MAX_TREE_DEPTH)
        return VN_RAISE(context->err, LIMIT_EXCEEDED, "the depth of a plan",
                        VN_FORMAT("%d", VN_MAX_TREE_DEPTH));
    return VN_OK;
}

vn_status vn_translate_statement(vn_context *context, const Pb__Relation *relation,
                                 const vn_node **out)
{
    vn_translator translator = translator_of(context);
    VN_TRY(vn_translate_relation(&translator, relation, out));
    return check_depth(context, *out);
}

static vn_status create_view(vn_context *context, const Pb__CreateDataFrameViewCommand *view,
                             const vn_node **out)
{
    if (view->is_global)
        return VN_RAISE(context->err, UNSUPPORTED, "global temporary views");
    vn_names name;
    VN_TRY(vn_parse_identifier(context, view->name, &name));
    if (name.count != 1)
        return VN_RAISE(
            context->err, INVALID_PLAN,
            VN_FORMAT("the name of the temporary view %s has several parts", view->name));
    vn_translator translator = translator_of(context);
    const vn_node *plan;
    VN_TRY(vn_translate_input(&translator, view->input, &plan));
    *out = VN_MAKE(context->arena, create_view, .name = name.items[0], .replaces = view->replace,
                   .child = plan);
    return check_depth(context, plan);
}

vn_status vn_translate_command(vn_context *context, const Pb__Command *command, const vn_node **out)
{
    if (command->command_type_case == PB__COMMAND__COMMAND_TYPE_CREATE_DATAFRAME_VIEW)
        return create_view(context, command->create_dataframe_view, out);
    return vn_refuse_choice(context, "command", &command->base, command->command_type_case);
}
