"""How familiar a thing is."""

from voiceref.languages import Language
from voiceref.languages.lexicon import Role

EVERYDAY_ZIPF = 3.0  # The lists hold what people name, however seldom it is written.
MAX_ZIPF = 5.0  # A word that is commoner still owes it to some other meaning.
SIDE_MEANING_DISCOUNT = 1.5
COMPOUND_DISCOUNT = 2.0


def familiarity(name: str, language: Language) -> float:
    """How readily this comes to mind as a thing: 0 if it is none, 1 if obscure, up to 5."""
    name = language.base_form(language.spelling(name))
    if not language.is_known_thing(name):
        if not language.is_known_thing(language.head(name)):
            return 0.0
        rarest = min(entry.zipf if (entry := language.look_up(word)) else 0.0 for word in name.split())
        return max(1.0, min(rarest, familiarity(language.head(name), language)) - COMPOUND_DISCOUNT)
    entry = language.look_up(name) or language.look_up(language.singular(name))
    zipf = min(entry.zipf, MAX_ZIPF) if entry else 0.0
    if language.is_listed(name) or language.is_listed(language.singular(name)):
        return max(zipf, EVERYDAY_ZIPF)
    return zipf if entry and entry.roles.startswith(Role.THING) else max(1.0, zipf - SIDE_MEANING_DISCOUNT)
