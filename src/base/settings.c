/* base/settings.c - parses and keeps the values of the settings table. */
#include "base/settings.h"

#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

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

static const struct {
    const char *name;
    const char *value;
} fixed_table[] = {
#define VN_FIXED_SETTING(name, value) {name, value},
#include "base/fixed_settings.def"
#undef VN_FIXED_SETTING
};

enum {
    ZONE_NAME_SIZE = 64,
    MAX_ENTRIES = 4096, /* every query copies them */
};

/* On the heap, so that setting a name again frees its old value. */
typedef struct entry {
    struct entry *next;
    const char *value;
    char name[];
} entry;

struct vn_settings {
    entry *entries; /* what was set, sorted by name */
    const char *texts[VN_N_SETTINGS];
    int64_t numbers[VN_N_SETTINGS];
    char machine_zone[ZONE_NAME_SIZE];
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

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* VN_N_SETTINGS when the table does not have it. */
static vn_setting find_row(const char *name)
{
    vn_setting row = 0;
    while (row < VN_N_SETTINGS && strcmp(table[row].name, name) != 0)
        row++;
    return row;
}

/* The one value that the setting may have, or NULL if it is free. */
static const char *fixed_value(const char *name)
{
    for (size_t i = 0; i < VN_COUNT_OF(fixed_table); i++) {
        if (strcmp(fixed_table[i].name, name) == 0)
            return fixed_table[i].value;
    }
    return starts_with(name, "spark.sql.legacy.") ? "false" : NULL;
}

static void set_row(vn_settings *settings, vn_setting row, const char *text)
{
    settings->texts[row] = text;
    parse(table[row].kind, text, &settings->numbers[row]);
}

static void reset_row(vn_settings *settings, vn_setting row)
{
    bool is_zone = row == VN_SETTING_TIME_ZONE;
    set_row(settings, row, is_zone ? settings->machine_zone : table[row].default_text);
}

static void free_entries(void *item)
{
    vn_settings *settings = item;
    while (settings->entries) {
        entry *first = settings->entries;
        settings->entries = first->next;
        free(first);
    }
}

static vn_settings *new_defaults(vn_arena *arena, const char machine_zone[ZONE_NAME_SIZE])
{
    vn_settings *settings = VN_NEW(arena, vn_settings);
    vn_arena_own(arena, settings, free_entries);
    memcpy(settings->machine_zone, machine_zone, ZONE_NAME_SIZE);
    for (vn_setting row = 0; row < VN_N_SETTINGS; row++)
        reset_row(settings, row);
    return settings;
}

/* Where the name's entry is, or would go. */
static entry **find_link(entry *const *link, const char *name)
{
    while (*link && strcmp((*link)->name, name) < 0)
        link = &(*link)->next;
    return (entry **)link;
}

static const entry *find_entry(const vn_settings *settings, const char *name)
{
    const entry *found = *find_link(&settings->entries, name);
    return found && strcmp(found->name, name) == 0 ? found : NULL;
}

/* Puts a new entry at `link`, in place of any of the same name. */
static void put(vn_settings *settings, entry **link, const char *name, const char *value)
{
    size_t name_size = strlen(name) + 1;
    entry *fresh = vn_heap_take(sizeof *fresh + name_size + strlen(value) + 1);
    memcpy(fresh->name, name, name_size);
    fresh->value = strcpy(fresh->name + name_size, value);

    bool replaces = *link && strcmp((*link)->name, name) == 0;
    fresh->next = replaces ? (*link)->next : *link;
    if (replaces)
        free(*link);
    *link = fresh;

    vn_setting row = find_row(fresh->name);
    if (row < VN_N_SETTINGS)
        set_row(settings, row, fresh->value);
}

vn_settings *vn_settings_new(vn_arena *arena)
{
    UChar wide[ZONE_NAME_SIZE] = {0};
    UErrorCode code = U_ZERO_ERROR;
    ucal_getHostTimeZone(wide, ZONE_NAME_SIZE - 1, &code);
    char zone[ZONE_NAME_SIZE] = {0};
    u_strToUTF8(zone, ZONE_NAME_SIZE - 1, NULL, wide, -1, &code);
    return new_defaults(arena, zone);
}

vn_settings *vn_settings_copy(vn_arena *arena, const vn_settings *settings)
{
    vn_settings *copy = new_defaults(arena, settings->machine_zone);
    entry **end = &copy->entries;
    for (const entry *at = settings->entries; at; at = at->next) {
        put(copy, end, at->name, at->value);
        end = &(*end)->next;
    }
    return copy;
}

static vn_status check(const char *name, const char *value, vn_error *err)
{
    static const char *const wanted[] = {"true or false", "a whole number", "a size such as 512m"};
    vn_setting row = find_row(name);
    if (row < VN_N_SETTINGS) {
        int64_t number;
        if (!parse(table[row].kind, value, &number))
            return VN_RAISE(err, INVALID_CONF_VALUE, name, value, wanted[table[row].kind]);
        return VN_OK;
    }
    if (starts_with(name, "spark.vonk."))
        return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("the setting %s", name));
    const char *fixed = fixed_value(name);
    if (fixed && strcasecmp(fixed, value) != 0)
        return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("the setting %s=%s", name, value));
    return VN_OK;
}

static size_t count_entries(const vn_settings *settings)
{
    size_t count = 0;
    for (const entry *at = settings->entries; at; at = at->next)
        count++;
    return count;
}

vn_status vn_settings_set(vn_settings *settings, const char *name, const char *value, vn_error *err)
{
    VN_TRY(check(name, value, err));
    if (count_entries(settings) == MAX_ENTRIES && !find_entry(settings, name))
        return VN_RAISE(err, LIMIT_EXCEEDED, "a session's settings", VN_FORMAT("%d", MAX_ENTRIES));
    put(settings, find_link(&settings->entries, name), name, value);
    return VN_OK;
}

void vn_settings_unset(vn_settings *settings, const char *name)
{
    entry **link = find_link(&settings->entries, name);
    entry *found = *link;
    if (!found || strcmp(found->name, name) != 0)
        return;
    vn_setting row = find_row(name);
    if (row < VN_N_SETTINGS)
        reset_row(settings, row);
    *link = found->next;
    free(found);
}

const char *vn_settings_get(const vn_settings *settings, const char *name)
{
    vn_setting row = find_row(name);
    if (row < VN_N_SETTINGS)
        return settings->texts[row];
    const entry *found = find_entry(settings, name);
    if (found)
        return found->value;
    const char *fixed = fixed_value(name);
    return fixed && *fixed ? fixed : NULL;
}

bool vn_settings_is_set(const vn_settings *settings, const char *name)
{
    return find_entry(settings, name) != NULL;
}

vn_names vn_settings_list(vn_arena *arena, const vn_settings *settings)
{
    vn_names names = {0};
    for (const entry *at = settings->entries; at; at = at->next)
        VN_PUSH(arena, &names, vn_string_copy(arena, vn_bytes_of(at->name)));
    return names;
}

bool vn_setting_is_declared(const char *name)
{
    return find_row(name) < VN_N_SETTINGS;
}

const char *vn_setting_name(vn_setting setting)
{
    return table[setting].name;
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
