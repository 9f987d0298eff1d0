/* text/zone_file.h - a region's offsets from the system's tzdata (RFC 8536).
 *
 * ICU's own copy is frozen when a distribution is released, and countries go on changing their
 * rules. The C library follows them, but for one zone in a process only. */
#ifndef VN_TEXT_ZONE_FILE_H
#define VN_TEXT_ZONE_FILE_H

#include "base/arena.h"

/* Seconds [start, end) have one offset. */
typedef struct {
    int64_t start;
    int64_t end;
    int32_t offset;
} vn_stretch;

typedef struct vn_zone_file vn_zone_file;

/* `name` has no dots. NULL when the system has no sound file for it. */
const vn_zone_file *vn_zone_file_read(vn_arena *arena, const char *name);

vn_stretch vn_zone_file_stretch(const vn_zone_file *file, int64_t second);

#endif
