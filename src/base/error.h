/* base/error.h - a failure, as a Spark error condition with its parameters.
 *
 * An error holds all its text itself, so raising one allocates nothing, and it can be copied
 * between threads and outlive its query. Text that does not fit is cut at a character boundary. */
#ifndef VN_BASE_ERROR_H
#define VN_BASE_ERROR_H

#include "base/status.h"

/* Which of Spark's exceptions a client sees. */
typedef enum {
    VN_EXCEPTION_SPARK,
    VN_EXCEPTION_PARSE,
    VN_EXCEPTION_ANALYSIS,
    VN_EXCEPTION_ARITHMETIC,
    VN_EXCEPTION_NUMBER_FORMAT,
    VN_EXCEPTION_DATE_TIME,
    VN_EXCEPTION_ARRAY_INDEX,
    VN_EXCEPTION_ILLEGAL_ARGUMENT,
    VN_EXCEPTION_NO_SUCH_ELEMENT,
    VN_EXCEPTION_UNSUPPORTED,
    VN_EXCEPTION_RUNTIME,
    VN_EXCEPTION_UPGRADE,
    VN_EXCEPTION_SQL,
} vn_exception;

typedef enum {
#define VN_ERROR(id, ...) VN_ERROR_##id,
#include "base/errors.def"
#undef VN_ERROR
} vn_error_code;

#define VN_COUNT_TEXTS(...) (sizeof((const char *[]){"", ##__VA_ARGS__}) / sizeof(char *) - 1)

enum {
#define VN_ERROR(id, condition, state, exception, message, ...)                                    \
    VN_ERROR_ARITY_##id = VN_COUNT_TEXTS(__VA_ARGS__),
#include "base/errors.def"
#undef VN_ERROR
};

enum {
    VN_ERROR_MAX_PARAMETERS = 6,
    VN_ERROR_PARAMETER_SIZE = 512,
    VN_ERROR_MESSAGE_SIZE = 2048,
};

typedef struct {
    const char *condition;
    const char *sql_state;
    vn_exception exception;
    const char *message;
    size_t n_parameters;
    const char *parameters[VN_ERROR_MAX_PARAMETERS];
} vn_error_info;

struct vn_error {
    vn_error_code code;
    const vn_error_info *info;
    char message[VN_ERROR_MESSAGE_SIZE]; /* "[CONDITION] what happened SQLSTATE: 42000" */
    char values[VN_ERROR_MAX_PARAMETERS][VN_ERROR_PARAMETER_SIZE];
    uint32_t line;                         /* from 1; 0 when the error has no place */
    uint32_t position;                     /* characters before the place on its line */
    char excerpt[VN_ERROR_PARAMETER_SIZE]; /* that line, and under it carets that mark the place */
};

void vn_error_fill(vn_error *err, vn_error_code code, const char *const *values);

/* Says where an error is, unless it already has a place: the innermost caller knows best. */
void vn_error_locate(vn_error *err, vn_origin origin);

static inline VN_MUST_USE vn_status vn_error_raise(vn_error *err, vn_origin origin,
                                                   vn_error_code code, const char *const *values)
{
    vn_error_fill(err, code, values);
    vn_error_locate(err, origin);
    return VN_FAILED;
}

/* Fills `err` and yields VN_FAILED. A wrong number of parameters does not compile. */
#define VN_RAISE_AT(err, origin, id, ...)                                                          \
    ((void)sizeof(char[VN_COUNT_TEXTS(__VA_ARGS__) == VN_ERROR_ARITY_##id ? 1 : -1]),              \
     vn_error_raise(err, origin, VN_ERROR_##id, (const char *[]){"", ##__VA_ARGS__} + 1))
#define VN_RAISE(err, id, ...) VN_RAISE_AT(err, (vn_origin){0}, id, ##__VA_ARGS__)

/* Formats a parameter into storage that lasts until the end of the enclosing block. */
#define VN_FORMAT(...) vn_error_format((char[VN_ERROR_PARAMETER_SIZE]){0}, __VA_ARGS__)
const char *vn_error_format(char *storage, const char *format, ...) VN_PRINTF(2, 3);

#endif
