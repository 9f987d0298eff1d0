/* session/query.c - takes a plan through analysis, optimization, planning and execution. */
#include "analyzer/analyzer.h"
#include "base/clock.h"
#include "base/text.h"
#include "optimizer/optimizer.h"
#include "plan/expression.h"
#include "plan/print.h"
#include "planner/planner.h"
#include "session/internal.h"

vn_query *vn_query_create(vn_session *session)
{
    vn_engine *engine = session->engine;
    vn_arena *arena = vn_arena_create(&engine->budget);
    vn_arena_hold(arena, session->arena);
    vn_query *query = VN_NEW(arena, vn_query);
    query->arena = arena;
    query->session = session;

    vn_arena *trees = vn_arena_child(arena);
    const vn_settings *settings = vn_session_settings(session, trees);
    const vn_kernels *kernels = vn_kernels_named(vn_setting_text(settings, VN_SETTING_SIMD_LEVEL));
    query->context = (vn_context){.arena = trees,
                                  .environment = {settings, kernels, vn_epoch_micros()},
                                  .pool = engine->pool,
                                  .err = &query->error};
    return query;
}

void vn_query_destroy(vn_query *query)
{
    vn_arena_destroy(query->arena);
}

vn_context *vn_query_context(vn_query *query)
{
    return &query->context;
}

vn_status vn_query_prepare(vn_query *query, const vn_node *plan)
{
    if (vn_node_table[plan->kind].role == VN_ROLE_COMMAND)
        VN_TRY(vn_run_command(query, plan, &plan));
    query->parsed = plan;
    query->optimized = NULL;
    query->physical = NULL;
    return vn_analyze(&query->context, query->session->catalog, plan, &query->analyzed);
}

vn_fields vn_query_schema(vn_query *query)
{
    return vn_fields_of(query->context.arena, query->analyzed->output);
}

static vn_status plan_once(vn_query *query)
{
    if (query->physical)
        return VN_OK;
    VN_TRY(vn_optimize(&query->context, query->analyzed, &query->optimized));
    return vn_plan_physical(&query->context, query->optimized, &query->physical);
}

static void append_logical_plans(vn_text *text, vn_query *query)
{
    const vn_context *context = &query->context;
    vn_text_printf(text, "== Parsed Logical Plan ==\n%s\n", vn_plan_text(context, query->parsed));
    vn_text_append(text, "== Analyzed Logical Plan ==\n");
    const char *separator = "";
    VN_FOR_EACH (field, vn_query_schema(query)) {
        vn_text_printf(text, "%s%s: %s", separator, field.name,
                       vn_type_name(context->arena, field.type));
        separator = ", ";
    }
    vn_text_printf(text, "\n%s\n", vn_plan_text(context, query->analyzed));
    vn_text_printf(text, "== Optimized Logical Plan ==\n%s\n",
                   vn_plan_text(context, query->optimized));
}

vn_status vn_query_explain(vn_query *query, bool is_extended, const char **out)
{
    VN_TRY(plan_once(query));
    vn_text text = {.arena = query->context.arena};
    if (is_extended)
        append_logical_plans(&text, query);
    vn_text_printf(&text, "== Physical Plan ==\n%s%s",
                   vn_plan_text(&query->context, query->physical), is_extended ? "" : "\n");
    *out = vn_text_string(&text);
    return VN_OK;
}

vn_status vn_query_run(vn_query *query, vn_receiver *receive, void *state)
{
    VN_TRY(plan_once(query));
    return vn_execute(&query->context, query->physical, &query->is_cancelled, receive, state,
                      &query->metrics);
}

void vn_query_cancel(vn_query *query)
{
    atomic_store(&query->is_cancelled, true);
}

vn_metrics vn_query_metrics(vn_query *query)
{
    return query->metrics;
}
