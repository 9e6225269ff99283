"""One guess at what was said. It is parsed once, and carries the result from the ear to the rules."""

from dataclasses import dataclass, field, replace

from voiceref.parsing.parser import Parse, Parser


@dataclass(frozen=True)
class Hypothesis:
    text: str
    confidence: float  # 0..1: the chance that what it means (its object, if it names one) was said
    proposal: Parse | None = field(default=None, compare=False, repr=False)

    def proposed(self, parser: Parser) -> Parse:
        """Who proposes what in it; the text is parsed only if that was not done before."""
        return self.proposal or parser.parse(self.text)

    def parsed(self, parser: Parser) -> "Hypothesis":
        """Itself, carrying its proposal."""
        return replace(self, proposal=self.proposed(parser))
