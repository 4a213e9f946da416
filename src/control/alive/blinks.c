/* When to blink. The wait is counted in mean intervals, so a change of rate takes effect at once.
 */
#include "control/alive/behaviours.h"

#define RESTING_A_MINUTE 16.0F
#define CONVERSING_A_MINUTE 22.0F
#define INTERVAL_DEVIATION 0.6F
#define DOUBLED (1.0F / 7)

#define CLOSING_SECONDS 0.08F
#define SHUT_SECONDS 0.035F /* over a tick at 30 Hz, so that every blink is seen to close */
#define OPENING_SECONDS 0.17F
#define DOUBLE_SECONDS 0.36F
#define SHORTEST_INTERVAL 0.8F

#define NEARLY_DUE 0.4F
#define OTHERS_BLINK 0.6F /* a frown or a downward gaze closes the lids by less */

/* GRETA blinks every 3 to 5 s while it has the face, and is given that long to do so. */
#define GRETAS_TURN_SECONDS 5.5
#define LONG_AGO (-1e9)

AbBlinks ab_blinks_start(AbChance intervals, AbChance doubles, double time) {
    float due = ab_chance_between(&doubles, 0.35F, 1.1F);
    return (AbBlinks){intervals, doubles, LONG_AGO, LONG_AGO, time, due, LONG_AGO, LONG_AGO, FALSE};
}

void ab_blinks_prompt(AbBlinks *blinks, double time) {
    blinks->early = time;
}

static float closure_after(double seconds) {
    float opened = (float)(seconds - CLOSING_SECONDS - SHUT_SECONDS) / OPENING_SECONDS;
    if (seconds <= 0 || opened >= 1) {
        return 0;
    }
    float s = opened < 0 ? MIN((float)seconds / CLOSING_SECONDS, 1) : 1 - opened;
    return opened < 0 ? s * s * (3 - 2 * s) : s * s * (2 - s);
}

static void yield_to_others(AbBlinks *blinks, double time, const AbFaceReading *face,
                            gboolean greta_has_eyes) {
    gboolean blinked = face->lids > OTHERS_BLINK || face->lids_tracked;
    if (greta_has_eyes && (blinked || !blinks->greta_has_eyes)) {
        blinks->held_until = time + GRETAS_TURN_SECONDS;
    } else if (blinked || (blinks->greta_has_eyes && !greta_has_eyes)) {
        blinks->held_until = time + SHORTEST_INTERVAL;
    }
    if (blinked || greta_has_eyes) {
        blinks->again = blinks->again > time ? LONG_AGO : blinks->again;
    }
    if (blinked) {
        blinks->counted = time;
        blinks->due = MAX(blinks->due, 1);
    }
    blinks->greta_has_eyes = greta_has_eyes;
}

/* `pace` is in mean intervals a second. */
static double next_blink(const AbBlinks *blinks, float pace) {
    double soonest = MAX(MAX(blinks->last, blinks->again) + SHORTEST_INTERVAL, blinks->held_until);
    double due = blinks->counted + MAX(blinks->due, 0) / pace;
    gboolean prompted = blinks->early >= MAX(soonest, blinks->counted - 0.1) &&
                        blinks->early < due && (due - blinks->early) * pace < NEARLY_DUE;
    return prompted ? blinks->early : MAX(due, soonest);
}

static void count_down(AbBlinks *blinks, double time, float pace) {
    blinks->due = MAX(blinks->due - (float)(time - blinks->counted) * pace, 0);
    blinks->counted = time;
}

float ab_blinks_advance(AbBlinks *blinks, const AbSituation *now, const AbFaceReading *face) {
    gboolean conversing = now->speaking || now->listening;
    float pace = now->amounts[AB_LIFE_BLINK] *
                 (conversing ? CONVERSING_A_MINUTE : RESTING_A_MINUTE) / 60 / (1 + DOUBLED);
    yield_to_others(blinks, now->time, face, now->greta);
    while (pace > 0 && next_blink(blinks, pace) <= now->time) {
        double time = next_blink(blinks, pace);
        count_down(blinks, time, pace);
        blinks->due += ab_chance_interval(&blinks->intervals, INTERVAL_DEVIATION);
        blinks->last = time;
        if (ab_chance_of(&blinks->doubles, DOUBLED) && !now->greta) {
            blinks->again = time + DOUBLE_SECONDS;
        }
    }
    count_down(blinks, now->time, pace);
    return closure_after(now->time - blinks->last) + closure_after(now->time - blinks->again);
}
