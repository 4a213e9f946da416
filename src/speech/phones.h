/* The viseme of each phone, in the alphabets that aligners write. */
#pragma once

#include "animblend/speech/timings.h"

typedef struct {
    AbViseme viseme;
    gboolean ends_round; /* as the vowel of "now" does */
} AbPhone;

/* Reads ARPAbet or IPA, with any marks of stress, length and tone. A small "y" is a consonant in
 * the one and a rounded vowel in the other, so `among_ipa` says whether the file has IPA. */
gboolean ab_phone_read(const char *label, gboolean among_ipa, AbPhone *phone);
