/* formats/parquet/footer.c - a file is "PAR1", data, the footer, its 4-byte length, "PAR1". */
#include "formats/parquet/footer.h"

enum { MAGIC_SIZE = 4, TAIL_SIZE = 8, FRAME_SIZE = MAGIC_SIZE + TAIL_SIZE };

typedef struct {
    vn_arena *arena;
    vn_parquet_footer *footer;
    const char *unsupported; /* a feature that the footer turned out to use */
    vn_error *err;
} decoder;

static void decode_statistics(vn_thrift_value *statistics, vn_parquet_chunk *chunk)
{
    enum { SIGNED_MAX = 1, SIGNED_MIN, N_NULLS, MAX = 5, MIN };
    VN_THRIFT_FIELDS (field, statistics) {
        if (field.id == SIGNED_MAX)
            chunk->signed_bounds.max = vn_thrift_bytes(&field);
        else if (field.id == SIGNED_MIN)
            chunk->signed_bounds.min = vn_thrift_bytes(&field);
        else if (field.id == N_NULLS)
            chunk->n_nulls = vn_thrift_i64(&field);
        else if (field.id == MAX)
            chunk->bounds.max = vn_thrift_bytes(&field);
        else if (field.id == MIN)
            chunk->bounds.min = vn_thrift_bytes(&field);
    }
}

/* Only PLAIN_DICTIONARY is telling here: beside RLE_DICTIONARY, PLAIN is always listed, for the
 * dictionary page, and hides whether data pages use it too. */
static bool encodings_are_all_dictionary(vn_thrift_value *encodings)
{
    bool has_dictionary = false;
    bool has_other = false;
    for (vn_thrift_list list = vn_thrift_open_list(encodings); list.count > 0; list.count--) {
        vn_thrift_value element = vn_thrift_element(&list);
        int32_t encoding = vn_thrift_i32(&element);
        if (encoding == VN_PARQUET_PLAIN_DICTIONARY)
            has_dictionary = true;
        else if (encoding != VN_PARQUET_RLE && encoding != VN_PARQUET_BIT_PACKED)
            has_other = true;
    }
    return has_dictionary && !has_other;
}

static bool page_counts_are_all_dictionary(vn_thrift_value *counts)
{
    enum { PAGE_TYPE = 1, ENCODING };
    bool has_dictionary = false;
    bool has_other = false;
    for (vn_thrift_list list = vn_thrift_open_list(counts); list.count > 0; list.count--) {
        vn_thrift_value element = vn_thrift_element(&list);
        int32_t page_type = VN_PARQUET_DATA_PAGE;
        int32_t encoding = VN_PARQUET_PLAIN;
        VN_THRIFT_FIELDS (field, &element) {
            if (field.id == PAGE_TYPE)
                page_type = vn_thrift_i32(&field);
            else if (field.id == ENCODING)
                encoding = vn_thrift_i32(&field);
        }
        if (page_type == VN_PARQUET_DICTIONARY_PAGE)
            continue;
        has_dictionary |= vn_parquet_is_dictionary_encoding(encoding);
        has_other |= !vn_parquet_is_dictionary_encoding(encoding);
    }
    return has_dictionary && !has_other;
}

static void decode_chunk_metadata(vn_thrift_value *metadata, vn_parquet_chunk *chunk)
{
    enum { ENCODINGS = 2, CODEC = 4, N_SLOTS, UNCOMPRESSED_SIZE, SIZE, DATA_START = 9 };
    enum { DICTIONARY_START = 11, STATISTICS, PAGE_COUNTS };
    uint64_t dictionary_start = 0;
    VN_THRIFT_FIELDS (field, metadata) {
        if (field.id == ENCODINGS)
            chunk->is_all_dictionary = encodings_are_all_dictionary(&field);
        else if (field.id == CODEC)
            chunk->codec = vn_thrift_i32(&field);
        else if (field.id == N_SLOTS)
            chunk->n_slots = vn_thrift_i64(&field);
        else if (field.id == UNCOMPRESSED_SIZE)
            chunk->uncompressed_size = vn_thrift_i64(&field);
        else if (field.id == SIZE)
            chunk->size = (uint64_t)vn_thrift_i64(&field);
        else if (field.id == DATA_START)
            chunk->start = (uint64_t)vn_thrift_i64(&field);
        else if (field.id == DICTIONARY_START)
            dictionary_start = (uint64_t)vn_thrift_i64(&field);
        else if (field.id == STATISTICS)
            decode_statistics(&field, chunk);
        else if (field.id == PAGE_COUNTS)
            chunk->is_all_dictionary = page_counts_are_all_dictionary(&field);
    }
    if (dictionary_start > 0 && dictionary_start < chunk->start) {
        chunk->dictionary_size = chunk->start - dictionary_start;
        chunk->start = dictionary_start;
    }
}

static vn_parquet_chunk decode_chunk(decoder *d, vn_thrift_value element)
{
    enum { OTHER_FILE = 1, METADATA = 3, ENCRYPTION = 8 };
    vn_parquet_chunk chunk = {.n_nulls = -1};
    VN_THRIFT_FIELDS (field, &element) {
        if (field.id == OTHER_FILE && vn_thrift_bytes(&field).size > 0)
            d->unsupported = "Parquet columns that are stored in another file";
        else if (field.id == METADATA)
            decode_chunk_metadata(&field, &chunk);
        else if (field.id == ENCRYPTION)
            d->unsupported = "encrypted Parquet files";
    }
    return chunk;
}

static vn_status decode_row_group(decoder *d, vn_thrift_value element, vn_parquet_row_group *group)
{
    enum { CHUNKS = 1, N_ROWS = 3 };
    *group = (vn_parquet_row_group){.n_rows = -1};
    VN_THRIFT_FIELDS (field, &element) {
        if (field.id == N_ROWS)
            group->n_rows = vn_thrift_i64(&field);
        if (field.id != CHUNKS)
            continue;
        vn_thrift_list list = vn_thrift_open_list(&field);
        VN_TRY(VN_ALLOC(d->arena, list.count, &group->chunks, d->err));
        group->n_chunks = list.count;
        for (size_t i = 0; i < list.count && !list.cursor->failed; i++)
            group->chunks[i] = decode_chunk(d, vn_thrift_element(&list));
    }
    return VN_OK;
}

static vn_status decode_row_groups(decoder *d, vn_thrift_value *groups)
{
    vn_thrift_list list = vn_thrift_open_list(groups);
    VN_TRY(VN_ALLOC(d->arena, list.count, &d->footer->row_groups, d->err));
    d->footer->n_row_groups = list.count;
    for (size_t i = 0; i < list.count && !list.cursor->failed; i++)
        VN_TRY(decode_row_group(d, vn_thrift_element(&list), &d->footer->row_groups[i]));
    return VN_OK;
}

static int compare_text(vn_bytes bytes, const char *text)
{
    size_t size = strlen(text);
    int order = memcmp(bytes.data, text, VN_MIN(bytes.size, size));
    return order != 0 ? order : (bytes.size > size) - (bytes.size < size);
}

static void note_property(vn_parquet_footer *footer, vn_bytes key, vn_bytes value)
{
    if (compare_text(key, "org.apache.spark.version") == 0) {
        footer->has_julian_datetimes |= compare_text(value, "3.0.0") < 0;
        footer->has_julian_int96 |= compare_text(value, "3.1.0") < 0;
    } else if (compare_text(key, "org.apache.spark.legacyDateTime") == 0) {
        footer->has_julian_datetimes = true;
    } else if (compare_text(key, "org.apache.spark.legacyINT96") == 0) {
        footer->has_julian_int96 = true;
    } else if (compare_text(key, "org.apache.spark.sql.parquet.row.metadata") == 0) {
        footer->spark_schema = value;
    }
}

static void decode_properties(vn_parquet_footer *footer, vn_thrift_value *properties)
{
    enum { KEY = 1, VALUE };
    for (vn_thrift_list list = vn_thrift_open_list(properties); list.count > 0; list.count--) {
        vn_thrift_value element = vn_thrift_element(&list);
        vn_bytes key = vn_bytes_of("");
        vn_bytes value = vn_bytes_of("");
        VN_THRIFT_FIELDS (field, &element) {
            if (field.id == KEY)
                key = vn_thrift_bytes(&field);
            else if (field.id == VALUE)
                value = vn_thrift_bytes(&field);
        }
        note_property(footer, key, value);
    }
}

static bool orders_are_all_by_type(vn_thrift_value *orders)
{
    enum { TYPE_ORDER = 1 };
    vn_thrift_list list = vn_thrift_open_list(orders);
    bool by_type = list.count > 0;
    for (; list.count > 0; list.count--) {
        vn_thrift_value element = vn_thrift_element(&list);
        by_type &= vn_thrift_union_id(&element) == TYPE_ORDER;
    }
    return by_type;
}

static vn_status decode_footer(decoder *d, vn_thrift_value root)
{
    enum { SCHEMA = 2, ROW_GROUPS = 4, PROPERTIES, ORDERS = 7 };
    VN_THRIFT_FIELDS (field, &root) {
        if (field.id == SCHEMA)
            VN_TRY(vn_parquet_schema_decode(d->arena, &field, &d->footer->schema, d->err));
        else if (field.id == ROW_GROUPS)
            VN_TRY(decode_row_groups(d, &field));
        else if (field.id == PROPERTIES)
            decode_properties(d->footer, &field);
        else if (field.id == ORDERS)
            d->footer->has_type_order = orders_are_all_by_type(&field);
    }
    return VN_OK;
}

static const char *find_row_group_fault(const vn_parquet_footer *footer,
                                        const vn_parquet_row_group *group)
{
    if (group->n_rows < 0 || group->n_chunks != footer->schema.n_leaves)
        return "a row group does not match the schema";
    for (size_t i = 0; group->n_rows > 0 && i < group->n_chunks; i++) {
        const vn_parquet_chunk *chunk = &group->chunks[i];
        if (chunk->start > footer->file->size || chunk->size > footer->file->size - chunk->start)
            return "a column lies outside the file";
        if (chunk->n_slots < group->n_rows)
            return "a column has fewer values than its row group has rows";
    }
    return NULL;
}

static const char *find_fault(const vn_parquet_footer *footer, const vn_cursor *cursor)
{
    if (cursor->failed)
        return "it is damaged";
    if (!footer->schema.root)
        return "its schema is damaged, or nested more than 200 levels deep";
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < footer->n_row_groups; i++)
        fault = find_row_group_fault(footer, &footer->row_groups[i]);
    return fault;
}

static vn_status read_bytes(vn_arena *arena, vn_arena *file_owner, const vn_file_info *info,
                            vn_cursor *out, vn_error *err)
{
    vn_file *file;
    VN_TRY(vn_file_open(file_owner, info, &file, err));
    char tail[TAIL_SIZE] = {0};
    if (info->size >= FRAME_SIZE)
        VN_TRY(vn_file_read(file, info->size - TAIL_SIZE, TAIL_SIZE, tail, err));

    const char *magic = tail + TAIL_SIZE - MAGIC_SIZE;
    if (memcmp(magic, "PARE", MAGIC_SIZE) == 0)
        return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("encrypted Parquet files (%s)", info->path));
    if (memcmp(magic, "PAR1", MAGIC_SIZE) != 0)
        return VN_RAISE(err, FILE_FOOTER_UNREADABLE, info->path,
                        "the file is cut short, or is not Parquet");
    uint32_t size = vn_load_le32(tail);
    if (size > info->size - FRAME_SIZE)
        return VN_RAISE(err, FILE_FOOTER_UNREADABLE, info->path, "it is longer than the file");

    void *bytes;
    VN_TRY(vn_arena_alloc(arena, size, &bytes, err));
    *out = vn_cursor_over(bytes, size);
    return vn_file_read(file, info->size - TAIL_SIZE - size, size, bytes, err);
}

vn_status vn_parquet_footer_read(vn_arena *arena, const vn_file_info *file, vn_parquet_footer *out,
                                 vn_error *err)
{
    vn_cursor cursor = {0};
    vn_arena *file_owner = vn_arena_create(vn_arena_budget(arena));
    vn_status status = read_bytes(arena, file_owner, file, &cursor, err);
    vn_arena_destroy(file_owner);
    VN_TRY(status);

    *out = (vn_parquet_footer){.file = file, .spark_schema = vn_bytes_of("")};
    decoder d = {.arena = arena, .footer = out, .err = err};
    VN_TRY(decode_footer(&d, vn_thrift_root(&cursor)));
    if (d.unsupported && !cursor.failed)
        return VN_RAISE(err, UNSUPPORTED, VN_FORMAT("%s (%s)", d.unsupported, file->path));
    const char *fault = find_fault(out, &cursor);
    return fault ? VN_RAISE(err, FILE_FOOTER_UNREADABLE, file->path, fault) : VN_OK;
}
