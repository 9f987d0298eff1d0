/* cli/shell.h - `vonk sql`: runs statements and prints their rows as spark-sql does. */
#ifndef VN_CLI_SHELL_H
#define VN_CLI_SHELL_H

#include "session/session.h"

#include <stdio.h>

/* Each returns the exit status. A script stops at its first error, unless a person is typing it. */
int vn_shell_run_text(vn_session *session, const char *script);
int vn_shell_run_file(vn_session *session, FILE *file, const char *name);

void vn_print_error(const vn_error *err);

#endif
