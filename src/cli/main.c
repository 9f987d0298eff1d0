/* cli/main.c - the `vonk` command: reads the options and starts the shell or the server. */
#include "base/text.h"
#include "cli/shell.h"
#include "connect/server.h"
#include "functions/reference.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>

enum {
    EXIT_USAGE = 2,
    DEFAULT_PORT = 15002,
};

static const char usage[] =
    "Usage: vonk sql [-e SQL | -f FILE] [--conf KEY=VALUE]...\n"
    "       vonk serve [--port PORT] [--conf KEY=VALUE]...\n"
    "       vonk functions\n"
    "\n"
    "sql       runs Spark SQL statements, separated by semicolons, and prints their rows.\n"
    "          Without -e or -f it reads them from standard input.\n"
    "serve     is a Spark Connect server for PySpark, at sc://127.0.0.1:15002 by default.\n"
    "functions lists the SQL functions, in Markdown.\n"
    "\n"
    "Example: vonk sql -e 'SELECT count(*) FROM parquet.`sales.parquet`'\n";

typedef struct {
    vn_arena *arena;
    bool serves;
    const char *text;
    const char *path;
    vn_server_options server;
    vn_settings *settings;
    int exit_status;
} command;

static int refuse(const char *problem, const char *detail)
{
    (void)fprintf(stderr, "vonk: %s%s\n\n%s", problem, detail, usage);
    return EXIT_USAGE;
}

static int take_setting(command *self, const char *pair)
{
    const char *equals = strchr(pair, '=');
    if (!equals)
        return refuse("--conf takes KEY=VALUE, not ", pair);
    const char *key = vn_string_copy(self->arena, (vn_bytes){pair, (size_t)(equals - pair)});
    vn_error err;
    if (vn_settings_set(self->settings, key, equals + 1, &err) == VN_OK)
        return EXIT_SUCCESS;
    vn_print_error(&err);
    return EXIT_USAGE;
}

static int take_port(command *self, const char *text)
{
    char *end;
    long port = strtol(text, &end, 10);
    if (end == text || *end || port < 0 || port > UINT16_MAX)
        return refuse("--port takes a number from 0 to 65535, not ", text);
    self->server.port = (int)port;
    return EXIT_SUCCESS;
}

static int take_options(command *self, int argc, char **argv)
{
    static const struct option options[] = {
        {"conf", required_argument, NULL, 'c'}, {"port", required_argument, NULL, 'p'}, {0}};
    int status = EXIT_SUCCESS;
    while (status == EXIT_SUCCESS) {
        int option = getopt_long(argc, argv, ":e:f:", options, NULL);
        if (option == -1)
            return optind < argc ? refuse("unexpected argument ", argv[optind]) : EXIT_SUCCESS;
        if (option == 'c')
            status = take_setting(self, optarg);
        else if (option == 'p' && self->serves)
            status = take_port(self, optarg);
        else if (option == ':')
            status = refuse("a value must follow ", argv[optind - 1]);
        else if ((option != 'e' && option != 'f') || self->serves)
            status = refuse("this command has no such option: ", argv[optind - 1 - !!optarg]);
        else if (self->text || self->path)
            status = refuse("give only one -e or -f", "");
        else
            *(option == 'e' ? &self->text : &self->path) = optarg;
    }
    return status;
}

static int run_shell(const command *self, vn_session *session)
{
    if (self->text)
        return vn_shell_run_text(session, self->text);
    if (!self->path)
        return vn_shell_run_file(session, stdin, "standard input");
    FILE *file = fopen(self->path, "re");
    if (!file) {
        (void)fprintf(stderr, "vonk: cannot open %s: %s\n", self->path, strerror(errno));
        return EXIT_FAILURE;
    }
    int status = vn_shell_run_file(session, file, self->path);
    (void)fclose(file);
    return status;
}

static vn_status run_with_engine(command *self, vn_error *err)
{
    vn_engine *engine;
    VN_TRY(vn_engine_create(self->settings, &engine, err));
    vn_status status = VN_OK;
    if (self->serves) {
        status = vn_server_run(engine, &self->server, err);
    } else {
        vn_session *session = vn_session_create(engine);
        self->exit_status = run_shell(self, session);
        vn_session_destroy(session);
    }
    vn_engine_destroy(engine);
    return status;
}

static void *run(void *state)
{
    command *self = state;
    vn_error err;
    if (run_with_engine(self, &err) != VN_OK) {
        vn_print_error(&err);
        self->exit_status = EXIT_FAILURE;
    }
    return NULL;
}

/* The main thread's stack is too small for deep trees. */
static int run_on_deep_stack(command *self)
{
    vn_error err;
    pthread_t thread;
    if (vn_thread_start(run, self, &thread, &err) != VN_OK) {
        vn_print_error(&err);
        return EXIT_FAILURE;
    }
    pthread_join(thread, NULL);
    return self->exit_status;
}

static int list_functions(void)
{
    vn_arena *arena = vn_arena_create(NULL);
    int status = fputs(vn_function_reference(arena), stdout) < 0;
    vn_arena_destroy(arena);
    return status;
}

int main(int argc, char **argv)
{
    if (argc < 2)
        return refuse("name a command", "");
    if (strcmp(argv[argc - 1], "--help") == 0 || strcmp(argv[argc - 1], "-h") == 0)
        return fputs(usage, stdout) < 0;
    if (strcmp(argv[1], "functions") == 0)
        return argc > 2 ? refuse("unexpected argument ", argv[2]) : list_functions();
    command self = {.serves = strcmp(argv[1], "serve") == 0, .server.port = DEFAULT_PORT};
    if (!self.serves && strcmp(argv[1], "sql") != 0)
        return refuse("no such command: ", argv[1]);

    self.arena = vn_arena_create(NULL);
    self.settings = vn_settings_new(self.arena);
    int status = take_options(&self, argc - 1, argv + 1);
    if (status == EXIT_SUCCESS)
        status = run_on_deep_stack(&self);
    vn_arena_destroy(self.arena);
    return status;
}
