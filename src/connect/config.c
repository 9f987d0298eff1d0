/* connect/config.c - the Config call: spark.conf. */
#include "connect/service.h"

typedef VN_LIST(Pb__KeyValue *) pairs;

typedef struct {
    vn_arena *arena;
    const vn_settings *settings;
    pairs pairs;
} answers;

static void answer(answers *out, const char *key, const char *value)
{
    Pb__KeyValue *pair = vn_message_new(out->arena, &pb__key_value__descriptor);
    pair->key = key;
    if (value) {
        pair->_value_case = PB__KEY_VALUE___VALUE_VALUE;
        pair->value = value;
    }
    VN_PUSH(out->arena, &out->pairs, pair);
}

/* A client may ask for failures to be mere warnings. They are not: a setting that is refused here
 * would have changed answers. */
static vn_status set(const vn_request *request, const Pb__ConfigRequest__Set *message)
{
    for (size_t i = 0; i < message->n_pairs; i++) {
        const Pb__KeyValue *pair = message->pairs[i];
        if (!pair->value)
            return VN_RAISE(request->err, INVALID_CONF_VALUE, pair->key, "null", "a value");
        VN_TRY(vn_session_set(request->client->session, pair->key, pair->value, request->err));
    }
    return VN_OK;
}

static vn_status unset(const vn_request *request, const Pb__ConfigRequest__Unset *message)
{
    for (size_t i = 0; i < message->n_keys; i++)
        VN_TRY(vn_session_set(request->client->session, message->keys[i], NULL, request->err));
    return VN_OK;
}

static vn_status get(const Pb__ConfigRequest__Get *message, answers *out, vn_error *err)
{
    for (size_t i = 0; i < message->n_keys; i++) {
        const char *value = vn_settings_get(out->settings, message->keys[i]);
        if (!value)
            return VN_RAISE(err, SETTING_NOT_FOUND, VN_FORMAT("\"%s\"", message->keys[i]));
        answer(out, message->keys[i], value);
    }
    return VN_OK;
}

static void get_option(const Pb__ConfigRequest__GetOption *message, answers *out)
{
    for (size_t i = 0; i < message->n_keys; i++)
        answer(out, message->keys[i], vn_settings_get(out->settings, message->keys[i]));
}

/* The client's default comes before the setting's own. */
static void get_with_default(const Pb__ConfigRequest__GetWithDefault *message, answers *out)
{
    for (size_t i = 0; i < message->n_pairs; i++) {
        const Pb__KeyValue *pair = message->pairs[i];
        bool is_set = vn_settings_is_set(out->settings, pair->key);
        answer(out, pair->key, is_set ? vn_settings_get(out->settings, pair->key) : pair->value);
    }
}

static void get_all(const Pb__ConfigRequest__GetAll *message, answers *out)
{
    const char *prefix = message->prefix ? message->prefix : "";
    size_t prefix_size = strlen(prefix);
    VN_FOR_EACH (name, vn_settings_list(out->arena, out->settings)) {
        if (strncmp(name, prefix, prefix_size) == 0)
            answer(out, name + prefix_size, vn_settings_get(out->settings, name));
    }
}

static void is_modifiable(const Pb__ConfigRequest__IsModifiable *message, answers *out)
{
    for (size_t i = 0; i < message->n_keys; i++)
        answer(out, message->keys[i], vn_setting_is_declared(message->keys[i]) ? "true" : "false");
}

static vn_status carry_out(const vn_request *request, const Pb__ConfigRequest__Operation *operation,
                           answers *out)
{
    switch (operation ? operation->op_type_case : 0) {
    case PB__CONFIG_REQUEST__OPERATION__OP_TYPE_SET:
        return set(request, operation->set);
    case PB__CONFIG_REQUEST__OPERATION__OP_TYPE_UNSET:
        return unset(request, operation->unset);
    case PB__CONFIG_REQUEST__OPERATION__OP_TYPE_GET:
        return get(operation->get, out, request->err);
    case PB__CONFIG_REQUEST__OPERATION__OP_TYPE_GET_OPTION:
        get_option(operation->get_option, out);
        return VN_OK;
    case PB__CONFIG_REQUEST__OPERATION__OP_TYPE_GET_WITH_DEFAULT:
        get_with_default(operation->get_with_default, out);
        return VN_OK;
    case PB__CONFIG_REQUEST__OPERATION__OP_TYPE_GET_ALL:
        get_all(operation->get_all, out);
        return VN_OK;
    case PB__CONFIG_REQUEST__OPERATION__OP_TYPE_IS_MODIFIABLE:
        is_modifiable(operation->is_modifiable, out);
        return VN_OK;
    default:
        return VN_RAISE(request->err, MALFORMED_REQUEST, "it has no operation");
    }
}

vn_status vn_handle_config(const vn_request *request)
{
    const Pb__ConfigRequest *message = request->message;
    answers found = {
        .arena = request->arena,
        .settings = vn_session_settings(request->client->session, request->arena),
    };
    VN_TRY(carry_out(request, message->operation, &found));

    Pb__ConfigResponse response = PB__CONFIG_RESPONSE__INIT;
    response.n_pairs = found.pairs.count;
    response.pairs = found.pairs.items;
    vn_reply(request, &response.base);
    return VN_OK;
}
