#include "mpeg4/face_voice.h"

#define JAW_FAP 3

/* The tables have the middle of GRETA's unstressed vowels, and a weight of 1 is a full one. */
#define FULL_VOWEL 1.3F

/* GRETA's m presses the lips together over an open jaw. With the jaw shut, as a face without lip
 * bones needs it, this much of the pressing will do. */
#define PRESSING 0.4F

/* The vowel that a consonant looks most like, where the face has no shape for it. */
static const AbViseme STAND_INS[AB_VISEME_COUNT] = {
    [AB_VISEME_TH] = AB_VISEME_E, [AB_VISEME_DD] = AB_VISEME_E, [AB_VISEME_KK] = AB_VISEME_E,
    [AB_VISEME_CH] = AB_VISEME_U, [AB_VISEME_SS] = AB_VISEME_I, [AB_VISEME_NN] = AB_VISEME_E,
    [AB_VISEME_RR] = AB_VISEME_U,
};

/* A shape that gives way to speech. */
typedef struct {
    int shape;
    float rest;
    const AbShapeSum *rows; /* the expression's, which say how far; NULL for all the way */
} Yielding;

/* A shape that shows one action unit alone, so that the unit can be read back from it. */
typedef struct {
    int shape, signal;
    float gain;
} Telltale;

struct AbFaceVoice {
    const AbFaceShapes *shapes;
    const AbSignals *signals;
    int speaking, closure, visemes[AB_VISEME_COUNT]; /* signals, or -1 */
    gboolean shown[AB_VISEME_COUNT];                 /* by some row */
    GArray *yielding, *telltales;
};

static const AbShapeTerm *term_at(const AbShapeSum *sum, guint index) {
    return &g_array_index(sum->terms, AbShapeTerm, index);
}

static gboolean is_spoken(const AbFaceVoice *voice, int signal) {
    return signal >= 0 && ab_signals_is_spoken(voice->signals, signal);
}

/* An expression's rows win over speech's, where a shape has both. */
static void add_yielding(AbFaceVoice *voice, Yielding added) {
    for (guint i = 0; i < voice->yielding->len; i++) {
        Yielding *known = &g_array_index(voice->yielding, Yielding, i);
        if (known->shape == added.shape) {
            known->rows = known->rows ? known->rows : added.rows;
            return;
        }
    }
    g_array_append_val(voice->yielding, added);
}

static void add_telltale(AbFaceVoice *voice, const AbShapeSum *sum) {
    const AbShapeBinding *binding = sum->expression->bindings;
    Telltale telltale = {binding->shape, term_at(sum, 0)->signal, 0};
    for (guint i = 0; i < sum->terms->len; i++) {
        if (term_at(sum, i)->signal != telltale.signal) {
            return;
        }
        telltale.gain += term_at(sum, i)->with < 0 ? term_at(sum, i)->gain * binding->weight : 0;
    }
    g_array_append_vals(voice->telltales, &telltale, telltale.gain > 0);
}

static void add_sum(AbFaceVoice *voice, const AbShapeSum *sum, const AbRig *rig) {
    gboolean speaks = FALSE;
    gboolean yields = FALSE;
    for (guint i = 0; i < sum->terms->len; i++) {
        const AbShapeTerm *term = term_at(sum, i);
        gboolean spoken = is_spoken(voice, term->signal);
        speaks |= spoken;
        yields |= !spoken && (is_spoken(voice, term->yields) || is_spoken(voice, term->with));
        for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
            voice->shown[viseme] |= term->signal == voice->visemes[viseme];
        }
    }
    for (int i = 0; i < sum->expression->binding_count; i++) {
        int shape = sum->expression->bindings[i].shape;
        AbPart part = rig->shapes[shape].part; /* a VRM's emotion may take in the eyes */
        if (speaks || (yields && part != AB_PART_EYES && part != AB_PART_BROWS)) {
            add_yielding(voice, (Yielding){shape, rig->shapes[shape].rest, yields ? sum : NULL});
        }
    }
    if (yields && sum->expression->binding_count > 0) {
        add_telltale(voice, sum);
    }
}

AbFaceVoice *ab_face_voice_new(const AbFaceShapes *shapes, const AbRig *rig, AbChannels *channels) {
    AbFaceVoice *voice = g_new(AbFaceVoice, 1);
    *voice = (AbFaceVoice){.shapes = shapes,
                           .signals = shapes->signals,
                           .speaking = ab_signals_named(shapes->signals, "speaking"),
                           .closure = ab_signals_named(shapes->signals, "closure"),
                           .yielding = g_array_new(FALSE, FALSE, sizeof(Yielding)),
                           .telltales = g_array_new(FALSE, FALSE, sizeof(Telltale))};
    for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        voice->visemes[viseme] = ab_signals_of_viseme(shapes->signals, viseme);
    }
    for (guint i = 0; i < shapes->outputs->len; i++) {
        add_sum(voice, &g_array_index(shapes->outputs, AbShapeSum, i), rig);
    }
    for (guint i = 0; i < voice->yielding->len; i++) {
        channels->has[AB_CHANNEL_SHAPE][g_array_index(voice->yielding, Yielding, i).shape] = 1;
    }
    return voice;
}

void ab_face_voice_free(AbFaceVoice *voice) {
    if (voice) {
        g_array_unref(voice->yielding);
        g_array_unref(voice->telltales);
        g_free(voice);
    }
}

/* As GRETA's, it counts f and v. */
static float closure_of(AbSpokenLips lips) {
    return MIN(lips.visemes[AB_VISEME_PP] + lips.visemes[AB_VISEME_FF], 1);
}

float ab_face_voice_hold(AbSpokenLips lips) {
    return MAX(lips.speaking, closure_of(lips));
}

AbFaps ab_face_voice_faps(const AbFaceVoice *voice, AbSpokenLips lips) {
    float sums[AB_FAP_COUNT] = {0};
    for (AbViseme viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        const AbSolverColumn *column =
            ab_signals_viseme_faps(voice->signals, STAND_INS[viseme] ? STAND_INS[viseme] : viseme);
        float gain = viseme >= AB_VISEME_AA ? FULL_VOWEL : viseme == AB_VISEME_PP ? PRESSING : 1;
        for (int fap = 0; fap < AB_FAP_COUNT; fap++) {
            gboolean shut = viseme == AB_VISEME_PP && fap == JAW_FAP;
            sums[fap] += shut ? 0 : gain * lips.visemes[viseme] * column->faps[fap];
        }
    }
    sums[1] = AB_FAP1_SPEAKING * (lips.speaking + closure_of(lips));
    AbFaps faps = {0};
    for (int fap = 0; fap < AB_FAP_COUNT; fap++) {
        faps.values[fap] = (gint32)lroundf(sums[fap]);
    }
    return faps;
}

static void set_signal(float *signals, int signal, float value) {
    if (signal >= 0) {
        signals[signal] = MIN(value, 1);
    }
}

static void read_signals(const AbFaceVoice *voice, AbSpokenLips lips, const AbFaps *faps,
                         const float *weights, float *signals) {
    AbFaceSolver units = {0};
    for (guint i = 0; i < voice->telltales->len; i++) {
        const Telltale *telltale = &g_array_index(voice->telltales, Telltale, i);
        float value = MAX(weights[telltale->shape], 0) / telltale->gain;
        ab_signals_set_unit(voice->signals, telltale->signal, value, &units);
    }
    ab_signals_evaluate(voice->signals, &units, faps, signals);

    /* The rows make open shapes yield to the closure, which these have done already. */
    float closure = closure_of(lips);
    float unyielding = closure < 1 ? 1 / (1 - closure) : 0;
    float visemes[AB_VISEME_COUNT] = {0};
    for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        int shown = STAND_INS[viseme] && !voice->shown[viseme] ? (int)STAND_INS[viseme] : viseme;
        visemes[shown] += lips.visemes[viseme] * (viseme > AB_VISEME_FF ? unyielding : 1);
    }
    for (int viseme = 0; viseme < AB_VISEME_COUNT; viseme++) {
        set_signal(signals, voice->visemes[viseme], visemes[viseme]);
    }
    set_signal(signals, voice->speaking, ab_face_voice_hold(lips));
    set_signal(signals, voice->closure, closure);
}

/* The share of an expression's rows that is left at those signals. */
static float share_kept(const AbFaceVoice *voice, const AbShapeSum *rows, const float *signals) {
    float left = 0;
    float whole = 0;
    for (guint i = 0; i < rows->terms->len; i++) {
        const AbShapeTerm *term = term_at(rows, i);
        if (!is_spoken(voice, term->signal) && (term->with < 0 || is_spoken(voice, term->with))) {
            left += ab_shape_term_gain(term, signals);
            whole += term->with < 0 ? term->gain : 0;
        }
    }
    return whole > 0 ? ab_clamp(left / whole, 0, 1) : 1;
}

void ab_face_voice_speak(const AbFaceVoice *voice, AbSpokenLips lips, const AbFaps *faps,
                         float *weights) {
    float signals[AB_SIGNAL_ROOM];
    read_signals(voice, lips, faps, weights, signals);
    float unspoken = 1 - ab_face_voice_hold(lips);
    for (guint i = 0; i < voice->yielding->len; i++) {
        const Yielding *yielding = &g_array_index(voice->yielding, Yielding, i);
        float kept = yielding->rows ? share_kept(voice, yielding->rows, signals) : unspoken;
        float *weight = &weights[yielding->shape];
        *weight = yielding->rest + kept * (*weight - yielding->rest);
    }
    ab_face_shapes_raise(voice->shapes, signals, TRUE, weights);
}
