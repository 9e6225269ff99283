import zipfile

import pytest
from support.workbooks import MAIN, parts_of, raw_workbook, workbook, zipped

from voiceref.cards.reading import parse_deck
from voiceref.game.card import Card
from voiceref.languages import ENGLISH
from voiceref.problem import Problem

SHARED = '<row><c t="s"><v>0</v></c></row>'
SOFT = workbook(Deck=[["Soft"]])


def cards(data):
    return parse_deck(data, "deck.xlsx", ENGLISH).cards


@pytest.mark.parametrize("inline", [False, True])
def test_a_table_under_a_title_and_away_from_the_corner(inline):
    rows = [
        ["Party deck"],
        [],
        [None, "No", "QUALIFIER", "Picture"],
        [None, 1, " Costs more than 10,000 € ", "💰"],
        [],
        [None, 2, "Salt &\r\npepper"],
    ]
    read = [(card.text, card.picture) for card in cards(workbook(Deck=rows, inline=inline))]
    assert read == [("Costs more than 10,000 €", "💰"), ("Salt & pepper", "")]


def test_the_content_decides_the_format_not_the_name():
    assert parse_deck(SOFT, "deck.csv", ENGLISH).cards == cards(b"Soft") == (Card("Soft"),)


def test_the_sheet_with_a_header_is_read():
    deck = parse_deck(workbook(About=[["Made for Anna"]], Deck=[["Card"], ["Soft"]]), "deck.xlsx", ENGLISH)
    assert deck.cards == (Card("Soft"),)
    assert tuple(map(str, deck.messages)) == ("Only sheet “Deck” was read.",)


def test_hidden_and_empty_sheets_are_passed_over():
    assert cards(workbook(Empty=[], Deck=[["Soft"]], Old=[["Red"]], hidden=["Old"])) == (Card("Soft"),)


def test_styled_runs_are_joined_without_their_phonetic_guide():
    shared = '<r><t>Very </t></r><r><t>soft</t></r><rPh sb="0" eb="1"><t>sofuto</t></rPh>'
    assert cards(raw_workbook(SHARED, shared)) == (Card("Very soft"),)


def test_a_formula_gives_its_saved_result_whatever_the_namespace_prefix():
    rows = f'<x:row xmlns:x="{MAIN}"><x:c t="str"><x:f>B1</x:f><x:v>Soft</x:v></x:c></x:row>'
    assert cards(raw_workbook(rows)) == (Card("Soft"),)


@pytest.mark.parametrize("escaped", ["Very_x000d__x000a_soft 🧸", "Very_x000D_ soft _xD83E__xddf8_"])
def test_escapes_become_their_characters(escaped):
    assert cards(raw_workbook(SHARED, f"<t>{escaped}</t>")) == (Card("Very soft", "🧸"),)


def test_a_formula_with_an_empty_result_and_a_tick_box_are_no_cards():
    rows = '<row><c t="s"><v>0</v></c><c t="b"><v>1</v></c></row><row><c t="str"><f>B9</f><v/></c></row>'
    assert cards(raw_workbook(rows)) == (Card("Soft"),)


def test_strict_open_xml_and_broken_styles_are_read():
    parts = parts_of(SOFT) | {"xl/styles.xml": b"<fill"}
    for kind in (b"spreadsheetml", b"officeDocument"):
        usual, strict = b"schemas.openxmlformats.org/%s/2006" % kind, b"purl.oclc.org/ooxml/%s" % kind
        parts = {name: xml.replace(usual, strict) for name, xml in parts.items()}
    assert cards(zipped(parts)) == (Card("Soft"),)


REFUSED = {
    "could be on sheet “One” or “Two”": workbook(One=[["Soft"]], Two=[["Red"]]),
    "sheet “Deck”, row 2: the card is a formula": raw_workbook(SHARED + "<row><c><f>B1</f></c></row>"),
    "not an XLSX workbook": zipped({"content.xml": "Soft"}),
    "no cards": workbook(Deck=[]),
}
DAMAGED = {
    "cut short": SOFT[:-40],
    "a part missing": zipped({name: xml for name, xml in parts_of(SOFT).items() if "shared" not in name}),
    "no such string": raw_workbook(SHARED.replace("0", "7")),
    "bad XML": raw_workbook("<row>"),
    "entities": raw_workbook(SHARED, prologue='<!DOCTYPE worksheet [<!ENTITY a "aaa">]>'),
    "a packing that can't be rationed": zipped(parts_of(SOFT), zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_unclear_workbook_is_refused(message):
    with pytest.raises(Problem, match=message):
        cards(REFUSED[message])


@pytest.mark.parametrize("damage", DAMAGED)
def test_a_damaged_workbook_is_refused(damage):
    with pytest.raises(Problem, match="damaged"):
        cards(DAMAGED[damage])
