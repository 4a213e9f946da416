"""Measures of a baked mouth against phone timings. docs/lips.md says what each means."""

import math
from bisect import bisect_left, bisect_right
from collections import namedtuple
from statistics import correlation, fmean

# How far each viseme parts the lips of a Ready Player Me avatar, as a share of viseme_aa's 16 mm.
PARTING = {"PP": 0, "FF": .4, "TH": .7, "DD": .8, "kk": .9, "CH": .8, "SS": .4, "nn": .8, "RR": .8,
           "aa": 1, "E": .7, "I": .5, "O": 1.3, "U": .5}
BILABIALS, LABIODENTALS = {"P", "B", "M"}, {"F", "V"}
OPEN_VOWELS, MID_VOWELS = {"AA", "AE", "AW", "AY"}, {"AH", "AO", "EH", "ER", "EY", "OW", "OY"}
VOWELS = OPEN_VOWELS | MID_VOWELS | {"IH", "IY", "UH", "UW"}
CONSONANTS = BILABIALS | LABIODENTALS | set("CH D DH G HH JH K L N NG R S SH T TH W Y Z ZH".split())
SOUNDS, ROUNDED = VOWELS | CONSONANTS, {"AO", "OW", "OY", "UH", "UW", "W"}
UNROUNDED = VOWELS - ROUNDED - {"AW", "ER"}  # those two are partly rounded
IDEAL_OPENING = {name: opening for names, opening in [  # later groups override earlier ones
    (CONSONANTS, .25), (VOWELS, .4), (MID_VOWELS, .7), (OPEN_VOWELS, 1), (LABIODENTALS, .1),
    (BILABIALS | {"SIL"}, 0)] for name in names}
SHUT_PRESS, SHUT_OPENING, SETTLING_SECONDS, STEP_SECONDS, MOST_LAG_STEPS = .5, .2, .15, .01, 10

Phone = namedtuple("Phone", "start end name")


def read_phones(path):
    rows = map(str.split, path.read_text().splitlines())
    return [Phone(float(start), float(end), name) for start, end, name in rows]


class Curves:
    """The visemes and the opening in a bake's lines, by seconds from the sound's first sample."""

    def __init__(self, lines):
        start = next(line["time"] for line in lines if line["type"] == "audio")
        frames = [line for line in lines if line["type"] == "frame"]
        self.times = [frame["time"] - start for frame in frames]
        indices = {name: lines[0]["shapes"].index("viseme_" + name) for name in PARTING}
        self.weights = {name: [frame["shapes"][index] for frame in frames]
                        for name, index in indices.items()}
        self.weights["opening"] = [sum(PARTING[name] * self.weights[name][i] for name in PARTING)
                                   for i in range(len(frames))]

    def at(self, name, time):
        after = bisect_left(self.times, time, 1, len(self.times) - 1)
        share = (time - self.times[after - 1]) / (self.times[after] - self.times[after - 1])
        share = min(max(share, 0), 1)
        return self.weights[name][after - 1] * (1 - share) + self.weights[name][after] * share


def steps(start, end):
    return range(round(start / STEP_SECONDS), round(end / STEP_SECONDS))


def pose(phone, curves):
    """What the mouth does at five instants over the middle half of a phone."""
    times = [phone.start + (phone.end - phone.start) * eighth / 8 for eighth in range(2, 7)]
    level = {name: fmean(curves.at(name, time) for time in times)
             for name in ("PP", "FF", "O", "U", "opening")}
    shut = any(curves.at("PP", time) >= SHUT_PRESS and curves.at("opening", time) <= SHUT_OPENING
               for time in times)
    return {**level, "closure": level["PP"] - level["opening"], "rounding": level["O"] + level["U"],
            "shut": shut}


def chance_above(higher, lower):
    """Rounding to tenths makes invisible differences ties, which count half."""
    ranked = sorted(round(x, 1) for x in lower)
    return fmean(bisect_left(ranked, round(x, 1)) + bisect_right(ranked, round(x, 1))
                 for x in higher) / (2 * len(ranked))


def matches(clips):
    """Correlation of the opening with the ideal, by how many milliseconds later it is read."""
    grid = [(curves, (step + .5) * STEP_SECONDS, IDEAL_OPENING[phone.name])
            for phones, curves in clips for phone in phones
            for step in steps(phone.start, phone.end)]
    ideal = [opening for _, _, opening in grid]
    lags = [step * STEP_SECONDS for step in range(-MOST_LAG_STEPS, MOST_LAG_STEPS + 1)]
    return {round(lag * 1000):
            correlation(ideal, [curves.at("opening", time + lag) for curves, time, _ in grid])
            for lag in lags}


def kinks(phones, curves):
    """The visemes' summed second differences, for each frame within a spoken phone."""
    def frame_at(time):
        return bisect_left(curves.times, time, 1, len(curves.times) - 1)

    rows = [curves.weights[name] for name in PARTING]
    return [sum(abs(row[i - 1] - 2 * row[i] + row[i + 1]) for row in rows)
            for phone in phones if phone.name in SOUNDS
            for i in range(frame_at(phone.start), frame_at(phone.end))]


def score(clips):
    """Pools pairs of phones and curves."""
    poses = [(phone.name, pose(phone, curves)) for phones, curves in clips for phone in phones]
    resting = [curves.at("opening", step * STEP_SECONDS)
               for phones, curves in clips for phone in phones if phone.name == "SIL"
               for step in steps(phone.start + SETTLING_SECONDS, phone.end - SETTLING_SECONDS)]

    def of(key, names):
        return [values[key] for name, values in poses if name in names]

    by_lag = matches(clips)
    return {
        "close": chance_above(of("closure", BILABIALS), of("closure", VOWELS)),
        "lips": chance_above(of("closure", BILABIALS), of("closure", CONSONANTS - BILABIALS)),
        "round": chance_above(of("rounding", ROUNDED), of("rounding", UNROUNDED)),
        "teeth": chance_above(of("FF", LABIODENTALS), of("FF", SOUNDS - LABIODENTALS)),
        "seal": fmean(of("shut", BILABIALS)),
        "stray": fmean(of("shut", SOUNDS - BILABIALS)),
        "wide": fmean(of("opening", OPEN_VOWELS)),
        "rest": fmean(resting or [math.nan]),
        "match": by_lag[0],
        "offset": max(by_lag, key=by_lag.get),
        "jitter": fmean(kink for phones, curves in clips for kink in kinks(phones, curves)),
    }
