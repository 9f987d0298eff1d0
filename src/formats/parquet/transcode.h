/* formats/parquet/transcode.h - the DELTA encodings and BYTE_STREAM_SPLIT, rewritten as PLAIN.
 *
 * Such a page is decoded whole when it is loaded, and then read like any plain one. */
#ifndef VN_FORMATS_PARQUET_TRANSCODE_H
#define VN_FORMATS_PARQUET_TRANSCODE_H

#include "formats/parquet/pages.h"

typedef struct {
    vn_page_buffer plain;
    vn_page_buffer lengths;
    vn_page_buffer prefix_lengths;
} vn_transcoder;

/* Replaces `*values`, those of the current page. The result lasts until the next call. */
VN_MUST_USE vn_status vn_transcode(vn_transcoder *transcoder, const vn_pages *pages,
                                   vn_cursor *values, vn_error *err);

#endif
