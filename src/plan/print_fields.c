/* plan/print_fields.c - prints any node from the field table, so a new kind needs no code. */
#include "plan/print_fields.h"

void vn_print_names(const vn_printer *printer, vn_names names, const char *separator)
{
    for (size_t i = 0; i < names.count; i++)
        vn_text_printf(printer->text, "%s%s", i > 0 ? separator : "", names.items[i]);
}

static bool is_blank(const vn_node *node, const vn_node_field *field)
{
    switch (field->shape) {
    case VN_SHAPE_NODE:
    case VN_SHAPE_NODES: {
        vn_nodes children = vn_field_children(node, field);
        return children.count == 0 || !vn_is_expression(children.items[0]);
    }
    case VN_SHAPE_NAMES:
        return VN_FIELD_OF(node, field, const vn_names).count == 0;
    case VN_SHAPE_NAME:
    case VN_SHAPE_LABEL:
        return !VN_FIELD_OF(node, field, const char *const);
    case VN_SHAPE_TYPE:
        return !VN_FIELD_OF(node, field, const vn_type *const);
    case VN_SHAPE_FLAG:
        return !VN_FIELD_OF(node, field, const bool);
    case VN_SHAPE_REFERENCE:
    case VN_SHAPE_VALUE:
        return true;
    default:
        return false;
    }
}

/* The first list is the node's subject, and goes without saying. Later ones are labelled. */
static void print_list(const vn_printer *printer, const vn_node *node, const vn_node_field *field)
{
    if (field != vn_node_table[node->kind].fields())
        vn_text_printf(printer->text, "%s=", field->name);
    vn_text_append(printer->text, "[");
    if (field->shape == VN_SHAPE_NAMES)
        vn_print_names(printer, VN_FIELD_OF(node, field, const vn_names), ", ");
    else
        vn_print_expressions(printer, vn_field_children(node, field));
    vn_text_append(printer->text, "]");
}

static void print_choice(vn_text *text, const vn_node *node, const vn_node_field *field)
{
    static const char *const join_types[] = {"Inner",         "LeftOuter", "RightOuter",
                                             "FullOuter",     "LeftSemi",  "LeftAnti",
                                             "ExistenceJoin", "LeftSingle"};
    static const char *const set_operators[] = {"Union", "Intersect", "Except"};
    unsigned choice = VN_FIELD_OF(node, field, const unsigned);
    if (strcmp(field->name, "type") == 0 && choice < VN_COUNT_OF(join_types))
        vn_text_append(text, join_types[choice]);
    else if (node->kind == VN_NODE_UNRESOLVED_SET_OPERATION)
        vn_text_append(text, set_operators[choice]);
    else
        vn_text_printf(text, "%s=%u", field->name, choice);
}

static void print_field(const vn_printer *printer, const vn_node *node, const vn_node_field *field)
{
    vn_text *text = printer->text;
    switch (field->shape) {
    case VN_SHAPE_NODE:
        vn_print_expression(printer, VN_FIELD_OF(node, field, const vn_node *const));
        break;
    case VN_SHAPE_NODES:
    case VN_SHAPE_NAMES:
        print_list(printer, node, field);
        break;
    case VN_SHAPE_NAME:
    case VN_SHAPE_LABEL:
        vn_text_append(text, VN_FIELD_OF(node, field, const char *const));
        break;
    case VN_SHAPE_TYPE:
        vn_text_append(text,
                       vn_type_name(text->arena, VN_FIELD_OF(node, field, const vn_type *const)));
        break;
    case VN_SHAPE_FLAG:
        vn_text_append(text, field->name);
        break;
    case VN_SHAPE_ENUM:
        print_choice(text, node, field);
        break;
    default:
        vn_text_printf(text, "%s=%lld", field->name,
                       (long long)VN_FIELD_OF(node, field, const int64_t));
    }
}

void vn_print_fields(const vn_printer *printer, const vn_node *node, const char *lead)
{
    const vn_node_field *field = vn_node_table[node->kind].fields();
    for (; field->shape != VN_SHAPE_END; field++) {
        if (is_blank(node, field))
            continue;
        vn_text_append(printer->text, lead);
        print_field(printer, node, field);
        lead = ", ";
    }
}
