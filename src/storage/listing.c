/* storage/listing.c - paths, globs and folders to a sorted list of files. */
#include "storage/listing.h"

#include "base/text.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define GLOB_MARKS "*?[{\\"

/* How far below a folder to look for partitions. It also ends cycles of links. */
enum { MAX_FOLDER_DEPTH = 16 };

static vn_status raise_errno(const char *path, vn_error *err)
{
    if (errno == ENOENT || errno == ENOTDIR)
        return VN_RAISE(err, PATH_NOT_FOUND, VN_FORMAT("file:%s", path));
    return VN_RAISE(err, FILE_UNREADABLE, path, VN_FORMAT("%m"));
}

static bool is_hidden(const char *name)
{
    const char *suffix = strrchr(name, '.');
    if (suffix && strcmp(suffix, "._COPYING_") == 0)
        return true;
    return name[0] == '.' || (name[0] == '_' && !strchr(name, '='));
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static vn_status read_names(vn_arena *arena, const char *folder, vn_names *names, vn_error *err)
{
    DIR *directory = opendir(folder);
    if (!directory)
        return raise_errno(folder, err);
    errno = 0;
    for (const struct dirent *entry; (entry = readdir(directory)); errno = 0)
        VN_PUSH(arena, names, vn_string_copy(arena, vn_bytes_of(entry->d_name)));
    vn_status status = errno != 0 ? raise_errno(folder, err) : VN_OK;
    closedir(directory);
    if (names->count > 0)
        qsort(names->items, names->count, sizeof *names->items, compare_names);
    return status;
}

/* Spark reads no files of a subfolder, unless it is a partition. */
static vn_status list_folder(vn_arena *arena, const char *folder, int depth, vn_file_infos *files,
                             vn_error *err)
{
    vn_names names = {0};
    VN_TRY(read_names(arena, folder, &names, err));
    VN_FOR_EACH (name, names) {
        if (depth == 0 && strcmp(name, "_spark_metadata") == 0)
            return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("the output of a stream (%s)", folder));
        if (is_hidden(name))
            continue;
        const char *path = vn_string_printf(arena, "%s/%s", folder, name);
        struct stat status;
        if (stat(path, &status) != 0)
            return raise_errno(path, err);
        if (S_ISREG(status.st_mode) && depth == 0)
            VN_PUSH(arena, files, vn_file_info_of(path, &status));
        if (!S_ISDIR(status.st_mode))
            continue;
        if (strchr(name, '='))
            return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("partition folders (%s)", path));
        if (depth < MAX_FOLDER_DEPTH)
            VN_TRY(list_folder(arena, path, depth + 1, files, err));
    }
    return VN_OK;
}

static vn_status list_path(vn_arena *arena, const char *path, vn_file_infos *files, vn_error *err)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return raise_errno(path, err);
    if (S_ISDIR(status.st_mode))
        return list_folder(arena, path, 0, files, err);
    if (!S_ISREG(status.st_mode))
        return VN_RAISE(err, FILE_UNREADABLE, path, "it is neither a file nor a folder");
    if (!is_hidden(strrchr(path, '/') + 1))
        VN_PUSH(arena, files, vn_file_info_of(vn_string_copy(arena, vn_bytes_of(path)), &status));
    return VN_OK;
}

/* The end of the pattern's first step: the next slash that is outside braces. */
static const char *end_of_step(const char *pattern)
{
    const char *end = pattern + 1;
    for (int depth = 0; *end != '\0' && (*end != '/' || depth > 0); end++)
        depth += (*end == '{') - (*end == '}');
    return end;
}

static void match_step(vn_arena *arena, const char *folder, vn_bytes step, vn_names *paths)
{
    vn_text pattern = {.arena = arena};
    for (const char *at = folder; *at != '\0'; at++)
        vn_text_printf(&pattern, "%s%c", strchr(GLOB_MARKS, *at) ? "\\" : "", *at);
    vn_text_append_bytes(&pattern, step);

    glob_t matches = {0};
    int outcome = glob(vn_text_string(&pattern), GLOB_BRACE | GLOB_PERIOD, NULL, &matches);
    for (size_t i = 0; outcome == 0 && i < matches.gl_pathc; i++) {
        const char *path = matches.gl_pathv[i];
        const char *name = strrchr(path, '/');
        bool is_link = strcmp(name, "/.") == 0 || strcmp(name, "/..") == 0;
        bool is_spelled_out = step.size == strlen(name) && memcmp(step.data, name, step.size) == 0;
        if (!is_link || is_spelled_out)
            VN_PUSH(arena, paths, vn_string_copy(arena, vn_bytes_of(path)));
    }
    globfree(&matches);
}

/* In Spark a wildcard also matches folders with hidden names, and those are read. glob(3) lets it
 * do so only in a pattern's last step, so it is given one step at a time. */
static vn_status list_glob(vn_arena *arena, const char *pattern, vn_file_infos *files,
                           vn_error *err)
{
    vn_names paths = {0};
    VN_PUSH(arena, &paths, "");
    for (const char *step = pattern; *step != '\0'; step = end_of_step(step)) {
        vn_names folders = paths;
        paths = (vn_names){0};
        VN_FOR_EACH (folder, folders)
            match_step(arena, folder, (vn_bytes){step, (size_t)(end_of_step(step) - step)}, &paths);
    }
    if (paths.count == 0)
        return VN_RAISE(err, PATH_NOT_FOUND, VN_FORMAT("file:%s", pattern));
    VN_FOR_EACH (path, paths)
        VN_TRY(list_path(arena, path, files, err));
    return VN_OK;
}

static vn_status make_absolute(vn_arena *arena, const char *path, char **out, vn_error *err)
{
    size_t scheme_size = strcspn(path, ":/");
    if (strncmp(path, "file:///", strlen("file:///")) == 0)
        path += strlen("file://");
    else if (strncmp(path, "file:/", strlen("file:/")) == 0)
        path += strlen("file:");
    else if (strncmp(path + scheme_size, ":/", 2) == 0)
        return VN_RAISE(err, UNSUPPORTED,
                        VN_FORMAT("the file system '%.*s'", (int)scheme_size, path));

    if (path[0] == '/') {
        *out = vn_string_copy(arena, vn_bytes_of(path));
        return VN_OK;
    }
    char *current = getcwd(NULL, 0);
    if (!current)
        return VN_RAISE(err, SYSTEM, "find the current folder", VN_FORMAT("%m"));
    *out = vn_string_printf(arena, "%s/%s", current, path);
    free(current);
    return VN_OK;
}

vn_status vn_list_files(vn_arena *arena, const char *path, vn_file_infos *files, vn_error *err)
{
    if (path[0] == '\0')
        return VN_RAISE(err, PATH_NOT_FOUND, "the empty path");
    char *absolute;
    VN_TRY(make_absolute(arena, path, &absolute, err));
    for (size_t end = strlen(absolute); end > 1 && absolute[end - 1] == '/'; end--)
        absolute[end - 1] = '\0';
    if (strpbrk(path, GLOB_MARKS))
        return list_glob(arena, absolute, files, err);
    return list_path(arena, absolute, files, err);
}
