/* connect/analyze.c - the AnalyzePlan call: questions about a plan that do not run it. */
#include "connect/operation.h"
#include "connect/schema_tree.h"
#include "connect/translate/translate.h"
#include "connect/translate/type.h"
#include "sql/parser.h"

/* The release of Spark whose behaviour Vonk follows. */
static const char SPARK_VERSION[] = "4.1.2";

typedef Pb__AnalyzePlanResponse response;

static vn_status prepare(vn_query *query, const Pb__Plan *wrapped, const vn_node **out)
{
    vn_context *context = vn_query_context(query);
    Pb__Plan plan;
    VN_TRY(vn_plan_unwrap(context, wrapped, &plan));
    if (plan.op_type_case != PB__PLAN__OP_TYPE_ROOT)
        return VN_RAISE(context->err, INVALID_PLAN, "only a relation can be analyzed");
    VN_TRY(vn_translate_statement(context, plan.root, out));
    return vn_query_prepare(query, *out);
}

static void *choose(vn_query *query, response *out, Pb__AnalyzePlanResponse__ResultCase choice)
{
    return vn_message_choose(vn_query_context(query)->arena, &out->base, choice);
}

static vn_status schema(vn_query *query, const Pb__AnalyzePlanRequest__Schema *request,
                        response *out)
{
    vn_arena *arena = vn_query_context(query)->arena;
    const vn_node *plan;
    VN_TRY(prepare(query, request->plan, &plan));
    choose(query, out, PB__ANALYZE_PLAN_RESPONSE__RESULT_SCHEMA);
    out->schema->schema = vn_type_to_wire(arena, vn_struct_type(arena, vn_query_schema(query)));
    return VN_OK;
}

static vn_status tree_string(vn_query *query, const Pb__AnalyzePlanRequest__TreeString *request,
                             response *out)
{
    const vn_node *plan;
    VN_TRY(prepare(query, request->plan, &plan));
    choose(query, out, PB__ANALYZE_PLAN_RESPONSE__RESULT_TREE_STRING);
    out->tree_string->tree_string =
        vn_schema_tree(vn_query_context(query)->arena, vn_query_schema(query), request->level);
    return VN_OK;
}

static vn_status explain(vn_query *query, const Pb__AnalyzePlanRequest__Explain *request,
                         response *out)
{
    bool is_simple = request->explain_mode ==
                     PB__ANALYZE_PLAN_REQUEST__EXPLAIN__EXPLAIN_MODE__EXPLAIN_MODE_SIMPLE;
    bool is_extended = request->explain_mode ==
                       PB__ANALYZE_PLAN_REQUEST__EXPLAIN__EXPLAIN_MODE__EXPLAIN_MODE_EXTENDED;
    if (!is_simple && !is_extended)
        return VN_RAISE(vn_query_context(query)->err, UNSUPPORTED,
                        "explain in the modes codegen, cost and formatted");
    const vn_node *plan;
    VN_TRY(prepare(query, request->plan, &plan));
    const char *text;
    VN_TRY(vn_query_explain(query, is_extended, &text));
    choose(query, out, PB__ANALYZE_PLAN_RESPONSE__RESULT_EXPLAIN);
    out->explain->explain_string = vn_text_to_wire(vn_query_context(query)->arena, text);
    return VN_OK;
}

static vn_status is_local(vn_query *query, const Pb__AnalyzePlanRequest__IsLocal *request,
                          response *out)
{
    const vn_node *plan;
    VN_TRY(prepare(query, request->plan, &plan));
    choose(query, out, PB__ANALYZE_PLAN_RESPONSE__RESULT_IS_LOCAL);
    out->is_local->is_local = plan->kind == VN_NODE_LOCAL_RELATION;
    return VN_OK;
}

/* A streaming source is refused, so a plan that can be prepared has none. */
static vn_status is_streaming(vn_query *query, const Pb__AnalyzePlanRequest__IsStreaming *request,
                              response *out)
{
    const vn_node *plan;
    VN_TRY(prepare(query, request->plan, &plan));
    choose(query, out, PB__ANALYZE_PLAN_RESPONSE__RESULT_IS_STREAMING);
    return VN_OK;
}

static vn_status ddl_parse(vn_query *query, const Pb__AnalyzePlanRequest__DDLParse *request,
                           response *out)
{
    vn_context *context = vn_query_context(query);
    const vn_type *type;
    VN_TRY(vn_parse_type(context, request->ddl_string, &type));
    choose(query, out, PB__ANALYZE_PLAN_RESPONSE__RESULT_DDL_PARSE);
    out->ddl_parse->parsed = vn_type_to_wire(context->arena, type);
    return VN_OK;
}

static vn_status answer(vn_query *query, const Pb__AnalyzePlanRequest *request, response *out)
{
    switch (request->analyze_case) {
    case PB__ANALYZE_PLAN_REQUEST__ANALYZE_SCHEMA:
        return schema(query, request->schema, out);
    case PB__ANALYZE_PLAN_REQUEST__ANALYZE_TREE_STRING:
        return tree_string(query, request->tree_string, out);
    case PB__ANALYZE_PLAN_REQUEST__ANALYZE_EXPLAIN:
        return explain(query, request->explain, out);
    case PB__ANALYZE_PLAN_REQUEST__ANALYZE_IS_LOCAL:
        return is_local(query, request->is_local, out);
    case PB__ANALYZE_PLAN_REQUEST__ANALYZE_IS_STREAMING:
        return is_streaming(query, request->is_streaming, out);
    case PB__ANALYZE_PLAN_REQUEST__ANALYZE_DDL_PARSE:
        return ddl_parse(query, request->ddl_parse, out);
    case PB__ANALYZE_PLAN_REQUEST__ANALYZE_SPARK_VERSION:
        choose(query, out, PB__ANALYZE_PLAN_RESPONSE__RESULT_SPARK_VERSION);
        out->spark_version->version = SPARK_VERSION;
        return VN_OK;
    default:
        return vn_refuse_choice(vn_query_context(query), "analysis", &request->base,
                                request->analyze_case);
    }
}

static vn_status analyze(vn_operation *operation, vn_query *query, const void *request)
{
    response out = PB__ANALYZE_PLAN_RESPONSE__INIT;
    VN_TRY(answer(query, request, &out));
    return vn_operation_respond(operation, &out.base, vn_query_context(query)->err);
}

vn_status vn_handle_analyze_plan(const vn_request *request)
{
    return vn_operation_start(request, (vn_operation_options){.work = analyze});
}
