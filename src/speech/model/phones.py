"""The class of each phone that the training voices name."""

CLASSES = "sil PP FF TH DD kk CH SS nn RR aa E I O U".split()  # in the order of AbViseme
SILENCE = 0

# A phone that its set does not list goes by its first letter.
LETTERS = {
    "sil": "#_", "PP": "pbmβ", "FF": "fvʋ", "TH": "θð", "DD": "tdɾʔ", "kk": "kghxɡɣçχŋʁʀ",
    "CH": "SZʃʒ", "SS": "szc", "nn": "nlNLJɲʎɫɬ", "RR": "rɹ", "aa": "aɑæɐ", "E": "eEəɛɜʌɚ",
    "I": "ijɪᵻʝɨ", "O": "oOɔɒøœ", "U": "uwyʊʏɥ",
}
SETS = {
    "english": {
        "sil": "pau h# brth", "TH": "th dh", "CH": "ch jh sh zh", "kk": "ng", "nn": "el en",
        "PP": "em", "E": "ah ax axr", "I": "y", "O": "ao",
    },
    "russian": {"sil": "pau", "CH": "ch sch sh zh", "E": "ae ay", "I": "y yy"},
    "italian": {"CH": "tS dZ", "SS": "ts dz", "kk": "ng"},
    "czech": {"CH": "c~ dz~ s~ z~ r~ r~*", "SS": "dz", "kk": "ch n*"},
    "finnish": {"aa": "@ @:", "O": "7 7:", "E": "&", "TH": "T T: D:"},
    "ipa": {"CH": "tʃ dʒ tʃː dʒː", "SS": "ts dz tsː dzː", "FF": "pf"},
}


def class_of(phone: str, phone_set: str) -> int:
    """Raises KeyError for a phone that is not known."""
    for name, listed in SETS[phone_set].items():
        if phone in listed.split():
            return CLASSES.index(name)
    for name, letters in LETTERS.items():
        if phone[0] in letters:
            return CLASSES.index(name)
    raise KeyError(f"{phone_set} has no phone {phone!r}")
