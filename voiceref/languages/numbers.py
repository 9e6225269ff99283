"""Numbers in words, by the rules of the Unicode CLDR."""

import re
from functools import cache, cached_property

from voiceref.languages.folding import fold

_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = {"x" * (number // 10) + _UNITS[number % 10]: str(number) for number in range(2, 30)}
# After a name. A single letter is a numeral only at the end: "Saturn V", but not "flying V guitar".
_NUMERAL = re.compile(r"(?<=[^\W\d]{3} )([ivx]{2,}\b|[vx]$)", re.MULTILINE)
_THOUSANDS = re.compile(r"(?<=\d) (?=000\b)")


def with_plain_digits(text: str) -> str:
    """Spelt text with digits for its Roman numerals, and no gap before the thousands."""
    return _NUMERAL.sub(lambda found: _ROMAN.get(found[0], found[0]), _THOUSANDS.sub("", text))


class Numbers:
    def __init__(self, locale: str) -> None:
        from unicode_rbnf import RbnfEngine  # Slow to load, and most commands say no number.

        self._engine = RbnfEngine.for_language(locale)

    @cache
    def spelt(self, number: int, ruleset: str = "spellout-numbering") -> str:
        return self._engine.format_number(number, ruleset_names=[ruleset]).text

    @cached_property
    def values(self) -> dict[str, int]:
        """Each number below a hundred, by its folded words in every gender and case."""
        forms = (self._engine.format_number(number).text_by_ruleset for number in range(100))
        return {fold(text): number for number, texts in enumerate(forms) for text in texts.values()}
