"""What Unicode says of text: which marks go with a letter, its script, and which way it runs.

Directions follow Unicode's bidirectional algorithm for one line with no embeddings, which
SDL_ttf leaves to its caller.
"""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar
from unicodedata import bidirectional, category, name

_T = TypeVar("_T")

_SCRIPTS = {
    "DEVANAGARI": "Deva", "GURMUKHI": "Guru", "GUJARATI": "Gujr", "ORIYA": "Orya",
    "TAMIL": "Taml", "KANNADA": "Knda", "MALAYALAM": "Mlym", "LAO": "Laoo", "TIBETAN": "Tibt",
    "MYANMAR": "Mymr", "KHMER": "Khmr", "SYRIAC": "Syrc", "NKO": "Nkoo", "ADLAM": "Adlm",
    "LATIN": "Latn", "CYRILLIC": "Cyrl", "GREEK": "Grek", "CJK": "Hani",
}  # fmt: skip
"""The ISO 15924 codes that are not the first four letters of the script's name."""
_JOINER, _NON_JOINER = "\N{ZERO WIDTH JOINER}", "\N{ZERO WIDTH NON-JOINER}"
_SKIN_TONES = "🏻🏼🏽🏾🏿"
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "CS": ",", "ES": ",", "ET": "%"}


def clusters(words: str) -> list[str]:
    """What a reader takes for letters: each with its accents, vowel signs and joiners."""
    found: list[str] = []
    for letter in words:
        is_mark = category(letter)[0] == "M" or letter in (_JOINER, _NON_JOINER, *_SKIN_TONES)
        if found and (is_mark or found[-1][-1] == _JOINER):
            found[-1] += letter
        else:
            found.append(letter)
    return found


def script_of(letters: str) -> str:
    """As HarfBuzz names it."""
    first = next(filter(str.isalpha, letters), None)
    if first is None:
        return "Zyyy"
    script = name(first, "UNKNOWN").split()[0]
    return _SCRIPTS.get(script, script[:4].title().ljust(4))


def levels(letters: Sequence[str]) -> list[int]:
    """For each cluster: even from left to right, odd the other way, and higher when nested."""
    kinds = "".join(_KINDS.get(bidirectional(letter[0]), " ") for letter in letters)
    if "R" not in kinds:
        return [0] * len(kinds)
    # Unicode goes by the first letter alone, which would turn "{name} wins" round.
    strong = re.sub("[^LR]", "", kinds)
    main = "R" if strong[0] == strong[-1] == "R" else "L"
    # A number keeps its separators and units, and counts as Latin text after Latin text.
    kinds = re.sub("%*1+(,1+)*%*", lambda number: "1" * len(number[0]), kinds)
    after_latin = "L[^R]*|^[^R]*" if main == "L" else "L[^R]*"
    kinds = re.sub(after_latin, lambda text: text[0].replace("1", "L"), kinds)

    def between(gap: re.Match[str]) -> str:
        sides = f"{main}{kinds}{main}".replace("1", "R")
        before, after = sides[gap.start()], sides[gap.end() + 1]
        return (before if before == after else main) * len(gap[0])

    level = {"L": 0 if main == "L" else 2, "R": 1, "1": 2}
    return [level[kind] for kind in re.sub("[ ,%]+", between, kinds)]


def in_reading_order(runs: Sequence[_T], their_levels: Sequence[int]) -> list[_T]:
    """From the order of writing to that on the screen, left to right."""
    order = list(range(len(runs)))
    for level in (2, 1):
        spans = groupby(order, [each >= level for each in their_levels].__getitem__)
        order = [at for turned, span in spans for at in list(span)[:: -1 if turned else 1]]
    return [runs[at] for at in order]
