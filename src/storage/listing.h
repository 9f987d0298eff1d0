/* storage/listing.h - the data files that a path stands for, by Spark's rules. */
#ifndef VN_STORAGE_LISTING_H
#define VN_STORAGE_LISTING_H

#include "base/list.h"
#include "storage/file.h"

typedef VN_LIST(vn_file_info) vn_file_infos;

/* Appends the file at `path`, or the files directly in the folder, sorted by name. The path may
 * be a glob or a file: URI. Names that start with `.` or `_` are left out. */
VN_MUST_USE vn_status vn_list_files(vn_arena *arena, const char *path, vn_file_infos *files,
                                    vn_error *err);

#endif
