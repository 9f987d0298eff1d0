/* sql/operators.c - arithmetic and comparison, by precedence climbing. All associate leftwards. */
#include "sql/grammar.h"

typedef enum {
    COMPARISON,
    BIT_OR,
    BIT_XOR,
    BIT_AND,
    SHIFT,
    SUM,
    PRODUCT,
    SIGN,
} precedence;

typedef struct {
    const char *spelling;
    precedence precedence;
    const char *function;
    bool is_negated;
} infix;

static const infix infixes[] = {
    {"=", COMPARISON, "="},
    {"==", COMPARISON, "="},
    {"<>", COMPARISON, "=", .is_negated = true},
    {"!=", COMPARISON, "=", .is_negated = true},
    {"<=>", COMPARISON, "<=>"},
    {"<", COMPARISON, "<"},
    {"<=", COMPARISON, "<="},
    {"!>", COMPARISON, "<="},
    {">", COMPARISON, ">"},
    {">=", COMPARISON, ">="},
    {"!<", COMPARISON, ">="},
    {"|", BIT_OR, "|"},
    {"^", BIT_XOR, "^"},
    {"&", BIT_AND, "&"},
    {"<<", SHIFT, "<<"},
    {">>", SHIFT, ">>"},
    {">>>", SHIFT, ">>>"},
    {"+", SUM, "+"},
    {"-", SUM, "-"},
    {"||", SUM, "concat"},
    {"*", PRODUCT, "*"},
    {"/", PRODUCT, "/"},
    {"%", PRODUCT, "%"},
    {"DIV", PRODUCT, "div"},
};

static const infix *next_infix(const vn_token *token)
{
    if (vn_sql_ends_item(token))
        return NULL;
    if (token->kind == VN_TOKEN_WORD &&
        (vn_sql_ends_item(token + 1) || vn_sql_match(token + 1, "FROM")))
        return NULL; /* an alias, even if it is `div` */
    for (size_t i = 0; i < VN_COUNT_OF(infixes); i++) {
        if (vn_sql_match(token, infixes[i].spelling))
            return &infixes[i];
    }
    return NULL;
}

/* A minus before a number is part of it, so that -2147483648 is an INT. */
static const vn_node *signed_primary(vn_parser *parser)
{
    const vn_token *sign = parser->token;
    bool is_of_number = vn_sql_match(sign, "-") && sign[1].kind == VN_TOKEN_NUMBER;
    const vn_node *node;
    vn_sql_descend(parser);
    if (is_of_number || !VN_SQL_MATCH_ANY(sign, "-", "+", "~")) {
        node = vn_sql_primary(parser);
    } else {
        const char *name = vn_token_value(parser->arena, parser->token++).data;
        node = VN_SQL_FUNCTION(parser, sign, name, signed_primary(parser));
    }
    vn_sql_ascend(parser);
    return node;
}

static const vn_node *operation(vn_parser *parser, precedence loosest)
{
    const vn_token *first = parser->token;
    const vn_node *left = signed_primary(parser);
    for (;;) {
        const infix *next = next_infix(parser->token);
        if (!next || next->precedence < loosest)
            return left;
        parser->token++;
        const vn_node *right = operation(parser, next->precedence + 1);
        left = VN_SQL_FUNCTION(parser, first, next->function, left, right);
        if (next->is_negated)
            left = VN_SQL_FUNCTION(parser, first, "not", left);
    }
}

const vn_node *vn_sql_value(vn_parser *parser)
{
    return operation(parser, COMPARISON);
}
