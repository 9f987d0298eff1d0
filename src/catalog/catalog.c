/* catalog/catalog.c - temporary views, in a list under a lock.
 *
 * A view's plan stays in the arena of the query that created it. Each query that uses the view
 * holds that arena too, so dropping a view never pulls it from under a running query. */
#include "catalog/catalog.h"

#include "base/text.h"
#include "catalog/name.h"

typedef struct entry {
    vn_arena *arena; /* has this struct, and holds the plan's arena */
    const char *key;
    vn_view view;
    struct entry *next;
} entry;

struct vn_catalog {
    pthread_mutex_t lock;
    entry *views;
};

/* The link that points to the view, or the one at the end of the list. */
static entry **find_link(vn_catalog *catalog, const char *key)
{
    entry **link = &catalog->views;
    while (*link && strcmp((*link)->key, key) != 0)
        link = &(*link)->next;
    return link;
}

static void remove_view(entry **link)
{
    entry *removed = *link;
    *link = removed->next;
    vn_arena_destroy(removed->arena);
}

static void release_catalog(void *item)
{
    vn_catalog *catalog = item;
    while (catalog->views)
        remove_view(&catalog->views);
    pthread_mutex_destroy(&catalog->lock);
}

vn_catalog *vn_catalog_new(vn_arena *arena)
{
    vn_catalog *catalog = VN_NEW(arena, vn_catalog);
    pthread_mutex_init(&catalog->lock, NULL);
    vn_arena_own(arena, catalog, release_catalog);
    return catalog;
}

static void insert_view(entry **link, vn_context *context, const char *key, const vn_view *view)
{
    vn_arena *arena = vn_arena_create(vn_arena_budget(context->arena));
    vn_arena_hold(arena, context->arena);
    entry *inserted = VN_NEW(arena, entry);
    *inserted = (entry){arena, vn_string_copy(arena, vn_bytes_of(key)), *view, *link};
    *link = inserted;
}

vn_status vn_catalog_create_view(vn_catalog *catalog, vn_context *context, const char *name,
                                 const vn_view *view, bool replaces)
{
    const char *key = vn_name_key(context, name);
    pthread_mutex_lock(&catalog->lock);
    entry **link = find_link(catalog, key);
    bool is_taken = *link && !replaces;
    if (*link && replaces)
        remove_view(link);
    if (!is_taken)
        insert_view(link, context, key, view);
    pthread_mutex_unlock(&catalog->lock);
    if (is_taken)
        return VN_RAISE(context->err, TEMP_VIEW_EXISTS, vn_name_quoted(context->arena, name));
    return VN_OK;
}

bool vn_catalog_drop_view(vn_catalog *catalog, vn_context *context, const char *name)
{
    const char *key = vn_name_key(context, name);
    pthread_mutex_lock(&catalog->lock);
    entry **link = find_link(catalog, key);
    bool exists = *link != NULL;
    if (exists)
        remove_view(link);
    pthread_mutex_unlock(&catalog->lock);
    return exists;
}

const vn_view *vn_catalog_find_view(vn_catalog *catalog, vn_context *context, const char *name)
{
    const char *key = vn_name_key(context, name);
    pthread_mutex_lock(&catalog->lock);
    const entry *found = *find_link(catalog, key);
    if (found)
        vn_arena_hold(context->arena, found->arena);
    pthread_mutex_unlock(&catalog->lock);
    return found ? &found->view : NULL;
}
