"""The training speech: one recorded voice, and synthesisers that read random words."""
import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable, Iterator, NamedTuple

import numpy as np
import soundfile  # type: ignore[import]
from numpy.typing import NDArray

from espeak import Espeak
from phones import class_of

RUSSIAN = Path("/usr/share/festival/voices/russian/msu_ru_nsh_clunits")
DICTIONARIES = Path("/usr/share/dict")
ESPEAK_WORDS = {"en-us": "american-english", "en": "american-english", "fr": "french",
                "de": "ngerman", "es": "spanish", "it": "italian"}
ESPEAK_VARIANTS = ["", "", "", "+m1", "+m3", "+m7", "+f1", "+f2", "+f3", "+f4", "+klatt"]
NAMELESS_PHONE, GLIDE = "??", "ʲ"  # as eSpeak NG reports them
FESTIVAL_BATCH = 40

# Running English is half made of such words, which a dictionary would hardly ever give.
SMALL_WORDS = """the the the of of and and a a to to in is you that it he was for on are as with his
they I at be this have from or one had by but not what all were we when your can there if will up
about out many them some her would make him into time more go no could people my who now""".split()


class Utterance(NamedTuple):
    sound: NDArray[np.float32]
    rate: int
    phones: list[tuple[float, int]]  # each one's end in seconds, and its class


class Voice(NamedTuple):
    name: str
    share: float  # of the training excerpts
    minutes: float
    speak: Callable[[random.Random], Iterator[Utterance]]


def sentences(rng: random.Random, dictionary: str, ascii_only: bool = True) -> Iterator[str]:
    words = [word for word in (DICTIONARIES / dictionary).read_text("utf-8").split()
             if word.isalpha() and word.islower() and 2 < len(word) < 10
             and (word.isascii() or not ascii_only)]
    small = SMALL_WORDS if dictionary == "american-english" else [w for w in words if len(w) < 5]
    while True:
        chosen = [rng.choice(small if rng.random() < 0.45 else words)
                  + ("," if rng.random() < 0.06 else "") for _ in range(rng.randint(3, 18))]
        yield " ".join(chosen).rstrip(",") + rng.choice("...?")


def read_labelled(sound: Path, labels: Path, phone_set: str) -> Utterance:
    """Festival's labels are a line "#", then a line for each phone: its end, a number, its name."""
    rows = [line.split() for line in labels.read_text().splitlines()[1:]]
    samples, rate = soundfile.read(sound, dtype="float32")
    return Utterance(samples, rate, [(float(row[0]), class_of(row[2], phone_set)) for row in rows])


def russian(_: random.Random) -> Iterator[Utterance]:
    for sound in sorted(RUSSIAN.glob("wav/*.wav")):
        yield read_labelled(sound, RUSSIAN / "lab" / f"{sound.stem}.lab", "russian")


def flite(voice: str, rng: random.Random) -> Iterator[Utterance]:
    with tempfile.NamedTemporaryFile(suffix=".wav") as sound:
        for text in sentences(rng, "american-english"):
            printed = subprocess.check_output(
                ["flite", "-voice", voice, "-psdur", "-t", text, "-o", sound.name], text=True)
            pairs = [item.split(":") for item in printed.split()]
            samples, rate = soundfile.read(sound.name, dtype="float32")
            yield Utterance(samples, rate,
                            [(float(end), class_of(name, "english")) for name, end in pairs])


def festival(voice: str, phone_set: str, rng: random.Random) -> Iterator[Utterance]:
    """Czech and Finnish are spelled as they sound, so their voices can read Italian words."""
    texts = sentences(rng, "american-english" if phone_set == "english" else "italian")
    with tempfile.TemporaryDirectory() as folder:
        while True:
            steps = [f'(let ((u (SynthText "{next(texts)}"))) (utt.save.wave u "{i}.wav" \'riff)'
                     f' (utt.save.segs u "{i}.lab"))' for i in range(FESTIVAL_BATCH)]
            subprocess.run(["festival", "-b", f"(voice_{voice})", *steps], cwd=folder, check=True,
                           capture_output=True)
            for i in range(FESTIVAL_BATCH):
                yield read_labelled(Path(folder, f"{i}.wav"), Path(folder, f"{i}.lab"), phone_set)


def espeak(rng: random.Random) -> Iterator[Utterance]:
    synthesiser = Espeak()
    texts = {language: sentences(rng, words, False) for language, words in ESPEAK_WORDS.items()}
    while True:
        language = rng.choice(list(texts))
        sound, phones = synthesiser.speak(next(texts[language]),
                                          language + rng.choice(ESPEAK_VARIANTS),
                                          rng.randint(140, 190), rng.randint(30, 70))
        if all(name != NAMELESS_PHONE for _, name in phones):
            yield Utterance(sound, synthesiser.rate,
                            [(end, class_of(name, "ipa")) for end, name in phones if name != GLIDE])


VOICES = [
    Voice("msu_ru_nsh", 22, 100, russian),
    Voice("slt", 10, 16, partial(flite, "slt")),
    Voice("rms", 10, 16, partial(flite, "rms")),
    Voice("awb", 8, 14, partial(flite, "awb")),
    Voice("kal16", 6, 14, partial(flite, "kal16")),
    Voice("ked", 6, 14, partial(festival, "ked_diphone", "english")),
    Voice("lp", 4, 8, partial(festival, "lp_diphone", "italian")),
    Voice("pc", 4, 8, partial(festival, "pc_diphone", "italian")),
    Voice("dita", 4, 8, partial(festival, "czech_dita", "czech")),
    Voice("krb", 3, 6, partial(festival, "czech_krb", "czech")),
    Voice("machac", 3, 6, partial(festival, "czech_machac", "czech")),
    Voice("ph", 2, 6, partial(festival, "czech_ph", "czech")),
    Voice("lj", 4, 8, partial(festival, "suo_fi_lj_diphone", "finnish")),
    Voice("mv", 3, 6, partial(festival, "hy_fi_mv_diphone", "finnish")),
    Voice("espeak-ng", 11, 35, espeak),
]
