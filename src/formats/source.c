/* formats/source.c - the table of formats, and what opening any of them has in common. */
#include "formats/source.h"

#include "base/text.h"
#include "formats/parquet/parquet.h"

#include <strings.h>

static const struct {
    const char *name;
    vn_format_open *open; /* NULL for a format of Spark's that Vonk lacks */
} formats[] = {
    {"parquet", vn_parquet_open},
    {"org.apache.spark.sql.parquet", vn_parquet_open},
    {"csv"},
    {"json"},
    {"text"},
    {"orc"},
    {"avro"},
    {"xml"},
    {"jdbc"},
    {"binaryFile"},
};

/* Options that change which files are read, each with the value, if any, that changes nothing. */
static const vn_option unsupported_options[] = {
    {"recursiveFileLookup", "false"},
    {"ignoreCorruptFiles", "false"},
    {"ignoreMissingFiles", "false"},
    {"pathGlobFilter"},
    {"modifiedBefore"},
    {"modifiedAfter"},
    {"basePath"},
    {"paths"},
};

static const char *find_option(vn_options options, const char *key)
{
    const char *value = NULL;
    VN_FOR_EACH (option, options)
        if (strcasecmp(option.key, key) == 0)
            value = option.value;
    return value;
}

vn_status vn_refuse_options(vn_options given, const vn_option *unsupported, size_t n, vn_error *err)
{
    for (size_t i = 0; i < n; i++) {
        const char *value = find_option(given, unsupported[i].key);
        if (value && (!unsupported[i].value || strcasecmp(value, unsupported[i].value) != 0))
            return VN_RAISE(err, UNSUPPORTED,
                            VN_FORMAT("the read option %s=%s", unsupported[i].key, value));
    }
    return VN_OK;
}

static vn_status find_format(const char *name, vn_format_open **out, vn_error *err)
{
    for (size_t i = 0; i < VN_COUNT_OF(formats); i++) {
        if (strcasecmp(formats[i].name, name) != 0)
            continue;
        if (!formats[i].open)
            return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("the format %s", formats[i].name));
        *out = formats[i].open;
        return VN_OK;
    }
    return VN_RAISE(err, DATA_SOURCE_NOT_FOUND, name);
}

vn_status vn_source_open(vn_arena *arena, const vn_settings *settings,
                         const vn_source_request *request, const vn_source **out, vn_error *err)
{
    vn_format_open *open = NULL;
    VN_TRY(find_format(request->format, &open, err));
    VN_TRY(vn_refuse_options(request->options, unsupported_options,
                             VN_COUNT_OF(unsupported_options), err));

    vn_names paths = request->paths;
    const char *path_option = find_option(request->options, "path");
    if (path_option)
        VN_PUSH(arena, &paths, path_option);

    vn_file_infos files = {0};
    vn_text location = {.arena = arena};
    VN_FOR_EACH (path, paths) {
        VN_TRY(vn_list_files(arena, path, &files, err));
        vn_text_printf(&location, "%s%s", location.size > 0 ? ", " : "", path);
    }

    vn_source *source;
    VN_TRY(open(arena, settings, request, files, &source, err));
    source->location = vn_text_string(&location);
    *out = source;
    return VN_OK;
}
