import pypdfium2
import pytest

from voiceref.cards.guide import print_guide
from voiceref.languages import ENGLISH


@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_guide_is_one_page_with_every_example(paper, width):
    (page,) = pypdfium2.PdfDocument(print_guide(ENGLISH, paper=paper))
    text = page.get_textpage().get_text_range()
    examples = [said for section in ENGLISH.guide["sections"] for said, _ in section["rows"]]
    assert round(page.get_width()) == width
    assert [said for said in examples if said not in text] == []
