#include "animblend/speech/mouth.h"

#include <math.h>

AbMouth ab_mouth_mix(const AbMouth *from, const AbMouth *to, float share) {
    AbMouth mix = {.speaking = from->speaking + share * (to->speaking - from->speaking),
                   .stress = from->stress + share * (to->stress - from->stress)};
    for (int i = 0; i < AB_VISEME_COUNT; i++) {
        mix.visemes[i] = from->visemes[i] + share * (to->visemes[i] - from->visemes[i]);
    }
    return mix;
}

static const AbMouth *mouth_or_rest(const AbMouth *row, gsize count, double number) {
    static const AbMouth REST;
    return number >= 0 && number < (double)count ? &row[(gsize)number] : &REST;
}

AbMouth ab_mouth_at(const AbMouth *row, gsize count, double seconds) {
    double place = seconds * AB_MOUTH_RATE;
    double before = floor(place);
    return ab_mouth_mix(mouth_or_rest(row, count, before), mouth_or_rest(row, count, before + 1),
                        (float)(place - before));
}
