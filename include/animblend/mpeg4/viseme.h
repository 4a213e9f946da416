#pragma once

/* The shapes of speech: MPEG-4's visemes, by the names that Oculus gave them. */
typedef enum {
    AB_VISEME_SILENCE,
    AB_VISEME_PP,
    AB_VISEME_FF,
    AB_VISEME_TH,
    AB_VISEME_DD,
    AB_VISEME_KK,
    AB_VISEME_CH,
    AB_VISEME_SS,
    AB_VISEME_NN,
    AB_VISEME_RR,
    AB_VISEME_AA,
    AB_VISEME_E,
    AB_VISEME_I,
    AB_VISEME_O,
    AB_VISEME_U,
    AB_VISEME_COUNT,
} AbViseme;
