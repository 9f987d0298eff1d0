/* base/list.c - grows a list's array by doubling. */
#include "base/list.h"

void *vn_list_extend(vn_arena *arena, void *items, size_t count, size_t item_size,
                     vn_list_room **room)
{
    vn_list_room *shared = *room;
    if (shared && shared->arena == arena && shared->used == count && count < shared->capacity) {
        shared->used++;
        return items;
    }
    vn_list_room *fresh = VN_NEW(arena, vn_list_room);
    *fresh = (vn_list_room){.used = count + 1, .capacity = VN_MAX(2 * count, 4), .arena = arena};
    *room = fresh;
    void *moved = vn_arena_take(arena, fresh->capacity * item_size);
    return count > 0 ? memcpy(moved, items, count * item_size) : moved;
}
