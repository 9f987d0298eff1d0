/* base/arena.h - memory that is released all at once.
 *
 * An arena stands for one lifetime, such as a query or a batch. Allocating moves a pointer;
 * nothing is freed singly. One thread uses an arena at a time.
 *
 * Allocations are aligned for any type, and the VN_SLACK bytes after each may be read (never
 * written), so that kernels can load whole words. */
#ifndef VN_BASE_ARENA_H
#define VN_BASE_ARENA_H

#include "base/budget.h"

enum { VN_SLACK = 64 };

typedef struct vn_arena vn_arena;
typedef void vn_release(void *item);

vn_arena *vn_arena_create(vn_budget *budget);

/* Starts a lifetime that ends with `parent`'s. Its memory can go earlier by vn_arena_clear. */
vn_arena *vn_arena_child(vn_arena *parent);

/* Releases owned items (newest first) and frees the memory; the arena stays usable. */
void vn_arena_clear(vn_arena *arena);
void vn_arena_destroy(vn_arena *arena);

/* Makes `shared` outlive `holder`, even if it is destroyed first. Any thread may hold an arena. */
void vn_arena_hold(vn_arena *holder, vn_arena *shared);

vn_budget *vn_arena_budget(const vn_arena *arena);

/* For sizes that depend on the data: uninitialised bytes, or an error when over budget. */
VN_MUST_USE vn_status vn_arena_alloc(vn_arena *arena, size_t size, void **out, vn_error *err);
#define VN_ALLOC(arena, count, out, err)                                                           \
    vn_arena_alloc(arena, (count) * sizeof **(out), (void **)(out), err)

/* For sizes bounded by the query's text or by one batch. These are counted but cannot fail. */
__attribute__((returns_nonnull)) void *vn_arena_take(vn_arena *arena, size_t size);
__attribute__((returns_nonnull)) void *vn_arena_zeroed(vn_arena *arena, size_t size);
__attribute__((returns_nonnull)) void *vn_arena_copy(vn_arena *arena, const void *from,
                                                     size_t size);
#define VN_NEW(arena, type) ((type *)vn_arena_zeroed(arena, sizeof(type)))
#define VN_ZEROED(arena, type, count) ((type *)vn_arena_zeroed(arena, (count) * sizeof(type)))
#define VN_UNINITIALISED(arena, type, count) ((type *)vn_arena_take(arena, (count) * sizeof(type)))

/* A small allocation with a lifetime of its own, which ends with free(). */
__attribute__((returns_nonnull)) void *vn_heap_take(size_t size);

/* Calls `release(item)` when the lifetime ends. */
void vn_arena_own(vn_arena *arena, void *item, vn_release *release);

/* Rewinding ends the lifetime of all that came after the mark, and keeps the memory for reuse. */
typedef struct {
    struct vn_arena_block *block;
    char *next;
    struct vn_arena_item *owned;
} vn_arena_mark;

vn_arena_mark vn_arena_save(const vn_arena *arena);
void vn_arena_rewind(vn_arena *arena, vn_arena_mark mark);

/* Rewinds to the very start. */
void vn_arena_reset(vn_arena *arena);

#endif
