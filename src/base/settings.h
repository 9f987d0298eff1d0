/* base/settings.h - a session's configuration. A query works on a copy that does not change. */
#ifndef VN_BASE_SETTINGS_H
#define VN_BASE_SETTINGS_H

#include "base/arena.h"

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

/* Checks `value` against the setting's kind. */
VN_MUST_USE vn_status vn_settings_set(vn_settings *settings, const char *name, const char *value,
                                      vn_error *err);

bool vn_setting_flag(const vn_settings *settings, vn_setting setting);
int64_t vn_setting_number(const vn_settings *settings, vn_setting setting); /* COUNT or SIZE */
const char *vn_setting_text(const vn_settings *settings, vn_setting setting);

#endif
