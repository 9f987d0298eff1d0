/* connect/translate/translate.h - Spark Connect's plans to the unresolved trees that SQL gives too.
 *
 * Trees point into the messages, which must last as long as the context's arena. */
#ifndef VN_CONNECT_TRANSLATE_TRANSLATE_H
#define VN_CONNECT_TRANSLATE_TRANSLATE_H

#include "connect/message.h"
#include "plan/context.h"

/* Decompresses if need be. `*out` is then a relation or a command. */
VN_MUST_USE vn_status vn_plan_unwrap(vn_context *context, const Pb__Plan *plan, Pb__Plan *out);

/* A whole relation. If that is SQL text, it may be a command. */
VN_MUST_USE vn_status vn_translate_statement(vn_context *context, const Pb__Relation *relation,
                                             const vn_node **out);

VN_MUST_USE vn_status vn_translate_command(vn_context *context, const Pb__Command *command,
                                           const vn_node **out);

/* Refuses the case of a oneof by its name: "the relation co_group_map". */
VN_MUST_USE vn_status vn_refuse_choice(vn_context *context, const char *what,
                                       const ProtobufCMessage *message, unsigned choice);

#endif
