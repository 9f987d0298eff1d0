/* cli/shell.c - rows go to standard output, separated by tabs; all else goes to standard error. */
#include "cli/shell.h"

#include "base/clock.h"
#include "base/text.h"
#include "functions/cast.h"
#include "sql/parser.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    vn_scratch scratch;
    VN_LIST(vn_bound *) to_text;
    size_t n_rows;
} printer;

void vn_print_error(const vn_error *err)
{
    if (err->line > 0)
        (void)fprintf(stderr, "%s; line %u pos %u\n%s\n", err->message, err->line, err->position,
                      err->excerpt);
    else
        (void)fprintf(stderr, "%s\n", err->message);
}

static vn_status print_batch(void *state, const vn_batch *batch, vn_error *err)
{
    printer *self = state;
    vn_arena_reset(self->scratch.arena);
    vn_vector *texts = VN_UNINITIALISED(self->scratch.arena, vn_vector, batch->n_columns);
    for (size_t i = 0; i < batch->n_columns; i++) {
        vn_batch column = {batch->n_rows, 1, &batch->columns[i]};
        VN_TRY(
            vn_bound_apply(self->to_text.items[i], &self->scratch, &column, NULL, &texts[i], err));
    }
    for (size_t row = 0; row < batch->n_rows; row++) {
        for (size_t i = 0; i < batch->n_columns; i++) {
            vn_bytes cell = vn_vector_value(&texts[i], row).bytes;
            if (i > 0)
                putchar_unlocked('\t');
            fwrite_unlocked(cell.data, 1, cell.size, stdout);
        }
        putchar_unlocked('\n');
    }
    self->n_rows += batch->n_rows;
    return fflush(stdout) == 0 ? VN_OK : VN_RAISE(err, SYSTEM, "write the rows", strerror(errno));
}

static vn_status run_query(vn_query *query, const char *statement, printer *rows)
{
    vn_context *context = vn_query_context(query);
    vn_arena *arena = context->arena;
    const vn_node *plan;
    VN_TRY(vn_parse_statement(context, vn_string_copy(arena, vn_bytes_of(statement)), &plan));
    VN_TRY(vn_query_prepare(query, plan));
    rows->scratch = (vn_scratch){vn_arena_child(arena), context->environment.kernels};
    VN_FOR_EACH (field, vn_query_schema(query)) {
        vn_bound *to_text;
        VN_TRY(vn_to_text_bind(arena, &context->environment, field.type, VN_STYLE_SHELL, &to_text,
                               context->err));
        VN_PUSH(arena, &rows->to_text, to_text);
    }
    return vn_query_run(query, print_batch, rows);
}

static bool run_statement(vn_session *session, const char *statement)
{
    int64_t start = vn_monotonic_nanos();
    vn_query *query = vn_query_create(session);
    printer rows = {0};
    bool succeeded = run_query(query, statement, &rows) == VN_OK;
    if (succeeded) {
        (void)fprintf(stderr, "Time taken: %.3f seconds",
                      (double)(vn_monotonic_nanos() - start) / 1e9);
        (void)fprintf(stderr, rows.n_rows > 0 ? ", Fetched %zu row(s)\n" : "\n", rows.n_rows);
    } else {
        vn_print_error(vn_query_context(query)->err);
    }
    vn_query_destroy(query);
    return succeeded;
}

static bool run_statements(vn_session *session, vn_names statements)
{
    VN_FOR_EACH (statement, statements) {
        if (!run_statement(session, statement))
            return false;
    }
    return true;
}

int vn_shell_run_text(vn_session *session, const char *script)
{
    vn_arena *arena = vn_arena_create(NULL);
    const char *rest;
    vn_names statements = vn_split_statements(arena, script, &rest);
    if (rest)
        VN_PUSH(arena, &statements, rest);
    bool succeeded = run_statements(session, statements);
    vn_arena_destroy(arena);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Runs the statements that `pending` completes, and leaves the rest in it. */
static bool run_complete(vn_session *session, vn_text *pending)
{
    vn_arena *arena = vn_arena_create(NULL);
    const char *rest;
    bool succeeded =
        run_statements(session, vn_split_statements(arena, vn_text_string(pending), &rest));
    rest = vn_string_copy(arena, vn_bytes_of(rest ? rest : ""));
    vn_arena_reset(pending->arena);
    *pending = (vn_text){.arena = pending->arena};
    vn_text_append(pending, rest);
    vn_arena_destroy(arena);
    return succeeded;
}

/* Statements run as soon as their lines are in, so that a pipe can hold a conversation. */
static int run_lines(vn_session *session, FILE *file, const char *name, vn_text *pending,
                     char **line)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    bool is_typed = isatty(fileno(file));
    size_t capacity = 0;
    for (size_t number = 1;; number++) {
        if (is_typed)
            (void)fputs(pending->size > 0 ? "    > " : "vonk> ", stderr);
        ssize_t size = getline(line, &capacity, file);
        if (size < 0)
            break;
        if (strlen(*line) != (size_t)size) {
            (void)fprintf(stderr, "vonk: %s has a NUL byte on line %zu; save it as UTF-8\n", name,
                          number);
            return EXIT_FAILURE;
        }
        bool has_mark = number == 1 && strncmp(*line, byte_order_mark, 3) == 0;
        vn_text_append(pending, *line + (has_mark ? 3 : 0));
        if (strchr(*line, ';') && !run_complete(session, pending) && !is_typed)
            return EXIT_FAILURE;
    }
    if (!ferror(file))
        return vn_shell_run_text(session, vn_text_string(pending));
    (void)fprintf(stderr, "vonk: cannot read %s: %s\n", name, strerror(errno));
    return EXIT_FAILURE;
}

int vn_shell_run_file(vn_session *session, FILE *file, const char *name)
{
    vn_text pending = {.arena = vn_arena_create(NULL)};
    char *line = NULL;
    int status = run_lines(session, file, name, &pending, &line);
    free(line);
    vn_arena_destroy(pending.arena);
    return status;
}
