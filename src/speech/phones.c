#include "speech/phones.h"

#include <string.h>

#define MOST_LETTERS 3 /* of one phone in IPA */
#define LONGEST_LABEL 32

static const char *const ARPABET[AB_VISEME_UNTOLD + 1] = {
    [AB_VISEME_SILENCE] = " SIL SP PAU H# EPI <EPS> <SIL> <P:> _ ",
    [AB_VISEME_PP] = " P B M EM PCL BCL ",
    [AB_VISEME_FF] = " F V ",
    [AB_VISEME_TH] = " TH DH ",
    [AB_VISEME_DD] = " T D DX TCL DCL ",
    [AB_VISEME_KK] = " K G NG ENG HH HV Q KCL GCL ",
    [AB_VISEME_CH] = " CH JH SH ZH ",
    [AB_VISEME_SS] = " S Z ",
    [AB_VISEME_NN] = " N L EN EL NX ",
    [AB_VISEME_RR] = " R ",
    [AB_VISEME_AA] = " AA AE AW AY ",
    [AB_VISEME_E] = " AH AX AXR EH ER EY ",
    [AB_VISEME_I] = " IH IX IY Y ",
    [AB_VISEME_O] = " AO OW OY ",
    [AB_VISEME_U] = " UH UW UX W WH ",
    [AB_VISEME_UNTOLD] = " SPN <UNK> ",
};

static const char *const IPA[AB_VISEME_COUNT] = {
    [AB_VISEME_SILENCE] = "",       [AB_VISEME_PP] = "pbmɓʙβɸʘ",
    [AB_VISEME_FF] = "fvʋɱⱱ",       [AB_VISEME_TH] = "θð",
    [AB_VISEME_DD] = "tdʈɖɗɾɽǀǃǂǁ", [AB_VISEME_KK] = "kgɡcɟʄɠqɢʔŋɴxɣχʁʀħʕhɦɰ",
    [AB_VISEME_CH] = "ʃʒʂʐɕʑɧʧʤʨʥ", [AB_VISEME_SS] = "szʦʣ",
    [AB_VISEME_NN] = "nɳɲlɫɭʎʟɬɮɺ", [AB_VISEME_RR] = "rɹɻ",
    [AB_VISEME_AA] = "aɑæɐɶ",       [AB_VISEME_E] = "eɛəɘɜɚɝʌɤ",
    [AB_VISEME_I] = "iɪɨᵻɯjʝ",      [AB_VISEME_O] = "oɔɒøœɵɞ",
    [AB_VISEME_U] = "uʊʉyʏwɥʍ",
};

static gboolean read_arpabet(const char *label, AbPhone *phone) {
    g_autofree char *capitals = g_ascii_strup(label, -1);
    capitals[strcspn(capitals, "012")] = '\0';
    g_autofree char *word = g_strconcat(" ", capitals, " ", NULL);
    for (int viseme = 0; strlen(label) - strlen(capitals) <= 1 && viseme <= AB_VISEME_UNTOLD;
         viseme++) {
        if (!strchr(capitals, ' ') && strstr(ARPABET[viseme], word)) {
            *phone = (AbPhone){viseme, g_str_equal(capitals, "AW")};
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_mark(gunichar character) {
    GUnicodeType type = g_unichar_type(character);
    return g_unichar_ismark(character) || type == G_UNICODE_MODIFIER_LETTER ||
           type == G_UNICODE_MODIFIER_SYMBOL || character == ':';
}

/* AB_VISEME_SILENCE for what is no letter of the IPA. */
static AbViseme viseme_of_letter(gunichar letter) {
    AbViseme viseme = AB_VISEME_U;
    while (viseme > AB_VISEME_SILENCE && !g_utf8_strchr(IPA[viseme], -1, letter)) {
        viseme--;
    }
    return viseme;
}

static gboolean read_ipa(const char *label, AbPhone *phone) {
    g_autofree char *decomposed = g_utf8_normalize(label, -1, G_NORMALIZE_NFD);
    AbViseme letters[MOST_LETTERS];
    int count = 0;
    for (const char *at = decomposed; *at; at = g_utf8_next_char(at)) {
        if (is_mark(g_utf8_get_char(at))) {
            continue;
        }
        AbViseme viseme = viseme_of_letter(g_utf8_get_char(at));
        if (viseme == AB_VISEME_SILENCE || count == MOST_LETTERS) {
            return FALSE;
        }
        letters[count++] = viseme;
    }
    if (count == 0) {
        return FALSE;
    }
    /* An affricate looks like its second half. */
    AbViseme last = letters[count - 1];
    *phone = (AbPhone){letters[0] == AB_VISEME_DD ? last : letters[0],
                       letters[0] == AB_VISEME_AA && last >= AB_VISEME_O};
    return TRUE;
}

gboolean ab_phone_read(const char *label, gboolean among_ipa, AbPhone *phone) {
    if (!*label) {
        *phone = (AbPhone){AB_VISEME_SILENCE, FALSE};
        return TRUE;
    }
    return strlen(label) <= LONGEST_LABEL &&
           ((among_ipa && g_str_equal(label, "y") && read_ipa(label, phone)) ||
            read_arpabet(label, phone) || read_ipa(label, phone));
}
