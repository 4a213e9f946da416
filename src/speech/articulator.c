#include "speech/articulator.h"

#include <string.h>

#include "animblend/math/vector.h"

/* Sounds that the tongue makes hardly show, and viseme O is very wide on most faces. */
#define HIDDEN 0.35F
static const float GAINS[AB_VISEME_COUNT] = {
    [AB_VISEME_TH] = HIDDEN, [AB_VISEME_DD] = HIDDEN, [AB_VISEME_KK] = HIDDEN,
    [AB_VISEME_CH] = HIDDEN, [AB_VISEME_SS] = HIDDEN, [AB_VISEME_NN] = HIDDEN,
    [AB_VISEME_RR] = HIDDEN, [AB_VISEME_AA] = 1,      [AB_VISEME_E] = 1,
    [AB_VISEME_I] = 1,       [AB_VISEME_O] = 0.7F,    [AB_VISEME_U] = 1,
};

static const float SMOOTHING[AB_ARTICULATOR_SPAN] = {1 / 9.F, 2 / 9.F, 3 / 9.F, 2 / 9.F, 1 / 9.F};

#define LEAST_ROUNDING 0.4F   /* of viseme U, in a rounded sound and just before it */
#define STRESS_FOLLOWING 0.2F /* the share of the way that it goes in a frame */
#define LEAST_STRESS 1e-4F

typedef struct {
    float from, to;
} Ramp;

/* Lips that stay apart on a p look worse than lips that meet on a t, so a small chance will do. */
static const Ramp PRESSING = {0.05F, 0.55F};
static const Ramp BITING = {0.08F, 0.6F};
static const Ramp ROUNDING = {0, 0.3F};
static const Ramp RESTING = {0.2F, 0.6F};
static const Ramp STRESSING_DB = {-1, 3.5F};

static float climb(Ramp ramp, float value) {
    return ab_clamp((value - ramp.from) / (ramp.to - ramp.from), 0, 1);
}

void ab_articulator_init(AbArticulator *articulator) {
    *articulator = (AbArticulator){0};
    for (int i = 0; i < AB_ARTICULATOR_SPAN; i++) {
        articulator->latest[i].chances[AB_VISEME_SILENCE] = 1;
    }
}

static AbGuess smooth(const AbGuess *latest) {
    AbGuess mean = {0};
    for (int i = 0; i < AB_ARTICULATOR_SPAN; i++) {
        for (int v = 0; v < AB_VISEME_COUNT; v++) {
            mean.chances[v] += SMOOTHING[i] * latest[i].chances[v];
        }
        mean.rounds_soon += SMOOTHING[i] * latest[i].rounds_soon;
    }
    return mean;
}

/* Moves the mouth by that share of the way to a viseme. Silence stands for rest. */
static void impose(float *visemes, AbViseme viseme, float share) {
    for (int v = 0; v < AB_VISEME_COUNT; v++) {
        visemes[v] *= 1 - share;
    }
    visemes[viseme] += viseme == AB_VISEME_SILENCE ? 0 : share;
}

static AbMouth shape(const AbGuess *guess) {
    AbMouth mouth = {.speaking = 1 - climb(RESTING, guess->chances[AB_VISEME_SILENCE])};
    for (int v = 0; v < AB_VISEME_COUNT; v++) {
        mouth.visemes[v] = GAINS[v] * guess->chances[v];
    }
    float rounded = climb(ROUNDING, guess->chances[AB_VISEME_O] + guess->chances[AB_VISEME_U]);
    float missing = LEAST_ROUNDING * MAX(rounded, guess->rounds_soon) - mouth.visemes[AB_VISEME_O] -
                    mouth.visemes[AB_VISEME_U];
    impose(mouth.visemes, AB_VISEME_U, MAX(missing, 0));
    impose(mouth.visemes, AB_VISEME_FF, climb(BITING, guess->chances[AB_VISEME_FF]));
    impose(mouth.visemes, AB_VISEME_PP, climb(PRESSING, guess->chances[AB_VISEME_PP]));
    impose(mouth.visemes, AB_VISEME_SILENCE, 1 - mouth.speaking);
    return mouth;
}

AbMouth ab_articulator_step(AbArticulator *articulator, const AbGuess *guess, float emphasis_db) {
    AbGuess *latest = articulator->latest;
    memmove(latest, latest + 1, (AB_ARTICULATOR_SPAN - 1) * sizeof *latest);
    latest[AB_ARTICULATOR_SPAN - 1] = *guess;
    AbGuess mean = smooth(latest);
    AbMouth mouth = shape(&mean);

    float stress = mouth.speaking * climb(STRESSING_DB, emphasis_db);
    stress = articulator->stress + STRESS_FOLLOWING * (stress - articulator->stress);
    mouth.stress = articulator->stress = stress < LEAST_STRESS ? 0 : stress;
    return mouth;
}
