/* formats/format.h - what a format gives to source.c, and may use of it. */
#ifndef VN_FORMATS_FORMAT_H
#define VN_FORMATS_FORMAT_H

#include "formats/source.h"
#include "storage/listing.h"

/* Makes a source over `files`, complete but for its location. */
typedef vn_status vn_format_open(vn_arena *arena, const vn_settings *settings,
                                 const vn_source_request *request, vn_file_infos files,
                                 vn_source **out, vn_error *err);

/* Fails if an option in `unsupported` is given any other value than it has there. */
VN_MUST_USE vn_status vn_refuse_options(vn_options given, const vn_option *unsupported, size_t n,
                                        vn_error *err);

#endif
