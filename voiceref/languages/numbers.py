"""Numbers in words, by the rules of the Unicode CLDR."""

from functools import cache, cached_property

from voiceref.languages.folding import fold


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
