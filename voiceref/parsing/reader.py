"""What every reader of words shares."""

from voiceref.languages import Language


class Reader:
    """It reads one language, and has that language's word lists to hand."""

    def __init__(self, language: Language) -> None:
        self.language, self.grammar, self.around = language, language.grammar, language.around
        self.talk, self.dodges, self.glosses = language.talk, language.dodges, language.glosses
