/* connect/translate/translator.h - what the translations of the kinds of messages share.
 *
 * Every function takes an absent message too, and then fails. */
#ifndef VN_CONNECT_TRANSLATE_TRANSLATOR_H
#define VN_CONNECT_TRANSLATE_TRANSLATOR_H

#include "connect/translate/translate.h"

typedef struct {
    vn_context *context;
    vn_arena *arena;
    vn_error *err;
    vn_nodes references; /* the plans that subquery expressions can name by plan id */
} vn_translator;

/* A query, never a command. */
VN_MUST_USE vn_status vn_translate_input(vn_translator *translator, const Pb__Relation *relation,
                                         const vn_node **out);
VN_MUST_USE vn_status vn_translate_relation(vn_translator *translator, const Pb__Relation *relation,
                                            const vn_node **out);

/* The relations that have no input. */
VN_MUST_USE vn_status vn_translate_read(vn_translator *translator, const Pb__Read *read,
                                        const vn_node **out);
VN_MUST_USE vn_status vn_translate_range(vn_translator *translator, const Pb__Range *range,
                                         const vn_node **out);
VN_MUST_USE vn_status vn_translate_table_function(vn_translator *translator,
                                                  const Pb__UnresolvedTableValuedFunction *call,
                                                  const vn_node **out);
VN_MUST_USE vn_status vn_translate_local_relation(vn_translator *translator,
                                                  const Pb__LocalRelation *relation,
                                                  const vn_node **out);
VN_MUST_USE vn_status vn_translate_sql(vn_translator *translator, const Pb__SQL *sql,
                                       const vn_node **out);

VN_MUST_USE vn_status vn_translate_aggregate(vn_translator *translator, const Pb__Aggregate *wire,
                                             const vn_node **out);

/* reshaping.c */
VN_MUST_USE vn_status vn_translate_drop(vn_translator *translator, const Pb__Drop *wire,
                                        const vn_node **out);
VN_MUST_USE vn_status vn_translate_renames(vn_translator *translator,
                                           const Pb__WithColumnsRenamed *wire, const vn_node **out);
VN_MUST_USE vn_status vn_translate_deduplicate(vn_translator *translator,
                                               const Pb__Deduplicate *wire, const vn_node **out);
VN_MUST_USE vn_status vn_translate_fill_na(vn_translator *translator, const Pb__NAFill *wire,
                                           const vn_node **out);
VN_MUST_USE vn_status vn_translate_drop_na(vn_translator *translator, const Pb__NADrop *wire,
                                           const vn_node **out);
VN_MUST_USE vn_status vn_translate_replace(vn_translator *translator, const Pb__NAReplace *wire,
                                           const vn_node **out);

/* Expressions. */
VN_MUST_USE vn_status vn_translate_window(vn_translator *translator,
                                          const Pb__Expression__Window *wire, const vn_node **out);
VN_MUST_USE vn_status vn_translate_expression(vn_translator *translator,
                                              const Pb__Expression *expression,
                                              const vn_node **out);
VN_MUST_USE vn_status vn_translate_expressions(vn_translator *translator,
                                               Pb__Expression *const *expressions, size_t count,
                                               vn_nodes *out);
VN_MUST_USE vn_status vn_translate_alias(vn_translator *translator,
                                         const Pb__Expression__Alias *alias, const vn_node **out);
VN_MUST_USE vn_status vn_translate_orders(vn_translator *translator,
                                          Pb__Expression__SortOrder *const *orders, size_t count,
                                          vn_nodes *out);
VN_MUST_USE vn_status vn_translate_literal(vn_translator *translator,
                                           const Pb__Expression__Literal *literal,
                                           const vn_node **out);

VN_MUST_USE vn_status vn_translate_column_name(vn_translator *translator, const char *name,
                                               vn_names *out);

const vn_node *vn_integer_literal(vn_arena *arena, const vn_type *type, int64_t value);

/* A reference to the column of exactly this name, dots and all. */
const vn_node *vn_attribute_named(vn_arena *arena, const char *name);

/* A node's plan_id for a message's optional one. */
static inline int64_t vn_plan_id_of(bool is_present, int64_t plan_id)
{
    return is_present ? (int64_t)((uint64_t)plan_id + 1) : 0;
}

static inline vn_names vn_names_from_wire(const char **items, size_t count)
{
    return (vn_names){.items = items, .count = count};
}

#endif
