/* session/session.c - the engine's and the sessions' lifetimes and settings. */
#include "session/internal.h"
#include "text/zone.h"

#include <strings.h>

enum { MAX_THREADS = 4096 };

const vn_kernels *vn_kernels_named(const char *level)
{
    vn_cpu best = vn_cpu_detect();
    for (int cpu = VN_CPU_PORTABLE; cpu <= VN_CPU_AVX512; cpu++) {
        if (strcasecmp(level, vn_cpu_name((vn_cpu)cpu)) == 0)
            return vn_kernels_for(VN_MIN((vn_cpu)cpu, best));
    }
    return strcasecmp(level, "auto") == 0 ? vn_kernels_for(best) : NULL;
}

static vn_status check_simd_level(const char *level, vn_error *err)
{
    if (vn_kernels_named(level))
        return VN_OK;
    return VN_RAISE(err, INVALID_CONF_VALUE, vn_setting_name(VN_SETTING_SIMD_LEVEL), level,
                    "auto, avx512, avx2 or portable");
}

static vn_status check_time_zone(const char *name, vn_error *err)
{
    vn_arena *arena = vn_arena_create(NULL);
    bool exists = vn_zone_find(arena, vn_bytes_of(name)) != NULL;
    vn_arena_destroy(arena);
    if (exists)
        return VN_OK;
    return VN_RAISE(err, INVALID_ZONE_SETTING, vn_setting_name(VN_SETTING_TIME_ZONE), name);
}

vn_status vn_engine_create(const vn_settings *settings, vn_engine **out, vn_error *err)
{
    size_t limit = (size_t)vn_setting_number(settings, VN_SETTING_MEMORY_LIMIT);
    size_t n_threads = (size_t)vn_setting_number(settings, VN_SETTING_THREADS);
    if (n_threads > MAX_THREADS)
        return VN_RAISE(err, LIMIT_EXCEEDED, "threads", VN_FORMAT("%d", MAX_THREADS));
    VN_TRY(check_simd_level(vn_setting_text(settings, VN_SETTING_SIMD_LEVEL), err));
    vn_pool *pool;
    VN_TRY(vn_pool_create(n_threads > 0 ? n_threads : vn_cpu_count(), &pool, err));

    vn_arena *arena = vn_arena_create(NULL);
    vn_engine *engine = VN_NEW(arena, vn_engine);
    engine->arena = arena;
    engine->settings = vn_settings_copy(arena, settings);
    engine->budget.limit = limit > 0 ? limit : vn_budget_default_limit();
    engine->pool = pool;
    *out = engine;
    return VN_OK;
}

void vn_engine_destroy(vn_engine *engine)
{
    vn_pool_destroy(engine->pool);
    assert(engine->budget.used == 0);
    vn_arena_destroy(engine->arena);
}

static void destroy_lock(void *lock)
{
    pthread_mutex_destroy(lock);
}

vn_session *vn_session_create(vn_engine *engine)
{
    vn_arena *arena = vn_arena_create(&engine->budget);
    vn_session *session = VN_NEW(arena, vn_session);
    session->arena = arena;
    session->engine = engine;
    session->catalog = vn_catalog_new(vn_arena_child(arena));
    session->settings = vn_settings_copy(vn_arena_child(arena), engine->settings);
    pthread_mutex_init(&session->lock, NULL);
    vn_arena_own(arena, &session->lock, destroy_lock);
    return session;
}

void vn_session_destroy(vn_session *session)
{
    vn_arena_destroy(session->arena);
}

vn_settings *vn_session_settings(vn_session *session, vn_arena *arena)
{
    pthread_mutex_lock(&session->lock);
    vn_settings *copy = vn_settings_copy(arena, session->settings);
    pthread_mutex_unlock(&session->lock);
    return copy;
}

vn_status vn_session_set(vn_session *session, const char *name, const char *value, vn_error *err)
{
    if (strcmp(name, vn_setting_name(VN_SETTING_MEMORY_LIMIT)) == 0 ||
        strcmp(name, vn_setting_name(VN_SETTING_THREADS)) == 0)
        return value ? VN_RAISE(err, STATIC_SETTING, name) : VN_OK;
    if (value && strcmp(name, vn_setting_name(VN_SETTING_SIMD_LEVEL)) == 0)
        VN_TRY(check_simd_level(value, err));
    if (value && strcmp(name, vn_setting_name(VN_SETTING_TIME_ZONE)) == 0)
        VN_TRY(check_time_zone(value, err));
    const vn_settings *at_start = session->engine->settings;
    if (!value && vn_settings_is_set(at_start, name))
        value = vn_settings_get(at_start, name);

    vn_status status = VN_OK;
    pthread_mutex_lock(&session->lock);
    if (value)
        status = vn_settings_set(session->settings, name, value, err);
    else
        vn_settings_unset(session->settings, name);
    pthread_mutex_unlock(&session->lock);
    return status;
}
