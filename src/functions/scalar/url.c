/* functions/scalar/url.c - the parts of a URL, as java.net.URI finds them (RFC 2396). */
#include "functions/form.h"
#include "text/scanner.h"
#include "text/utf8.h"

#include <arpa/inet.h>
#include <ctype.h>

/* X(the name in SQL) */
#define PARTS(X) X(PROTOCOL) X(AUTHORITY) X(USERINFO) X(HOST) X(PATH) X(QUERY) X(FILE) X(REF)

enum {
#define X(name) PART_##name,
    PARTS(X)
#undef X
        N_PARTS
};

static bool is_any_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c);
}

static vn_bytes scan_until(vn_scanner *in, const char *ends)
{
    const char *start = in->next;
    while (!vn_scan_done(in) && !is_any_of(*in->next, ends))
        in->next++;
    return (vn_bytes){start, (size_t)(in->next - start)};
}

static bool is_made_of(vn_bytes text, const char *marks)
{
    for (size_t i = 0; i < text.size; i++) {
        if (!vn_is_letter(text.data[i]) && !vn_is_digit(text.data[i]) &&
            !is_any_of(text.data[i], marks))
            return false;
    }
    return true;
}

static bool has_any_of(vn_bytes text, const char *set)
{
    vn_scanner in = vn_scanner_of(text);
    return scan_until(&in, set).size < text.size;
}

static bool has_legal_characters(vn_bytes url)
{
    for (size_t i = 0; i < url.size; i++) {
        if (vn_is_blank(url.data[i]) || is_any_of(url.data[i], "\"<>\\^`{|}"))
            return false;
        if (url.data[i] == '%' && (i + 2 >= url.size || !isxdigit((uint8_t)url.data[i + 1]) ||
                                   !isxdigit((uint8_t)url.data[i + 2])))
            return false;
    }
    return true;
}

static bool is_address(int family, vn_bytes text)
{
    struct in6_addr ignored;
    return inet_pton(family, VN_FORMAT("%.*s", (int)text.size, text.data), &ignored) == 1;
}

/* The last of several labels starts with a letter. */
static bool is_host_name(vn_bytes host)
{
    vn_scanner in = vn_scanner_of(host);
    vn_bytes label;
    do {
        label = scan_until(&in, ".");
        if (label.size == 0 || !is_made_of(label, "-") || label.data[0] == '-' ||
            label.data[label.size - 1] == '-')
            return false;
    } while (vn_scan_char(&in, '.') && !vn_scan_done(&in));
    return label.data == host.data || vn_is_letter(label.data[0]);
}

/* An authority that is not [user@]host[:port] is still valid, but has no such parts. */
static bool split_authority(vn_bytes *parts)
{
    vn_scanner in = vn_scanner_of(parts[PART_AUTHORITY]);
    vn_bytes user = {0};
    if (has_any_of(parts[PART_AUTHORITY], "@")) {
        user = scan_until(&in, "@");
        in.next++;
    }
    vn_bytes host = {in.next};
    bool is_valid;
    if (vn_scan_char(&in, '['))
        is_valid = is_address(AF_INET6, scan_until(&in, "]")) && vn_scan_char(&in, ']');
    else
        is_valid = is_host_name(host = scan_until(&in, ":")) || is_address(AF_INET, host);
    host.size = (size_t)(in.next - host.data);

    int64_t port = 0;
    if (vn_scan_char(&in, ':'))
        vn_scan_digits(&in, 0, 18, &port);
    if (!is_valid || !vn_scan_done(&in) || port > INT32_MAX ||
        (user.data && has_any_of(user, "[]")))
        return !has_any_of(parts[PART_AUTHORITY], "[]");
    parts[PART_USERINFO] = user;
    parts[PART_HOST] = host;
    return true;
}

/* [//authority]path[?query] */
static bool scan_hierarchy(vn_scanner *in, vn_bytes *parts)
{
    if (vn_starts_with(vn_scan_rest(in), vn_bytes_of("//"))) {
        in->next += 2;
        if (vn_scan_done(in))
            return false;
        vn_bytes authority = scan_until(in, "/?#");
        parts[PART_AUTHORITY] = authority.size > 0 ? authority : (vn_bytes){0};
        if (authority.size > 0 && !split_authority(parts))
            return false;
    }
    vn_bytes path = scan_until(in, "?#");
    if (vn_scan_char(in, '?'))
        parts[PART_QUERY] = scan_until(in, "#");
    parts[PART_PATH] = path;
    parts[PART_FILE] = (vn_bytes){path.data, (size_t)(in->next - path.data)};
    return !has_any_of(path, "[]");
}

/* A part that the URL lacks keeps its NULL data. */
static bool split_url(vn_bytes url, vn_bytes *parts)
{
    vn_scanner in = vn_scanner_of(url);
    vn_bytes scheme = scan_until(&in, ":/?#");
    if (vn_scan_char(&in, ':')) {
        if (!vn_is_letter(url.data[0]) || !is_made_of(scheme, "+-."))
            return false;
        parts[PART_PROTOCOL] = scheme;
    } else {
        in = vn_scanner_of(url);
    }
    bool is_opaque = parts[PART_PROTOCOL].data && vn_scan_peek(&in) != '/';
    if (is_opaque ? scan_until(&in, "#").size == 0 : !scan_hierarchy(&in, parts))
        return false;
    if (vn_scan_char(&in, '#'))
        parts[PART_REF] = scan_until(&in, "#");
    return vn_scan_done(&in) && has_legal_characters(url);
}

static vn_outcome parse_url(const vn_invocation *call, vn_bytes url, vn_bytes name, vn_bytes *out)
{
#define X(name) #name,
    static const char *const names[] = {PARTS(X)};
#undef X
    vn_bytes parts[N_PARTS] = {0};
    if (!split_url(url, parts))
        return VN_BAD_VALUE(call, INVALID_URL, VN_FORMAT("%.*s", (int)url.size, url.data));
    for (size_t i = 0; i < N_PARTS; i++) {
        if (vn_bytes_equal(name, vn_bytes_of(names[i])))
            *out = parts[i];
    }
    return out->data ? VN_VALUE : VN_NULL;
}

VN_KERNEL_2(parse_url, vn_bytes, vn_bytes, vn_bytes)

/* Spark puts the key into a regex as it is. */
#define KEY_REGEX "'(&|^)' || $3 || '=([^&]*)'"
#define URL_FORMS(name)                                                                            \
    VN_FORMS({"string, string -> string", parse_url_kernel},                                       \
             {"string, string, string -> ?",                                                       \
              .sql = "CASE WHEN $2 = 'QUERY' AND " name "($1, $2) RLIKE " KEY_REGEX                \
                     " THEN regexp_extract(" name "($1, $2), " KEY_REGEX ", 2) END"})

const vn_function vn_url_functions[] = {
    {"parse_url", VN_STRICT | VN_NULLABLE | VN_CAN_FAIL, URL_FORMS("parse_url"),
     .example = "parse_url('https://example.org/a?b=1', 'QUERY', 'b')", .answer = "1"},
    {"try_parse_url", VN_STRICT | VN_TRIES, URL_FORMS("try_parse_url"),
     .example = "try_parse_url('no url', 'HOST')", .answer = "NULL"},
    {0},
};
