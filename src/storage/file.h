/* storage/file.h - reads from a local file, which must still be as it was when it was listed.
 *
 * Files are read with pread and never mapped: a mapped file that shrinks kills the process. */
#ifndef VN_STORAGE_FILE_H
#define VN_STORAGE_FILE_H

#include "base/arena.h"

/* One version of a file. */
typedef struct {
    const char *path; /* absolute */
    uint64_t size;
    int64_t modified_nanos;
} vn_file_info;

typedef struct {
    const vn_file_info *info;
    int descriptor;
} vn_file;

struct stat;
vn_file_info vn_file_info_of(const char *path, const struct stat *status);

/* Fails if the file is gone or has changed. */
VN_MUST_USE vn_status vn_file_check(const vn_file_info *info, vn_error *err);

/* Checks as above. The file is closed with `owner`. */
VN_MUST_USE vn_status vn_file_open(vn_arena *owner, const vn_file_info *info, vn_file **out,
                                   vn_error *err);

/* Reads exactly `size` bytes. Any thread may call it. */
VN_MUST_USE vn_status vn_file_read(const vn_file *file, uint64_t offset, size_t size, void *out,
                                   vn_error *err);

#endif
