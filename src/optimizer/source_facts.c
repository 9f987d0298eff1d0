/* optimizer/source_facts.c - sizes, ranges and distinct counts from the statistics in files. */
#include "formats/prune.h"
#include "optimizer/build.h"
#include "optimizer/estimator.h"
#include "plan/expression.h"

static const double ROWS_OF_UNKNOWN_SPLIT = 100000;
static const double DISTINCT_SHARE_OF_UNKNOWN_FIELD = 0.1;

double vn_split_rows(const vn_split *split)
{
    return split->n_rows >= 0 ? (double)split->n_rows : ROWS_OF_UNKNOWN_SPLIT;
}

vn_source_facts *vn_source_facts_of(vn_estimator *estimator, const vn_source *source)
{
    VN_FOR_EACH (known, estimator->sources) {
        if (known->source == source)
            return known;
    }
    vn_context *context = estimator->context;
    vn_source_facts *facts = VN_NEW(context->arena, vn_source_facts);
    facts->source = source;
    facts->fields = VN_ZEROED(context->arena, vn_column_estimate, source->fields.count);
    VN_PUSH(context->arena, &estimator->sources, facts);
    if (estimator->status != VN_OK)
        return facts;

    vn_splits splits = {0};
    estimator->status =
        source->format->splits(source, context->arena, context->pool, &splits, context->err);
    if (estimator->status == VN_OK)
        facts->splits = splits;
    VN_FOR_EACH (split, facts->splits)
        facts->n_rows += vn_split_rows(&split);
    return facts;
}

size_t vn_field_index(const vn_source *source, const vn_node *column)
{
    size_t field = 0;
    while (strcmp(source->fields.items[field].name, vn_name_of(column)) != 0)
        field++;
    return field;
}

static vn_column_estimate range_of_field(const vn_source_facts *facts, size_t field)
{
    const vn_source *source = facts->source;
    vn_column_estimate range = {.min = INT64_MAX, .max = INT64_MIN};
    if (!vn_type_fits_word(source->fields.items[field].type))
        return (vn_column_estimate){0};
    VN_FOR_EACH (split, facts->splits) {
        vn_statistics claimed = source->format->statistics(source, &split, field);
        if (claimed.min.is_null || claimed.max.is_null) {
            if (claimed.n_nulls >= 0 && claimed.n_nulls == split.n_rows)
                continue;
            return (vn_column_estimate){0};
        }
        range.min = VN_MIN(range.min, vn_value_word(&claimed.min));
        range.max = VN_MAX(range.max, vn_value_word(&claimed.max));
    }
    range.has_range = range.min <= range.max;
    return range;
}

vn_column_estimate vn_field_estimate(vn_estimator *estimator, const vn_source *source, size_t field)
{
    vn_source_facts *facts = vn_source_facts_of(estimator, source);
    vn_column_estimate *known = &facts->fields[field];
    if (known->n_distinct > 0)
        return *known;

    *known = range_of_field(facts, field);
    double width = known->has_range ? (double)known->max - (double)known->min + 1 : facts->n_rows;
    double n_distinct = VN_MIN(width, facts->n_rows);

    /* Far more rows than the range has values are taken to fill it. Otherwise the field may be a
     * key or not, and only its values can tell. */
    if (width * 2 > facts->n_rows && estimator->may_sample) {
        double sampled = vn_sample_distinct(estimator, facts, field);
        n_distinct = VN_MIN(n_distinct, sampled);
    } else if (!known->has_range) {
        n_distinct *= DISTINCT_SHARE_OF_UNKNOWN_FIELD;
    }
    known->n_distinct = VN_MAX(n_distinct, 1);
    return *known;
}

vn_splits vn_open_splits(vn_estimator *estimator, const vn_scan *scan, const vn_node *condition)
{
    vn_arena *arena = estimator->context->arena;
    vn_pruner pruner = vn_pruner_new(arena, scan->source, scan->columns);
    vn_splits open = {0};
    VN_FOR_EACH (split, vn_source_facts_of(estimator, scan->source)->splits) {
        if (vn_pruner_may_match(&pruner, &split, condition))
            VN_PUSH(arena, &open, split);
    }
    return open;
}
