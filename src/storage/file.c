/* storage/file.c - open, stat and pread, with errors that name the file. */
#include "storage/file.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

vn_file_info vn_file_info_of(const char *path, const struct stat *status)
{
    uint64_t seconds = (uint64_t)status->st_mtim.tv_sec;
    uint64_t nanos = seconds * 1000000000 + (uint64_t)status->st_mtim.tv_nsec;
    return (vn_file_info){path, (uint64_t)status->st_size, (int64_t)nanos};
}

static vn_status raise_errno(const vn_file_info *info, vn_error *err)
{
    if (errno == ENOENT)
        return VN_RAISE(err, FILE_NOT_EXIST, info->path);
    return VN_RAISE(err, FILE_UNREADABLE, info->path, VN_FORMAT("%m"));
}

static vn_status raise_changed(const vn_file_info *info, vn_error *err)
{
    return VN_RAISE(err, FILE_UNREADABLE, info->path,
                    "the file has changed since it was listed; create the view or DataFrame again");
}

static vn_status check_version(const vn_file_info *info, const struct stat *status, vn_error *err)
{
    vn_file_info now = vn_file_info_of(info->path, status);
    if (now.size != info->size || now.modified_nanos != info->modified_nanos)
        return raise_changed(info, err);
    return VN_OK;
}

vn_status vn_file_check(const vn_file_info *info, vn_error *err)
{
    struct stat status;
    if (stat(info->path, &status) != 0)
        return raise_errno(info, err);
    return check_version(info, &status, err);
}

static void close_file(void *file)
{
    close(((vn_file *)file)->descriptor);
}

vn_status vn_file_open(vn_arena *owner, const vn_file_info *info, vn_file **out, vn_error *err)
{
    /* Without O_NONBLOCK, a pipe put in the file's place would hold the thread for ever. */
    int descriptor = open(info->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return raise_errno(info, err);
    vn_file *file = VN_NEW(owner, vn_file);
    *file = (vn_file){info, descriptor};
    vn_arena_own(owner, file, close_file);

    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return raise_errno(info, err);
    VN_TRY(check_version(info, &status, err));
    *out = file;
    return VN_OK;
}

vn_status vn_file_read(const vn_file *file, uint64_t offset, size_t size, void *out, vn_error *err)
{
    for (size_t done = 0; done < size;) {
        ssize_t got = TEMP_FAILURE_RETRY(
            pread(file->descriptor, (char *)out + done, size - done, (off_t)(offset + done)));
        if (got < 0)
            return raise_errno(file->info, err);
        if (got == 0)
            return raise_changed(file->info, err);
        done += (size_t)got;
    }
    return VN_OK;
}
