/* The ranges of GRETA's own faces, which its output can leave. In a sad face the lids and the
 * downward gaze grow without end; afterwards the lids come back, and the gaze is left as it was. */
#pragma once

#include "mpeg4/tables.h"

typedef struct {
    float lowest[AB_FAP_COUNT], highest[AB_FAP_COUNT];
    float kept[AB_FAP_COUNT]; /* the share of an expression that stays during speech */
    int follower_count;
    struct {
        int fap, leader;
    } followers[AB_FAP_COUNT];
} AbFapRanges;

void ab_fap_ranges_read(AbFapRanges *ranges, const AbTables *tables);

/* Where a FAP is some factor past its range, shrinks it and those that grow with it by that factor,
 * since lids that were merely clamped would stay shut. Once they move without it, it counts as 0.
 * Gives `held`, or `scratch` if it had to change it. */
const AbHeldFace *ab_fap_ranges_rein_in(const AbFapRanges *ranges, const AbHeldFace *held,
                                        AbHeldFace *scratch);

/* The merged FAPs, except that where some of an expression is kept, speech adds to it. Otherwise a
 * face of bones would lose its smile with its first word. */
AbFaps ab_fap_ranges_mix(const AbFapRanges *ranges, const AbHeldFace *held);

static inline float ab_fap_ranges_clamp(const AbFapRanges *ranges, const AbFaps *faps, int fap) {
    return ab_clamp((float)faps->values[fap], ranges->lowest[fap], ranges->highest[fap]);
}
