/* base/settings.c - parses and keeps the values of the settings table. */
#include "base/settings.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

typedef enum {
    KIND_FLAG,
    KIND_COUNT,
    KIND_SIZE,
    KIND_TEXT,
} setting_kind;

static const struct {
    const char *name;
    setting_kind kind;
    const char *default_text;
} table[] = {
#define VN_SETTING(id, name, kind, default_text, meaning) {name, KIND_##kind, default_text},
#include "base/settings.def"
#undef VN_SETTING
};

struct vn_settings {
    vn_arena *arena;
    const char *texts[VN_N_SETTINGS];
    int64_t numbers[VN_N_SETTINGS];
};

/* "512m", "2GB": binary multiples, as Spark reads them. */
static bool parse_number(const char *text, bool takes_unit, int64_t *out)
{
    static const char units[] = "kmgt";
    char *rest;
    errno = 0;
    *out = strtoll(text, &rest, 10);
    if (errno != 0 || rest == text || *out < 0)
        return false;
    const char *unit = takes_unit && *rest ? strchr(units, tolower(*rest)) : NULL;
    if (unit && __builtin_mul_overflow(*out, INT64_C(1024) << (10 * (unit - units)), out))
        return false;
    rest += unit != NULL;
    rest += takes_unit && tolower(*rest) == 'b';
    return *rest == '\0';
}

static bool parse(setting_kind kind, const char *text, int64_t *out)
{
    *out = strcasecmp(text, "true") == 0;
    if (kind == KIND_FLAG)
        return *out || strcasecmp(text, "false") == 0;
    return kind == KIND_TEXT || parse_number(text, kind == KIND_SIZE, out);
}

vn_settings *vn_settings_new(vn_arena *arena)
{
    vn_settings *settings = VN_NEW(arena, vn_settings);
    settings->arena = arena;
    for (size_t i = 0; i < VN_N_SETTINGS; i++) {
        settings->texts[i] = table[i].default_text;
        parse(table[i].kind, table[i].default_text, &settings->numbers[i]);
    }
    return settings;
}

vn_settings *vn_settings_copy(vn_arena *arena, const vn_settings *settings)
{
    vn_settings *copy = vn_arena_copy(arena, settings, sizeof *settings);
    copy->arena = arena;
    for (size_t i = 0; i < VN_N_SETTINGS; i++)
        copy->texts[i] = vn_string_copy(arena, vn_bytes_of(settings->texts[i]));
    return copy;
}

vn_status vn_settings_set(vn_settings *settings, const char *name, const char *value, vn_error *err)
{
    static const char *const wanted[] = {"true or false", "a whole number", "a size such as 512m"};
    for (size_t i = 0; i < VN_N_SETTINGS; i++) {
        if (strcmp(table[i].name, name) != 0)
            continue;
        int64_t number;
        if (!parse(table[i].kind, value, &number))
            return VN_RAISE(err, INVALID_CONF_VALUE, name, value, wanted[table[i].kind]);
        settings->texts[i] = vn_string_copy(settings->arena, vn_bytes_of(value));
        settings->numbers[i] = number;
        return VN_OK;
    }
    return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("the setting %s", name));
}

bool vn_setting_flag(const vn_settings *settings, vn_setting setting)
{
    return settings->numbers[setting] != 0;
}

int64_t vn_setting_number(const vn_settings *settings, vn_setting setting)
{
    return settings->numbers[setting];
}

const char *vn_setting_text(const vn_settings *settings, vn_setting setting)
{
    return settings->texts[setting];
}
