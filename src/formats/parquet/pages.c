/* formats/parquet/pages.c - page headers, reading and decompression. */
#include "formats/parquet/pages.h"

#include <inttypes.h>

enum {
    ALIGNMENT = 8,
    MAX_HEADER_SIZE = 64 << 20,
    OVERHANG = 100, /* old Java writers left the dictionary's header out of a chunk's size */
};

vn_status vn_page_buffer_reserve(vn_page_buffer *buffer, vn_arena *arena, size_t size,
                                 vn_error *err)
{
    if (buffer->data && size <= buffer->capacity)
        return VN_OK;
    size_t capacity = VN_MAX(size + size / 8, 2 * buffer->capacity);
    VN_TRY(VN_ALLOC(arena, capacity, &buffer->data, err));
    buffer->capacity = capacity;
    return VN_OK;
}

vn_pages vn_pages_start(vn_parquet_input *input, const vn_parquet_node *leaf,
                        const vn_parquet_chunk *chunk)
{
    return (vn_pages){.input = input, .leaf = leaf, .chunk = chunk, .next_start = chunk->start};
}

void vn_pages_report_damage(const vn_pages *pages, const char *fault, vn_error *err)
{
    const char *cause = VN_FORMAT("column %s is damaged near byte %" PRIu64 ": %s",
                                  pages->leaf->name, pages->next_start, fault);
    vn_error_fill(err, VN_ERROR_FILE_UNREADABLE, (const char *[]){pages->input->info->path, cause});
}

static size_t bytes_from(const vn_pages *pages, uint64_t start)
{
    uint64_t end = pages->chunk->start + pages->chunk->size + OVERHANG;
    return VN_MIN(end, pages->input->info->size) - start;
}

static vn_status read_bytes(vn_parquet_input *input, uint64_t start, size_t size, void *out,
                            vn_error *err)
{
    if (!input->file)
        VN_TRY(vn_file_open(input->arena, input->info, &input->file, err));
    return vn_file_read(input->file, start, size, out, err);
}

static vn_status read_stored(vn_parquet_input *input, uint64_t start, size_t size, vn_error *err)
{
    VN_TRY(vn_page_buffer_reserve(&input->stored, input->arena, size, err));
    return read_bytes(input, start, size, input->stored.data, err);
}

static size_t decode_size(vn_thrift_value *field)
{
    int32_t size = vn_thrift_i32(field);
    if (size < 0)
        vn_cursor_fail(field->cursor);
    return (size_t)size;
}

/* A dictionary page's header starts like this one. */
static void decode_version_1(vn_thrift_value *details, bool is_data, vn_page_header *header)
{
    enum { N_SLOTS = 1, ENCODING, DEFINITION_ENCODING, REPETITION_ENCODING };
    VN_THRIFT_FIELDS (field, details) {
        if (field.id == N_SLOTS)
            header->n_slots = decode_size(&field);
        else if (field.id == ENCODING)
            header->encoding = vn_thrift_i32(&field);
        else if (field.id == DEFINITION_ENCODING && is_data)
            header->has_bit_packed_definitions = vn_thrift_i32(&field) != VN_PARQUET_RLE;
        else if (field.id == REPETITION_ENCODING && is_data)
            header->has_bit_packed_repetitions = vn_thrift_i32(&field) != VN_PARQUET_RLE;
    }
}

static void decode_version_2(vn_thrift_value *details, vn_page_header *header)
{
    enum { N_SLOTS = 1, ENCODING = 4, DEFINITIONS_SIZE, REPETITIONS_SIZE, IS_COMPRESSED };
    VN_THRIFT_FIELDS (field, details) {
        if (field.id == N_SLOTS)
            header->n_slots = decode_size(&field);
        else if (field.id == ENCODING)
            header->encoding = vn_thrift_i32(&field);
        else if (field.id == DEFINITIONS_SIZE)
            header->definitions_size = decode_size(&field);
        else if (field.id == REPETITIONS_SIZE)
            header->repetitions_size = decode_size(&field);
        else if (field.id == IS_COMPRESSED)
            header->is_compressed = vn_thrift_bool(&field);
    }
}

static bool decode_header(vn_cursor cursor, uint64_t start, vn_page_header *header)
{
    enum { TYPE = 1, SIZE, STORED_SIZE, DATA = 5, DICTIONARY = 7, DATA_V2 };
    const uint8_t *first = cursor.next;
    vn_thrift_value root = vn_thrift_root(&cursor);
    *header = (vn_page_header){.type = -1, .is_compressed = true};
    VN_THRIFT_FIELDS (field, &root) {
        if (field.id == TYPE)
            header->type = vn_thrift_i32(&field);
        else if (field.id == SIZE)
            header->size = decode_size(&field);
        else if (field.id == STORED_SIZE)
            header->stored_size = decode_size(&field);
        else if (field.id == DATA || field.id == DICTIONARY)
            decode_version_1(&field, field.id == DATA, header);
        else if (field.id == DATA_V2)
            decode_version_2(&field, header);
    }
    header->body_start = start + (uint64_t)(cursor.next - first);
    return !cursor.failed && header->type >= 0;
}

/* A header does not say how long it is, so one that does not parse is tried with more bytes. */
static vn_status read_header(vn_pages *pages, vn_page_header *header, vn_error *err)
{
    uint64_t start = pages->next_start;
    size_t most = VN_MIN(bytes_from(pages, start), MAX_HEADER_SIZE);
    vn_cursor bytes = vn_cursor_over(pages->lookahead, pages->lookahead_size);
    pages->lookahead_size = 0;
    while (!decode_header(bytes, start, header)) {
        size_t size = vn_cursor_left(&bytes);
        if (size >= most)
            return vn_pages_damaged(pages, "a page header does not parse", err);
        size = VN_MIN(VN_MAX(16 * size, VN_PAGE_LOOKAHEAD), most);
        VN_TRY(read_stored(pages->input, start, size, err));
        bytes = vn_cursor_over(pages->input->stored.data, size);
    }

    size_t levels_size = header->repetitions_size + header->definitions_size;
    if (header->stored_size > bytes_from(pages, header->body_start) ||
        levels_size > VN_MIN(header->size, header->stored_size))
        return vn_pages_damaged(pages, "a page has impossible sizes", err);
    pages->next_start = header->body_start + header->stored_size;
    return VN_OK;
}

vn_status vn_pages_next(vn_pages *pages, vn_error *err)
{
    for (;;) {
        if (pages->next_start >= pages->chunk->start + pages->chunk->size)
            return vn_pages_damaged(pages, "its pages end before its rows do", err);
        vn_page_header *header = &pages->header;
        VN_TRY(read_header(pages, header, err));
        if (header->type == VN_PARQUET_DATA_PAGE || header->type == VN_PARQUET_DATA_PAGE_V2)
            return VN_OK;
        if (header->type != VN_PARQUET_DICTIONARY_PAGE)
            continue;
        if (pages->has_dictionary)
            return vn_pages_damaged(pages, "it has two dictionaries", err);
        pages->has_dictionary = true;
        pages->dictionary_header = *header;
    }
}

/* Fills `header->size` bytes at `out`. */
static vn_status load_body(vn_pages *pages, const vn_page_header *header, uint8_t *out,
                           vn_error *err)
{
    vn_parquet_input *input = pages->input;
    int32_t codec = header->is_compressed ? pages->chunk->codec : VN_CODEC_NONE;
    if (!vn_codec_is_supported(codec))
        return vn_pages_unsupported(
            pages, codec == VN_CODEC_LZO ? "LZO compression" : VN_FORMAT("codec %d", codec), err);
    if (codec == VN_CODEC_NONE && header->stored_size != header->size)
        return vn_pages_damaged(pages, "an uncompressed page has two sizes", err);
    if (codec == VN_CODEC_NONE)
        return read_bytes(input, header->body_start, header->size, out, err);

    uint64_t end = header->body_start + header->stored_size;
    size_t ahead = end == pages->next_start ? VN_MIN(bytes_from(pages, end), VN_PAGE_LOOKAHEAD) : 0;
    VN_TRY(read_stored(input, header->body_start, header->stored_size + ahead, err));
    if (ahead > 0) {
        memcpy(pages->lookahead, input->stored.data + header->stored_size, ahead);
        pages->lookahead_size = ahead;
    }

    size_t levels_size = header->repetitions_size + header->definitions_size;
    memcpy(out, input->stored.data, levels_size);
    vn_bytes rest = {(char *)input->stored.data + levels_size, header->stored_size - levels_size};
    size_t size = header->size - levels_size;
    if (size > 0 && !vn_decompress(&input->decompressor, codec, rest, out + levels_size, size))
        return vn_pages_damaged(pages, "a page does not decompress", err);
    return VN_OK;
}

/* Where the values will start. In version 1 that is a guess, right for a page without NULLs. */
static size_t predict_levels_size(const vn_pages *pages)
{
    const vn_page_header *header = &pages->header;
    if (header->type == VN_PARQUET_DATA_PAGE_V2)
        return header->repetitions_size + header->definitions_size;
    if (pages->leaf->definition_level == 0)
        return 0;
    size_t run_header_size = 1;
    for (size_t run_header = 2 * header->n_slots; run_header >= 0x80; run_header >>= 7)
        run_header_size++;
    return sizeof(uint32_t) + run_header_size + 1;
}

static vn_status split_body(const vn_pages *pages, vn_cursor body, vn_page *page, vn_error *err)
{
    const vn_page_header *header = &pages->header;
    bool has_repetitions = pages->leaf->repetition_level > 0;
    bool has_definitions = pages->leaf->definition_level > 0;
    if ((has_repetitions && header->has_bit_packed_repetitions) ||
        (has_definitions && header->has_bit_packed_definitions))
        return vn_pages_unsupported(pages, "levels in the BIT_PACKED encoding", err);

    if (header->type == VN_PARQUET_DATA_PAGE_V2) {
        page->repetitions = vn_cursor_take(&body, header->repetitions_size);
        page->definitions = vn_cursor_take(&body, header->definitions_size);
    } else {
        page->repetitions = vn_cursor_take(&body, has_repetitions ? vn_cursor_le32(&body) : 0);
        page->definitions = vn_cursor_take(&body, has_definitions ? vn_cursor_le32(&body) : 0);
    }
    page->values = body;
    return body.failed ? vn_pages_damaged(pages, "levels are longer than their page", err) : VN_OK;
}

static size_t padding_after(size_t offset)
{
    return (ALIGNMENT - offset % ALIGNMENT) % ALIGNMENT;
}

vn_status vn_pages_load(vn_pages *pages, vn_page *out, vn_error *err)
{
    const vn_page_header *header = &pages->header;
    vn_page_buffer *buffer = &pages->buffer;
    VN_TRY(
        vn_page_buffer_reserve(buffer, pages->input->arena, header->size + 2UL * ALIGNMENT, err));
    uint8_t *body = buffer->data + padding_after(predict_levels_size(pages));
    VN_TRY(load_body(pages, header, body, err));
    VN_TRY(split_body(pages, vn_cursor_over(body, header->size), out, err));

    size_t start = (size_t)(out->values.next - buffer->data);
    if (header->encoding == VN_PARQUET_PLAIN && pages->leaf->width > 0 && start % ALIGNMENT != 0) {
        size_t size = vn_cursor_left(&out->values);
        uint8_t *aligned = buffer->data + start + padding_after(start);
        out->values = vn_cursor_over(memmove(aligned, out->values.next, size), size);
    }
    return VN_OK;
}

vn_status vn_pages_load_dictionary(vn_pages *pages, vn_cursor *out, vn_error *err)
{
    const vn_page_header *header = &pages->dictionary_header;
    if (!pages->has_dictionary)
        return vn_pages_damaged(pages, "its dictionary is missing", err);
    if (header->encoding != VN_PARQUET_PLAIN && header->encoding != VN_PARQUET_PLAIN_DICTIONARY)
        return vn_pages_damaged(pages, "its dictionary is not plain-encoded", err);
    uint8_t *body;
    VN_TRY(VN_ALLOC(pages->input->arena, header->size, &body, err));
    *out = vn_cursor_over(body, header->size);
    return load_body(pages, header, body, err);
}
