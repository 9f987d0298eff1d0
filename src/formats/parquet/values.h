/* formats/parquet/values.h - a column chunk's values, page by page, as vectors. It knows nothing
 * of rows: NULLs and nesting are its callers' matter. */
#ifndef VN_FORMATS_PARQUET_VALUES_H
#define VN_FORMATS_PARQUET_VALUES_H

#include "formats/parquet/conversion.h"
#include "formats/parquet/plain.h"
#include "formats/parquet/rle.h"
#include "formats/parquet/transcode.h"

/* Start with `pages` and `conversion`, and the rest zero. */
typedef struct {
    vn_pages pages;
    const vn_parquet_conversion *conversion;
    vn_vector dictionary; /* without a type until it is loaded */
    uint64_t dictionary_id;
    vn_plain plain; /* the loaded page is read through one of these two */
    vn_rle runs;
    vn_transcoder transcoder;
} vn_parquet_values;

/* Loads the current page of `pages`, and gives its levels. */
VN_MUST_USE vn_status vn_parquet_values_load(vn_parquet_values *values, vn_page *page,
                                             vn_error *err);

/* Loads the dictionary, unless that has been done. */
VN_MUST_USE vn_status vn_parquet_values_load_dictionary(vn_parquet_values *values, vn_error *err);

/* Up to a batch of values of the loaded page, perhaps none, as a flat or a dictionary vector. It
 * may point into the page. No call may go back to before the end of an earlier one's picks. */
VN_MUST_USE vn_status vn_parquet_values_read(vn_parquet_values *values, vn_picks picks,
                                             vn_arena *arena, vn_vector *out, vn_error *err);

#endif
