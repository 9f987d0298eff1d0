/* connect/catalog.c - each method is a statement, and its answer is whether that found its view. */
#include "connect/catalog.h"

#include "connect/translate/translate.h"
#include "sql/parser.h"

static vn_status finds(vn_query *query, const vn_node *plan, vn_error_code if_absent, vn_value *out)
{
    vn_status status = vn_query_prepare(query, plan);
    *out = (vn_value){.type = VN_TYPE(BOOLEAN), .integer = status == VN_OK};
    return status != VN_OK && vn_query_context(query)->err->code == if_absent ? VN_OK : status;
}

static vn_status drop_temp_view(vn_query *query, const Pb__DropTempView *call, vn_value *out)
{
    const vn_node *drop =
        VN_MAKE(vn_query_context(query)->arena, drop_view, .name = call->view_name);
    return finds(query, drop, VN_ERROR_TABLE_OR_VIEW_NOT_FOUND, out);
}

static vn_status table_exists(vn_query *query, const Pb__TableExists *call, vn_value *out)
{
    vn_context *context = vn_query_context(query);
    if (call->db_name)
        return VN_RAISE(context->err, UNSUPPORTED, "tableExists in a database");
    vn_names parts;
    VN_TRY(vn_parse_identifier(context, call->table_name, &parts));
    const vn_node *table = VN_MAKE(context->arena, unresolved_relation, .parts = parts);
    return finds(query, table, VN_ERROR_TABLE_OR_VIEW_NOT_FOUND, out);
}

vn_status vn_catalog_call(vn_query *query, const Pb__Catalog *call, vn_value *out)
{
    switch (call->cat_type_case) {
    case PB__CATALOG__CAT_TYPE_DROP_TEMP_VIEW:
        return drop_temp_view(query, call->drop_temp_view, out);
    case PB__CATALOG__CAT_TYPE_TABLE_EXISTS:
        return table_exists(query, call->table_exists, out);
    default:
        return vn_refuse_choice(vn_query_context(query), "catalog method", &call->base,
                                call->cat_type_case);
    }
}
