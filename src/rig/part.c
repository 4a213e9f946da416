#include "animblend/rig/part.h"

#include <string.h>

#include "animblend/base/names.h"

/* The finest parts in the order of AbPart, then the names of pairs. */
static const char *const NAMES[] = {
    "Hips",     "Trunk", "Head",  "LeftArm", "RightArm", "LeftHand", "RightHand", "LeftLeg",
    "RightLeg", "Eyes",  "Brows", "Mouth",   "Face",     "Arms",     "Hands",     "Legs",
};

static AbPartSet set_of(guint name) {
    static const AbPartSet WIDE[] = {
        AB_PARTS_FACE,
        AB_PART_BIT(AB_PART_LEFT_ARM) | AB_PART_BIT(AB_PART_RIGHT_ARM),
        AB_PART_BIT(AB_PART_LEFT_HAND) | AB_PART_BIT(AB_PART_RIGHT_HAND),
        AB_PARTS_LEGS,
    };
    return name < AB_PART_FACE ? AB_PART_BIT(name) : WIDE[name - AB_PART_FACE];
}

const char *ab_part_name(AbPart part) {
    return part == AB_PART_NONE ? "none" : NAMES[part];
}

AbPartSet ab_parts_from_name(const char *name, GError **error) {
    for (guint i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        if (strcmp(name, NAMES[i]) == 0) {
            return set_of(i);
        }
    }
    ab_error_set_unknown(error, "part", name, NAMES, G_N_ELEMENTS(NAMES));
    return 0;
}

AbPartSet ab_parts_named_in(const char *text) {
    AbPartSet parts = 0;
    for (guint i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        parts |= strstr(text, NAMES[i]) ? set_of(i) : 0;
    }
    return parts;
}

AbPart ab_part_of_face_name(const char *name) {
    /* The first match wins: an eyebrow is not an eye, and a cheek squint not a lid. */
    static const struct {
        const char *word;
        AbPart part;
    } WORDS[] = {
        {"brow", AB_PART_BROWS},   {"brw", AB_PART_BROWS},    {"cheek", AB_PART_FACE},
        {"nose", AB_PART_FACE},    {"nostril", AB_PART_FACE}, {"nasal", AB_PART_FACE},
        {"eye", AB_PART_EYES},     {"blink", AB_PART_EYES},   {"lid", AB_PART_EYES},
        {"look", AB_PART_EYES},    {"pupil", AB_PART_EYES},   {"mouth", AB_PART_MOUTH},
        {"mth", AB_PART_MOUTH},    {"jaw", AB_PART_MOUTH},    {"lip", AB_PART_MOUTH},
        {"tongue", AB_PART_MOUTH}, {"teeth", AB_PART_MOUTH},  {"chin", AB_PART_MOUTH},
        {"viseme", AB_PART_MOUTH}, {"vrcv", AB_PART_MOUTH},   {"smile", AB_PART_MOUTH},
    };
    static const char *const VISEMES[] = {"sil", "pp", "ff", "th", "dd", "kk", "ch",
                                          "ss",  "nn", "rr", "aa", "ee", "ih", "oh",
                                          "ou",  "a",  "e",  "i",  "o",  "u",  NULL};
    g_autofree char *folded = ab_name_fold(name);
    for (guint i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        if (strstr(folded, WORDS[i].word)) {
            return WORDS[i].part;
        }
    }
    return g_strv_contains(VISEMES, folded) ? AB_PART_MOUTH : AB_PART_NONE;
}
