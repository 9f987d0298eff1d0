/* base/settings.h - a session's configuration. A query works on a copy that does not change.
 *
 * A name is one of three things: a row of settings.def, which Vonk or its clients act on; a row of
 * fixed_settings.def, which would change answers and so keeps Spark's default; or anything else,
 * such as tuning and users' own keys, which is only stored. */
#ifndef VN_BASE_SETTINGS_H
#define VN_BASE_SETTINGS_H

#include "base/list.h"

typedef enum {
#define VN_SETTING(id, ...) VN_SETTING_##id,
#include "base/settings.def"
#undef VN_SETTING
    VN_N_SETTINGS
} vn_setting;

typedef struct vn_settings vn_settings;

/* The defaults. */
vn_settings *vn_settings_new(vn_arena *arena);
vn_settings *vn_settings_copy(vn_arena *arena, const vn_settings *settings);

/* Checks `value` against the setting's kind. Texts read earlier for this name do not outlast it. */
VN_MUST_USE vn_status vn_settings_set(vn_settings *settings, const char *name, const char *value,
                                      vn_error *err);

/* Back to the default, or to nothing. */
void vn_settings_unset(vn_settings *settings, const char *name);

/* What was set, else the default, else NULL. */
const char *vn_settings_get(const vn_settings *settings, const char *name);

bool vn_settings_is_set(const vn_settings *settings, const char *name);

/* The names that were set, in order of their bytes. */
vn_names vn_settings_list(vn_arena *arena, const vn_settings *settings);

/* Whether the name is a row of settings.def. */
bool vn_setting_is_declared(const char *name);

const char *vn_setting_name(vn_setting setting);
bool vn_setting_flag(const vn_settings *settings, vn_setting setting);
int64_t vn_setting_number(const vn_settings *settings, vn_setting setting); /* COUNT or SIZE */
const char *vn_setting_text(const vn_settings *settings, vn_setting setting);

#endif
