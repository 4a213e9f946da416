#include "mpeg4/ranges.h"

void ab_fap_ranges_read(AbFapRanges *ranges, const AbTables *tables) {
    float leaders[AB_FAP_COUNT];
    ab_tables_read_faps(tables, "min", -INFINITY, ranges->lowest);
    ab_tables_read_faps(tables, "max", INFINITY, ranges->highest);
    ab_tables_read_faps(tables, "grows-with", 0, leaders);
    ab_tables_read_faps(tables, "kept", 0, ranges->kept);
    ranges->follower_count = 0;
    for (int fap = 0; fap < AB_FAP_COUNT; fap++) {
        if (leaders[fap] != 0) {
            ranges->followers[ranges->follower_count].fap = fap;
            ranges->followers[ranges->follower_count++].leader = (int)leaders[fap];
        }
    }
}

static gboolean is_abandoned(const AbFapRanges *ranges, const AbHeldFace *held, int leader) {
    for (int i = 0; i < ranges->follower_count; i++) {
        if (ranges->followers[i].leader == leader &&
            held->last_set[ranges->followers[i].fap] > held->last_set[leader]) {
            return TRUE;
        }
    }
    return FALSE;
}

static void shrink(const AbHeldFace *held, int fap, double factor, AbHeldFace *result) {
    result->merged.values[fap] = (gint32)lround(held->merged.values[fap] * factor);
    result->expression.values[fap] = (gint32)lround(held->expression.values[fap] * factor);
}

const AbHeldFace *ab_fap_ranges_rein_in(const AbFapRanges *ranges, const AbHeldFace *held,
                                        AbHeldFace *scratch) {
    const AbHeldFace *result = held;
    for (int i = 0; i < ranges->follower_count; i++) {
        int leader = ranges->followers[i].leader;
        float value = (float)held->merged.values[leader];
        float allowed = ab_fap_ranges_clamp(ranges, &held->merged, leader);
        if (value == 0 || value == allowed) {
            continue;
        }
        if (result == held) {
            *scratch = *held;
            result = scratch;
        }
        float factor = ab_clamp(allowed / value, 0, 1);
        if (is_abandoned(ranges, held, leader)) {
            shrink(held, leader, 0, scratch);
        } else {
            shrink(held, leader, factor, scratch);
            shrink(held, ranges->followers[i].fap, factor, scratch);
        }
    }
    return result;
}

AbFaps ab_fap_ranges_mix(const AbFapRanges *ranges, const AbHeldFace *held) {
    AbFaps mixed = held->merged;
    float speaking = ab_clamp((float)held->speech.values[1] / AB_FAP1_SPEAKING, 0, 1);
    for (int fap = 0; fap < AB_FAP_COUNT; fap++) {
        if (ranges->kept[fap] > 0 && held->speech.mask[fap]) {
            double share = 1 - speaking * (1 - ranges->kept[fap]);
            double sum = held->speech.values[fap] + share * held->expression.values[fap];
            mixed.values[fap] = (gint32)CLAMP(round(sum), G_MININT32, G_MAXINT32);
        }
    }
    return mixed;
}
