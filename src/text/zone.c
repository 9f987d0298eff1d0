/* text/zone.c - time zones: fixed offsets by arithmetic, regions through ICU and tzdata. */
#include "text/zone.h"

#include "base/text.h"
#include "text/number.h"
#include "text/scanner.h"
#include "text/utf8.h"
#include "text/zone_file.h"

#include <stdlib.h>
#include <unicode/ucal.h>
#include <unicode/ustring.h>

enum {
    MAX_NAME_SIZE = 64,
    MAX_CACHED_ZONES = 512,
    MAX_OFFSET = 18 * 3600,
    N_STRETCHES = 256,
    STRETCH_SLOT_BITS = 22, /* a slot serves 49 days, so 34 years pass before slots collide */
};

struct vn_zone {
    const char *id;
    int32_t fixed_offset;
    UCalendar *region;
    const vn_zone_file *file;
    int64_t file_start; /* the second from which the file decides, and no longer ICU */
    vn_stretch *stretches;
};

vn_zone *vn_zone_utc(void)
{
    static const vn_zone utc = {"UTC"};
    return (vn_zone *)&utc; /* only a region is ever written to */
}

/* +h, +hh, +hhmm, +hhmmss, +h:m, +hh:mm:ss */
static bool parse_offset(vn_scanner in, int32_t *out)
{
    bool is_negative = vn_scan_minus(&in);
    size_t size = vn_scan_rest(&in).size;
    int64_t hours;
    int64_t minutes = 0;
    int64_t seconds = 0;
    if (!vn_scan_digits(&in, 1, 2, &hours))
        return false;
    if (vn_scan_char(&in, ':')) {
        if (!vn_scan_digits(&in, vn_scan_rest(&in).size == 1 ? 1 : 2, 2, &minutes))
            return false;
        if (vn_scan_char(&in, ':') && !vn_scan_digits(&in, 2, 2, &seconds))
            return false;
    } else if (size == 4 || size == 6) {
        vn_scan_digits(&in, 2, 2, &minutes);
        vn_scan_digits(&in, 2, 2, &seconds);
    }
    int32_t offset = (int32_t)(hours * 3600 + minutes * 60 + seconds);
    *out = is_negative ? -offset : offset;
    return vn_scan_done(&in) && minutes < 60 && seconds < 60 && offset <= MAX_OFFSET;
}

static void close_region(void *region)
{
    ucal_close(region);
}

static bool is_region_character(char c)
{
    return vn_is_letter(c) || vn_is_digit(c) || c == '/' || c == '_' || c == '+' || c == '-';
}

/* Only such a name becomes part of a path. */
static bool looks_like_region(vn_bytes name)
{
    vn_scanner in = vn_scanner_of(name);
    return name.size < MAX_NAME_SIZE && name.data[0] >= 'A' && name.data[0] <= 'Z' &&
           vn_scan_while(&in, is_region_character).size == name.size;
}

static vn_zone *find_region(vn_arena *arena, vn_bytes name)
{
    if (!looks_like_region(name))
        return NULL;
    vn_zone *zone = VN_NEW(arena, vn_zone);
    zone->id = vn_string_copy(arena, name);
    zone->file = vn_zone_file_read(arena, zone->id);

    UErrorCode status = U_ZERO_ERROR;
    UChar id[MAX_NAME_SIZE];
    UChar canonical[MAX_NAME_SIZE];
    UBool is_known = false;
    ucal_getCanonicalTimeZoneID(u_uastrcpy(id, zone->id), -1, canonical, MAX_NAME_SIZE, &is_known,
                                &status);
    if (!is_known && !zone->file)
        return NULL;
    if (!zone->file) /* such as "PST", which only Java and ICU know */
        zone->file = vn_zone_file_read(arena, u_austrcpy((char[MAX_NAME_SIZE]){0}, canonical));

    /* Distributions disagree with Java about the time before 1970, and ICU does not. */
    zone->file_start = is_known ? 0 : INT64_MIN;
    status = U_ZERO_ERROR;
    zone->region = ucal_open(id, -1, "", UCAL_GREGORIAN, &status);
    if (U_FAILURE(status))
        return NULL;
    vn_arena_own(arena, zone->region, close_region);
    zone->stretches = VN_ZEROED(arena, vn_stretch, N_STRETCHES);
    return zone;
}

static bool is_exactly(vn_bytes text, const char *word)
{
    return vn_bytes_equal(text, vn_bytes_of(word));
}

static vn_zone *fixed_zone(vn_arena *arena, vn_bytes prefix, int32_t offset)
{
    vn_text id = {.arena = arena};
    vn_text_append_bytes(&id, prefix);
    int seconds = abs(offset);
    if (offset != 0)
        vn_text_printf(&id, "%c%02d:%02d", offset < 0 ? '-' : '+', seconds / 3600,
                       seconds / 60 % 60);
    if (seconds % 60 != 0)
        vn_text_printf(&id, ":%02d", seconds % 60);
    vn_zone *zone = VN_NEW(arena, vn_zone);
    *zone = (vn_zone){id.size > 0 ? vn_text_string(&id) : "Z", offset};
    return zone;
}

vn_zone *vn_zone_find(vn_arena *arena, vn_bytes name)
{
    if (name.size == 0)
        return NULL;
    if (is_exactly(name, "UTC"))
        return vn_zone_utc();
    vn_scanner in = vn_scanner_of(name);
    vn_bytes prefix = vn_scan_while(&in, vn_is_letter);
    bool names_utc =
        is_exactly(prefix, "UTC") || is_exactly(prefix, "GMT") || is_exactly(prefix, "UT");
    if ((names_utc && vn_scan_done(&in)) || is_exactly(name, "Z") || is_exactly(name, "Etc/UTC"))
        return fixed_zone(arena, name, 0);

    bool has_sign = vn_scan_peek(&in) == '+' || vn_scan_peek(&in) == '-';
    if (!has_sign || (prefix.size > 0 && !names_utc))
        return find_region(arena, name);
    int32_t offset;
    return parse_offset(in, &offset) ? fixed_zone(arena, prefix, offset) : NULL;
}

vn_status vn_zone_open(vn_arena *arena, vn_bytes name, vn_zone **out, vn_error *err)
{
    *out = vn_zone_find(arena, name);
    if (!*out)
        return VN_RAISE(err, INVALID_TIMEZONE, VN_FORMAT("%.*s", (int)name.size, name.data));
    return VN_OK;
}

vn_status vn_session_zone(vn_arena *arena, const vn_settings *settings, vn_zone **out,
                          vn_error *err)
{
    const char *name = vn_setting_text(settings, VN_SETTING_TIME_ZONE);
    return vn_zone_open(arena, vn_bytes_of(name), out, err);
}

typedef struct {
    vn_bytes name;
    vn_zone *zone;
} named_zone;

struct vn_zone_cache {
    vn_arena *arena;
    VN_LIST(named_zone) zones;
};

vn_zone_cache *vn_zone_cache_new(vn_arena *arena)
{
    vn_zone_cache *cache = VN_NEW(arena, vn_zone_cache);
    cache->arena = vn_arena_child(arena);
    return cache;
}

vn_status vn_zone_cache_open(vn_zone_cache *cache, vn_bytes name, vn_zone **out, vn_error *err)
{
    VN_FOR_EACH (known, cache->zones) {
        *out = known.zone;
        if (vn_bytes_equal(known.name, name))
            return VN_OK;
    }
    if (cache->zones.count == MAX_CACHED_ZONES) {
        vn_arena_clear(cache->arena);
        *cache = (vn_zone_cache){cache->arena};
    }
    VN_TRY(vn_zone_open(cache->arena, name, out, err));
    name.data = vn_string_copy(cache->arena, name);
    VN_PUSH(cache->arena, &cache->zones, (named_zone){name, *out});
    return VN_OK;
}

const char *vn_zone_id(const vn_zone *zone)
{
    return zone->id;
}

size_t vn_zone_title(vn_zone *zone, int64_t instant, bool is_full, char *out)
{
    if (is_exactly(vn_bytes_of(zone->id), "UTC") || is_exactly(vn_bytes_of(zone->id), "Etc/UTC"))
        return vn_format_word(is_full ? "Coordinated Universal Time" : "UTC", out);
    if (!zone->region) {
        bool is_greenwich = is_full && strcmp(zone->id, "GMT") == 0;
        return vn_format_word(is_greenwich ? "Greenwich Mean Time" : zone->id, out);
    }

    static const UCalendarDisplayNameType kinds[2][2] = {{UCAL_SHORT_STANDARD, UCAL_SHORT_DST},
                                                         {UCAL_STANDARD, UCAL_DST}};
    UErrorCode status = U_ZERO_ERROR;
    UChar title[VN_FORMAT_SIZE];
    ucal_setMillis(zone->region, (UDate)vn_floor_div(instant, 1000), &status);
    bool is_summer = ucal_inDaylightTime(zone->region, &status);
    int32_t size = ucal_getTimeZoneDisplayName(zone->region, kinds[is_full][is_summer], "en_US",
                                               title, VN_FORMAT_SIZE, &status);
    u_strToUTF8(out, VN_FORMAT_SIZE, &size, title, size, &status);
    return U_FAILURE(status) || strncmp(out, "GMT", 3) == 0 ? 0 : (size_t)size;
}

static int64_t transition(UCalendar *region, UTimeZoneTransitionType which, int64_t otherwise)
{
    UErrorCode status = U_ZERO_ERROR;
    UDate millis;
    if (!ucal_getTimeZoneTransitionDate(region, which, &millis, &status))
        return otherwise;
    return (int64_t)(millis / 1000);
}

/* These calls fail only beyond millions of years, where no timestamp reaches. */
static vn_stretch stretch_around(UCalendar *region, int64_t second)
{
    UErrorCode status = U_ZERO_ERROR;
    ucal_setMillis(region, (UDate)second * 1000, &status);
    int32_t millis =
        ucal_get(region, UCAL_ZONE_OFFSET, &status) + ucal_get(region, UCAL_DST_OFFSET, &status);
    return (vn_stretch){
        .start = transition(region, UCAL_TZ_TRANSITION_PREVIOUS_INCLUSIVE, INT64_MIN),
        .end = transition(region, UCAL_TZ_TRANSITION_NEXT, INT64_MAX),
        .offset = millis / 1000,
    };
}

static vn_stretch look_up(vn_zone *zone, int64_t second)
{
    if (zone->file && second >= zone->file_start) {
        vn_stretch found = vn_zone_file_stretch(zone->file, second);
        found.start = VN_MAX(found.start, zone->file_start);
        return found;
    }
    vn_stretch found = stretch_around(zone->region, second);
    found.end = zone->file ? VN_MIN(found.end, zone->file_start) : found.end;
    return found;
}

static int32_t offset_at(vn_zone *zone, int64_t second)
{
    if (!zone->region)
        return zone->fixed_offset;
    vn_stretch *known = &zone->stretches[((uint64_t)second >> STRETCH_SLOT_BITS) % N_STRETCHES];
    if (second < known->start || second >= known->end)
        *known = look_up(zone, second);
    return known->offset;
}

int32_t vn_zone_offset(vn_zone *zone, int64_t instant)
{
    return offset_at(zone, vn_floor_div(instant, VN_MICROS_PER_SECOND));
}

vn_wall_time vn_zone_wall_time(vn_zone *zone, int64_t instant)
{
    vn_wall_time utc = vn_wall_time_of(instant);
    int32_t offset = vn_zone_offset(zone, instant);
    if (offset == 0)
        return utc;
    vn_wall_time wall = vn_wall_time_of(utc.micros + offset * VN_MICROS_PER_SECOND);
    wall.days += utc.days;
    return wall;
}

static int64_t wall_second(vn_wall_time wall)
{
    return wall.days * 86400 + wall.micros / VN_MICROS_PER_SECOND;
}

static bool instant_at_offset(vn_wall_time wall, int32_t offset, int64_t *out)
{
    vn_i128 micros = (vn_i128)wall.days * VN_MICROS_PER_DAY + wall.micros;
    return !__builtin_sub_overflow(micros, offset * VN_MICROS_PER_SECOND, out);
}

bool vn_zone_instant(vn_zone *zone, vn_wall_time wall, int64_t *out)
{
    if (!zone->region)
        return instant_at_offset(wall, zone->fixed_offset, out);

    /* In a gap neither offset holds, and in an overlap both do. Either way the first one counts. */
    int64_t second = wall_second(wall);
    int32_t before = offset_at(zone, second - MAX_OFFSET);
    int32_t after = offset_at(zone, second + MAX_OFFSET);
    bool is_after = before != after && offset_at(zone, second - before) != before &&
                    offset_at(zone, second - after) == after;
    return instant_at_offset(wall, is_after ? after : before, out);
}

bool vn_zone_instant_near(vn_zone *zone, vn_wall_time wall, int32_t offset, int64_t *out)
{
    if (offset_at(zone, wall_second(wall) - offset) == offset)
        return instant_at_offset(wall, offset, out);
    return vn_zone_instant(zone, wall, out);
}
