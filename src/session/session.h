/* session/session.h - the engine, its sessions, and the life of a query. */
#ifndef VN_SESSION_SESSION_H
#define VN_SESSION_SESSION_H

#include "exec/execute.h"

/* The threads and the memory budget of one process. */
typedef struct vn_engine vn_engine;

/* Settings and temporary views. Several threads may run queries in one session at once. */
typedef struct vn_session vn_session;

/* One statement. Only vn_query_cancel may be called from a second thread. */
typedef struct vn_query vn_query;

/* Sessions start with a copy of `settings`. */
VN_MUST_USE vn_status vn_engine_create(const vn_settings *settings, vn_engine **out, vn_error *err);
void vn_engine_destroy(vn_engine *engine);

vn_session *vn_session_create(vn_engine *engine);

/* The session's memory goes when its last query has been destroyed too. */
void vn_session_destroy(vn_session *session);

/* A copy, in `arena`, of the settings as they are now. */
vn_settings *vn_session_settings(vn_session *session, vn_arena *arena);

/* A NULL value restores the engine's. */
VN_MUST_USE vn_status vn_session_set(vn_session *session, const char *name, const char *value,
                                     vn_error *err);

vn_query *vn_query_create(vn_session *session);
void vn_query_destroy(vn_query *query);

/* For parsing and for building plans. Failures of the calls below are in its `err`. */
vn_context *vn_query_context(vn_query *query);

/* Analyzes a query. A command is carried out, and its result becomes the query's rows. */
VN_MUST_USE vn_status vn_query_prepare(vn_query *query, const vn_node *plan);

/* The rest need a prepared query. */
vn_fields vn_query_schema(vn_query *query);

/* The text of EXPLAIN [EXTENDED]. */
VN_MUST_USE vn_status vn_query_explain(vn_query *query, bool is_extended, const char **out);

VN_MUST_USE vn_status vn_query_run(vn_query *query, vn_receiver *receive, void *state);

/* Makes vn_query_run fail soon. */
void vn_query_cancel(vn_query *query);

/* After a run: the operators, parents first. */
vn_metrics vn_query_metrics(vn_query *query);

#endif
