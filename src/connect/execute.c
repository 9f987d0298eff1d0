/* connect/execute.c - the ExecutePlan call: queries, show() and commands. */
#include "connect/catalog.h"
#include "connect/results.h"
#include "connect/show.h"
#include "connect/tail.h"
#include "connect/translate/translate.h"

static vn_status prepare(vn_query *query, const Pb__Relation *relation, const vn_node **plan)
{
    VN_TRY(vn_translate_statement(vn_query_context(query), relation, plan));
    return vn_query_prepare(query, *plan);
}

static vn_status execute_show(vn_operation *operation, vn_query *query, const Pb__ShowString *show)
{
    const vn_node *plan;
    VN_TRY(vn_translate_statement(vn_query_context(query), show->input, &plan));
    vn_show_options options = {
        .n_rows = (size_t)VN_MAX(show->num_rows, 0),
        .max_width = VN_MAX(show->truncate, 0),
        .is_vertical = show->vertical,
    };
    vn_value text = {.type = VN_TYPE(STRING)};
    VN_TRY(vn_show(query, plan, options, &text.bytes));
    VN_TRY(vn_results_send_value(operation, query, "show_string", text));
    return vn_results_complete(operation, query, true);
}

static vn_status execute_tail(vn_operation *operation, vn_query *query, const Pb__Tail *tail)
{
    if (tail->limit < 0)
        return VN_RAISE(vn_query_context(query)->err, INVALID_PLAN, "tail has a negative count");
    const vn_node *plan;
    vn_table rows;
    VN_TRY(prepare(query, tail->input, &plan));
    VN_TRY(vn_tail(query, (size_t)tail->limit, &rows));
    VN_TRY(vn_results_send_table(operation, query, vn_query_schema(query), rows));
    return vn_results_complete(operation, query, true);
}

static vn_status execute_catalog(vn_operation *operation, vn_query *query, const Pb__Catalog *call)
{
    vn_value answer;
    VN_TRY(vn_catalog_call(query, call, &answer));
    VN_TRY(vn_results_send_value(operation, query, "value", answer));
    return vn_results_complete(operation, query, false);
}

static vn_status execute_query(vn_operation *operation, vn_query *query,
                               const Pb__Relation *relation)
{
    const vn_node *plan;
    VN_TRY(prepare(query, relation, &plan));
    VN_TRY(vn_results_send(operation, query));
    return vn_results_complete(operation, query, true);
}

/* Some relations are really actions, which clients send only as a plan's root. */
static vn_status execute_relation(vn_operation *operation, vn_query *query,
                                  const Pb__Relation *relation)
{
    switch (relation->rel_type_case) {
    case PB__RELATION__REL_TYPE_SHOW_STRING:
        return execute_show(operation, query, relation->show_string);
    case PB__RELATION__REL_TYPE_TAIL:
        return execute_tail(operation, query, relation->tail);
    case PB__RELATION__REL_TYPE_CATALOG:
        return execute_catalog(operation, query, relation->catalog);
    default:
        return execute_query(operation, query, relation);
    }
}

/* Clients before Spark 4 send the text and its arguments in the command itself. */
static Pb__Relation *relation_of(vn_arena *arena, const Pb__SqlCommand *command)
{
    if (command->input)
        return command->input;
    Pb__Relation *relation = vn_message_new(arena, &pb__relation__descriptor);
    Pb__SQL *sql = vn_message_choose(arena, &relation->base, PB__RELATION__REL_TYPE_SQL);
    sql->query = command->sql;
    sql->n_pos_args = command->n_pos_args;
    sql->pos_args = command->pos_args;
    sql->n_args = command->n_args;
    sql->args = VN_UNINITIALISED(arena, Pb__SQL__ArgsEntry *, sql->n_args);
    for (size_t i = 0; i < sql->n_args; i++) {
        sql->args[i] = vn_message_new(arena, &pb__sql__args_entry__descriptor);
        sql->args[i]->key = command->args[i]->key;
        sql->args[i]->value = command->args[i]->value;
    }
    return relation;
}

/* PySpark keeps its own copy of a query, and is the quicker for every response it is spared. */
static bool needs_query_back(const Pb__ExecutePlanRequest *request)
{
    return !request->client_type || !strstr(request->client_type, "_SPARK_CONNECT_PYTHON");
}

/* A command runs now, and the client gets its rows. A query is only checked: as in Spark, the
 * client gets it back unresolved, and each action sees the views as they are by then. */
static vn_status execute_sql(vn_operation *operation, vn_query *query,
                             const Pb__SqlCommand *command, bool returns_query)
{
    vn_context *context = vn_query_context(query);
    Pb__Relation *relation = relation_of(context->arena, command);
    const vn_node *plan;
    VN_TRY(prepare(query, relation, &plan));
    if (vn_node_table[plan->kind].role == VN_ROLE_COMMAND)
        VN_TRY(vn_results_as_relation(query, &relation));
    else if (!returns_query)
        return VN_OK;

    Pb__ExecutePlanResponse response = PB__EXECUTE_PLAN_RESPONSE__INIT;
    vn_message_choose(context->arena, &response.base,
                      PB__EXECUTE_PLAN_RESPONSE__RESPONSE_TYPE_SQL_COMMAND_RESULT);
    response.sql_command_result->relation = relation;
    return vn_operation_respond(operation, &response.base, context->err);
}

static vn_status execute_command(vn_operation *operation, vn_query *query,
                                 const Pb__Command *command, bool returns_query)
{
    if (command->command_type_case == PB__COMMAND__COMMAND_TYPE_SQL_COMMAND) {
        VN_TRY(execute_sql(operation, query, command->sql_command, returns_query));
    } else {
        const vn_node *plan;
        VN_TRY(vn_translate_command(vn_query_context(query), command, &plan));
        VN_TRY(vn_query_prepare(query, plan));
    }
    return vn_results_complete(operation, query, false);
}

static vn_status execute(vn_operation *operation, vn_query *query, const void *message)
{
    const Pb__ExecutePlanRequest *request = message;
    Pb__Plan plan;
    VN_TRY(vn_plan_unwrap(vn_query_context(query), request->plan, &plan));
    if (plan.op_type_case == PB__PLAN__OP_TYPE_COMMAND)
        return execute_command(operation, query, plan.command, needs_query_back(request));
    return execute_relation(operation, query, plan.root);
}

static bool is_reattachable(const Pb__ExecutePlanRequest *message)
{
    for (size_t i = 0; i < message->n_request_options; i++) {
        const Pb__ExecutePlanRequest__RequestOption *option = message->request_options[i];
        if (option->request_option_case ==
            PB__EXECUTE_PLAN_REQUEST__REQUEST_OPTION__REQUEST_OPTION_REATTACH_OPTIONS)
            return option->reattach_options->reattachable;
    }
    return false;
}

vn_status vn_handle_execute_plan(const vn_request *request)
{
    const Pb__ExecutePlanRequest *message = request->message;
    char fresh_id[UUID_STR_LEN];
    if (!message->operation_id)
        vn_uuid_new(fresh_id);
    vn_operation_options options = {
        .work = execute,
        .id = message->operation_id ? message->operation_id : fresh_id,
        .tags = {.items = message->tags, .count = message->n_tags},
        .is_reattachable = is_reattachable(message),
    };
    VN_TRY(vn_uuid_check(options.id, request->err));
    if (vn_operation_find(request->client, options.id))
        return VN_RAISE(request->err, OPERATION_ALREADY_EXISTS, options.id);
    return vn_operation_start(request, options);
}
