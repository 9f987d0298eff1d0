/* connect/translate/leaves.c - where rows come from: files, views, ranges and the client. */
#include "base/text.h"
#include "connect/translate/translator.h"
#include "connect/translate/type.h"
#include "data/arrow.h"
#include "plan/expression.h"
#include "sql/parser.h"

/* `*out` is a struct, or NULL when there is no text. */
static vn_status schema_of(vn_translator *translator, const char *text, const vn_type **out)
{
    *out = NULL;
    if (!text || !*text)
        return VN_OK;
    VN_TRY(vn_type_from_text(translator->context, text, out));
    if ((*out)->id != VN_TYPE_STRUCT)
        return VN_RAISE(translator->err, INVALID_PLAN,
                        VN_FORMAT("the schema %s is no struct", text));
    return VN_OK;
}

static vn_status read_files(vn_translator *translator, const Pb__Read__DataSource *source,
                            const vn_node **out)
{
    if (source->n_predicates > 0)
        return VN_RAISE(translator->err, UNSUPPORTED, "reading with JDBC predicates");
    const vn_type *schema;
    VN_TRY(schema_of(translator, source->schema, &schema));
    vn_names options = {0};
    for (size_t i = 0; i < source->n_options; i++) {
        VN_PUSH(translator->arena, &options, source->options[i]->key);
        VN_PUSH(translator->arena, &options, source->options[i]->value);
    }
    bool has_format = source->format && *source->format;
    *out = VN_MAKE(translator->arena, unresolved_files,
                   .format = has_format ? source->format : "parquet",
                   .paths = vn_names_from_wire(source->paths, source->n_paths), .options = options,
                   .schema = schema);
    return VN_OK;
}

static vn_status read_table(vn_translator *translator, const Pb__Read__NamedTable *table,
                            const vn_node **out)
{
    if (table->n_options > 0)
        return VN_RAISE(translator->err, UNSUPPORTED,
                        VN_FORMAT("the option %s on a table", table->options[0]->key));
    vn_names parts;
    VN_TRY(vn_parse_identifier(translator->context, table->unparsed_identifier, &parts));
    *out = VN_MAKE(translator->arena, unresolved_relation, .parts = parts);
    return VN_OK;
}

vn_status vn_translate_read(vn_translator *translator, const Pb__Read *read, const vn_node **out)
{
    if (read->is_streaming)
        return VN_RAISE(translator->err, UNSUPPORTED, "streaming");
    switch (read->read_type_case) {
    case PB__READ__READ_TYPE_DATA_SOURCE:
        return read_files(translator, read->data_source, out);
    case PB__READ__READ_TYPE_NAMED_TABLE:
        return read_table(translator, read->named_table, out);
    default:
        return vn_refuse_choice(translator->context, "read", &read->base, read->read_type_case);
    }
}

vn_status vn_translate_range(vn_translator *translator, const Pb__Range *range, const vn_node **out)
{
    vn_arena *arena = translator->arena;
    vn_nodes arguments = VN_NODES(arena, vn_integer_literal(arena, VN_TYPE(BIGINT), range->start),
                                  vn_integer_literal(arena, VN_TYPE(BIGINT), range->end),
                                  vn_integer_literal(arena, VN_TYPE(BIGINT), range->step));
    *out = VN_MAKE(arena, unresolved_table_function, .name = "range", .arguments = arguments);
    return VN_OK;
}

vn_status vn_translate_table_function(vn_translator *translator,
                                      const Pb__UnresolvedTableValuedFunction *call,
                                      const vn_node **out)
{
    vn_nodes arguments;
    VN_TRY(vn_translate_expressions(translator, call->arguments, call->n_arguments, &arguments));
    *out = VN_MAKE(translator->arena, unresolved_table_function, .name = call->function_name,
                   .arguments = arguments);
    return VN_OK;
}

static const vn_node *local_relation(vn_context *context, vn_fields fields, vn_table table)
{
    vn_nodes columns = {0};
    VN_FOR_EACH (field, fields)
        VN_PUSH(context->arena, &columns,
                vn_column_new(context, field.name, field.type, field.nullable));
    return VN_MAKE(context->arena, local_relation, .columns = columns,
                   .table = vn_arena_copy(context->arena, &table, sizeof table));
}

/* The Arrow data may be of other types than the schema that came with it. */
static const vn_node *with_declared_types(vn_context *context, vn_fields found, vn_fields declared,
                                          vn_table table)
{
    vn_arena *arena = context->arena;
    vn_fields numbered = {0};
    vn_nodes casts = {0};
    bool needs_cast = false;
    for (size_t i = 0; i < found.count; i++) {
        vn_field field = found.items[i];
        needs_cast |= field.type != declared.items[i].type;
        field.name = vn_string_printf(arena, "col%zu", i + 1);
        VN_PUSH(arena, &numbered, field);

        const vn_node *cast = VN_MAKE(arena, unresolved_cast, .to = declared.items[i].type,
                                      .child = vn_attribute_named(arena, field.name));
        VN_PUSH(arena, &casts,
                VN_MAKE(arena, alias, .child = cast, .name = declared.items[i].name));
    }
    if (!needs_cast)
        return local_relation(context, found, table);
    return VN_MAKE(arena, project, .expressions = casts,
                   .child = local_relation(context, numbered, table));
}

vn_status vn_translate_local_relation(vn_translator *translator, const Pb__LocalRelation *relation,
                                      const vn_node **out)
{
    vn_arena *arena = translator->arena;
    const vn_type *declared;
    VN_TRY(schema_of(translator, relation->schema, &declared));
    if (!relation->_data_case) {
        if (!declared)
            return VN_RAISE(translator->err, INVALID_PLAN,
                            "local data has neither rows nor schema");
        vn_table_builder empty = vn_table_builder_new(arena, declared->fields);
        *out = local_relation(translator->context, declared->fields, vn_table_view(arena, &empty));
        return VN_OK;
    }

    const vn_type *found;
    vn_table table;
    VN_TRY(vn_arrow_read(arena, vn_bytes_from_wire(relation->data), declared, &found, &table,
                         translator->err));
    *out = with_declared_types(translator->context, found->fields,
                               (declared ? declared : found)->fields, table);
    return VN_OK;
}
