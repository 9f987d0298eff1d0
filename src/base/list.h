/* base/list.h - a typed array that grows in an arena. All zero is the empty list.
 *
 * Lists are passed by value, and copies share their items. Pushing to one copy never changes what
 * another sees, so a list inside an immutable tree can be copied and extended. */
#ifndef VN_BASE_LIST_H
#define VN_BASE_LIST_H

#include "base/arena.h"

/* How much of a shared array is taken. Only the copy that ends there may extend it in place. */
typedef struct {
    size_t used;
    size_t capacity;
    const vn_arena *arena;
} vn_list_room;

#define VN_LIST(type)                                                                              \
    struct {                                                                                       \
        __typeof__(type) *items;                                                                   \
        size_t count;                                                                              \
        vn_list_room *room;                                                                        \
    }

typedef VN_LIST(const char *) vn_names;

/* Returns the items, moved if need be, with a free slot at `count`. */
void *vn_list_extend(vn_arena *arena, void *items, size_t count, size_t item_size,
                     vn_list_room **room);

#define VN_PUSH(arena, list, ...)                                                                  \
    do {                                                                                           \
        __typeof__(*(list)->items) pushed = (__VA_ARGS__);                                         \
        (list)->items =                                                                            \
            vn_list_extend(arena, (list)->items, (list)->count, sizeof pushed, &(list)->room);     \
        (list)->items[(list)->count++] = pushed;                                                   \
    } while (0)

/* Loops with `item` as a copy of each item in turn. `list` is evaluated once. */
#define VN_FOR_EACH(item, list)                                                                    \
    for (__auto_type item##_list = (list); item##_list.count > 0; item##_list.count = 0)           \
        for (__typeof__(*item##_list.items) item;                                                  \
             item##_list.count > 0 && (item = *item##_list.items, true);                           \
             item##_list.count--, item##_list.items++)

#endif
