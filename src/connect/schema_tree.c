/* connect/schema_tree.c - a line for each field, indented under the field that holds it. */
#include "connect/schema_tree.h"

#include "base/text.h"
#include "connect/show.h"
#include "connect/translate/type.h"

/* NULL for a map's key, of which nothing is said. */
static const char *nullability_label(const vn_type *parent, size_t index)
{
    if (parent->id == VN_TYPE_MAP)
        return index == 0 ? NULL : "valueContainsNull";
    return parent->id == VN_TYPE_ARRAY ? "containsNull" : "nullable";
}

static void print_name(vn_text *text, const char *name)
{
    for (; *name; name++) {
        const char *escape = vn_show_escape(*name);
        vn_text_append_bytes(text, escape ? vn_bytes_of(escape) : (vn_bytes){name, 1});
    }
}

static void print_fields(vn_text *text, const vn_type *parent, int level, int n_levels)
{
    if (n_levels > 0 && level >= n_levels)
        return;
    for (size_t i = 0; i < parent->fields.count; i++) {
        const vn_field *field = &parent->fields.items[i];
        for (int outer = 0; outer < level; outer++)
            vn_text_append(text, " |   ");
        vn_text_append(text, " |-- ");
        print_name(text, field->name);
        vn_text_printf(text, ": %s", vn_type_json_name(text->arena, field->type));
        const char *label = nullability_label(parent, i);
        if (label)
            vn_text_printf(text, " (%s = %s)", label, field->nullable ? "true" : "false");
        vn_text_append(text, "\n");
        print_fields(text, field->type, level + 1, n_levels);
    }
}

const char *vn_schema_tree(vn_arena *arena, vn_fields columns, int n_levels)
{
    vn_text text = {.arena = arena};
    vn_text_append(&text, "root\n");
    print_fields(&text, vn_struct_type(arena, columns), 0, n_levels);
    return vn_text_string(&text);
}
