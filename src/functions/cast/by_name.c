/* functions/cast/by_name.c - int(x) and its like, which are casts. Their column is named as x is.
 */
#include "functions/form.h"

#define CAST_TO(type)                                                                              \
    VN_STRICT, VN_FORMS({"any -> ?", .sql = "CAST($1 AS " type ")"}), .print = "$1"

const vn_function vn_cast_functions[] = {
    {"boolean", CAST_TO("BOOLEAN"), .example = "boolean('yes')", .answer = "true"},
    {"tinyint", CAST_TO("TINYINT"), .example = "tinyint(1.9)", .answer = "1"},
    {"smallint", CAST_TO("SMALLINT"), .example = "smallint('12')", .answer = "12"},
    {"int", CAST_TO("INT"), .example = "int(-1.9)", .answer = "-1"},
    {"bigint", CAST_TO("BIGINT"), .example = "bigint(true)", .answer = "1"},
    {"float", CAST_TO("FLOAT"), .example = "float(1)", .answer = "1.0"},
    {"double", CAST_TO("DOUBLE"), .example = "double('1e7')", .answer = "1.0E7"},
    {"decimal", CAST_TO("DECIMAL"), .example = "decimal(1.5)", .answer = "2"},
    {"date", CAST_TO("DATE"), .example = "date('2024-2-9')", .answer = "2024-02-09"},
    {"timestamp", CAST_TO("TIMESTAMP"), .example = "timestamp(1)", .answer = "1970-01-01 00:00:01"},
    {"binary", CAST_TO("BINARY"), .example = "hex(binary('a'))", .answer = "61"},
    {"string", CAST_TO("STRING"), .example = "string(1.50)", .answer = "1.50"},
    {0},
};
