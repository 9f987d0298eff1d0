/* formats/parquet/parquet.h - Parquet files as a source. README.md has the design. */
#ifndef VN_FORMATS_PARQUET_PARQUET_H
#define VN_FORMATS_PARQUET_PARQUET_H

#include "formats/format.h"

VN_MUST_USE vn_format_open vn_parquet_open;

#endif
