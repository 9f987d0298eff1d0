/* base/arena.c - a list of blocks that double in size, and a pointer into the current one. */
#include "base/arena.h"

#include "base/pages.h"

#include <stdio.h>
#include <stdlib.h>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
#endif

enum {
    ALIGNMENT = 16,
    FIRST_BLOCK_SIZE = 4 << 10,
    LARGEST_REGULAR_BLOCK_SIZE = 1 << 20,
};

typedef struct vn_arena_block {
    struct vn_arena_block *later; /* blocks after the current one are spare */
    size_t capacity;
    _Alignas(ALIGNMENT) char data[];
} block;

typedef struct vn_arena_item {
    struct vn_arena_item *older;
    void *item;
    vn_release *release;
} owned_item;

struct vn_arena {
    vn_budget *budget;
    block *first;
    block *current; /* NULL before the first allocation */
    char *next;
    size_t regular_block_size;
    owned_item *owned;
    atomic_size_t n_holders; /* besides its creator */
};

static void *or_abort(void *memory)
{
    if (!memory) {
        (void)fputs("vonk: the machine is out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *vn_heap_take(size_t size)
{
    return or_abort(malloc(size));
}

vn_arena *vn_arena_create(vn_budget *budget)
{
    vn_arena *arena = or_abort(malloc(sizeof *arena));
    *arena = (vn_arena){.budget = budget, .regular_block_size = FIRST_BLOCK_SIZE};
    return arena;
}

static void release_arena(void *arena)
{
    vn_arena_destroy(arena);
}

vn_arena *vn_arena_child(vn_arena *parent)
{
    vn_arena *child = vn_arena_create(parent->budget);
    vn_arena_own(parent, child, release_arena);
    return child;
}

void vn_arena_hold(vn_arena *holder, vn_arena *shared)
{
    atomic_fetch_add(&shared->n_holders, 1);
    vn_arena_own(holder, shared, release_arena);
}

vn_budget *vn_arena_budget(const vn_arena *arena)
{
    return arena->budget;
}

static void free_block(vn_arena *arena, block *unused)
{
    vn_budget_release(arena->budget, unused->capacity);
    free(unused);
}

void vn_arena_clear(vn_arena *arena)
{
    vn_arena_reset(arena);
    while (arena->first) {
        block *unused = arena->first;
        arena->first = unused->later;
        free_block(arena, unused);
    }
}

void vn_arena_destroy(vn_arena *arena)
{
    if (!arena || atomic_fetch_sub(&arena->n_holders, 1) > 0)
        return;
    vn_arena_clear(arena);
    free(arena);
}

static size_t room(const vn_arena *arena)
{
    const block *current = arena->current;
    return current ? (size_t)(current->data + current->capacity - arena->next) : 0;
}

/* Makes a block of at least `size` bytes current. Without `err`, the budget cannot refuse. */
static vn_status advance(vn_arena *arena, size_t size, vn_error *err)
{
    block **link = arena->current ? &arena->current->later : &arena->first;
    while (*link && (*link)->capacity < size) {
        block *too_small = *link;
        *link = too_small->later;
        free_block(arena, too_small);
    }
    if (!*link) {
        size_t capacity = VN_MAX(size, arena->regular_block_size);
        if (err)
            VN_TRY(vn_budget_reserve(arena->budget, capacity, err));
        else
            vn_budget_charge(arena->budget, capacity);
        block *fresh = malloc(sizeof *fresh + capacity + VN_SLACK);
        if (!fresh && err)
            return vn_budget_refused(arena->budget, capacity, err);
        *link = or_abort(fresh);
        vn_prefer_huge_pages(fresh, capacity);
        fresh->later = NULL;
        fresh->capacity = capacity;
        ASAN_POISON_MEMORY_REGION(fresh->data, capacity);
        if (arena->regular_block_size < LARGEST_REGULAR_BLOCK_SIZE)
            arena->regular_block_size *= 2;
    }
    arena->current = *link;
    arena->next = arena->current->data;
    return VN_OK;
}

/* NULL when `err` has been filled. */
static inline void *allocate(vn_arena *arena, size_t size, vn_error *err)
{
    size = (VN_MAX(size, 1) + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (size > room(arena) && advance(arena, size, err) != VN_OK)
        return NULL;
    void *memory = arena->next;
    arena->next += size;
    ASAN_UNPOISON_MEMORY_REGION(memory, size + VN_SLACK);
    return memory;
}

vn_status vn_arena_alloc(vn_arena *arena, size_t size, void **out, vn_error *err)
{
    void *memory = allocate(arena, VN_MIN(size, SIZE_MAX / 4), err); /* rounding must not wrap */
    memcpy(out, &memory, sizeof memory); /* through VN_ALLOC, `*out` is a pointer of any type */
    return memory ? VN_OK : VN_FAILED;
}

void *vn_arena_take(vn_arena *arena, size_t size)
{
    return or_abort(allocate(arena, size, NULL));
}

void *vn_arena_zeroed(vn_arena *arena, size_t size)
{
    return memset(vn_arena_take(arena, size), 0, size);
}

void *vn_arena_copy(vn_arena *arena, const void *from, size_t size)
{
    void *copy = vn_arena_take(arena, size);
    return size > 0 ? memcpy(copy, from, size) : copy;
}

void vn_arena_own(vn_arena *arena, void *item, vn_release *release)
{
    owned_item *owned = VN_NEW(arena, owned_item);
    *owned = (owned_item){.older = arena->owned, .item = item, .release = release};
    arena->owned = owned;
}

vn_arena_mark vn_arena_save(const vn_arena *arena)
{
    return (vn_arena_mark){.block = arena->current, .next = arena->next, .owned = arena->owned};
}

static void poison_after(VN_MAYBE_UNUSED const vn_arena *arena, VN_MAYBE_UNUSED vn_arena_mark mark)
{
#if defined(__SANITIZE_ADDRESS__)
    for (block *at = mark.block ? mark.block : arena->first; at; at = at->later) {
        char *end = at->data + at->capacity;
        char *start = at == mark.block ? mark.next + VN_SLACK : at->data;
        if (start < end)
            ASAN_POISON_MEMORY_REGION(start, (size_t)(end - start));
        if (at == arena->current)
            break;
    }
#endif
}

void vn_arena_rewind(vn_arena *arena, vn_arena_mark mark)
{
    while (arena->owned != mark.owned) {
        owned_item *owned = arena->owned;
        arena->owned = owned->older;
        owned->release(owned->item);
    }
    poison_after(arena, mark);
    arena->current = mark.block;
    arena->next = mark.next;
}

void vn_arena_reset(vn_arena *arena)
{
    vn_arena_rewind(arena, (vn_arena_mark){0});
}
