/* analyzer/spark_functions.h - tells a function that Vonk lacks from a misspelt one. */
#ifndef VN_ANALYZER_SPARK_FUNCTIONS_H
#define VN_ANALYZER_SPARK_FUNCTIONS_H

#include "base/compiler.h"

/* Whether Spark 4.1 has a built-in function of this name, in any letter case. */
bool vn_is_spark_function(const char *name);

#endif
