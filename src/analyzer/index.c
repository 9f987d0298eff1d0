/* analyzer/index.c - a chained hash table over positions. */
#include "analyzer/index.h"

enum { FIRST_BUCKETS = 16 };

static size_t *bucket_of(const vn_index *index, uint64_t hash)
{
    return &index->buckets[(hash >> 32) & (index->n_buckets - 1)];
}

static void link_entry(vn_index *index, size_t position)
{
    struct vn_index_entry *entry = &index->entries.items[position];
    size_t *bucket = bucket_of(index, entry->hash);
    entry->earlier = *bucket;
    *bucket = position + 1;
}

void vn_index_add(vn_arena *arena, vn_index *index, uint64_t hash)
{
    size_t position = index->entries.count;
    if (position == index->n_buckets) {
        index->n_buckets = VN_MAX(2 * position, FIRST_BUCKETS);
        index->buckets = VN_ZEROED(arena, size_t, index->n_buckets);
        for (size_t i = 0; i < position; i++)
            link_entry(index, i);
    }
    VN_PUSH(arena, &index->entries, (struct vn_index_entry){.hash = hash});
    link_entry(index, position);
}

vn_positions vn_index_find(vn_arena *arena, const vn_index *index, uint64_t hash)
{
    vn_positions found = {0};
    size_t link = index->n_buckets > 0 ? *bucket_of(index, hash) : 0;
    for (; link > 0; link = index->entries.items[link - 1].earlier) {
        if (index->entries.items[link - 1].hash == hash)
            VN_PUSH(arena, &found, link - 1);
    }
    for (size_t i = 0; i < found.count / 2; i++) {
        size_t later = found.items[i];
        found.items[i] = found.items[found.count - 1 - i];
        found.items[found.count - 1 - i] = later;
    }
    return found;
}
