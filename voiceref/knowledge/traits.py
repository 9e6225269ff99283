"""From what is stated of things to the cards that they fit, by the rules of traits.ini."""

import re
from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter

from voiceref.knowledge.fit import Fit
from voiceref.knowledge.things import Things, Trait, marked

MIN_MODELS = 2  # One familiar thing can't show which of its labels the rest of its group shares.
SHARE_FOR_YES = 0.75
SHARE_FOR_NO = 0.5

_COMPARISON = re.compile(r"(\w+)([<>])([\d.]+)")


def imply(things: Things, implications: Mapping[str, str]) -> None:
    """Complete the traits. What a thing's own line says beats what follows from it, and a denial a yes."""
    follows = {name: dict(map(marked, terms.split())) for name, terms in implications.items()}
    traits, order = things.traits, TopologicalSorter[str]()
    stated = {name: trait.stated for name, trait in traits.items()}
    for name, implied in follows.items():
        for other, mark in implied.items():
            if mark != "maybe":
                order.add(other, name)
    for name in order.static_order():
        traits[name].yes &= ~traits[name].no
        for other, mark in follows.get(name, {}).items():
            vars(traits[other])[mark] |= traits[name].yes & ~stated.get(other, 0)
    _spread_doubt(things, follows)
    things.add_bulk_and_height()


def _spread_doubt(things: Things, follows: Mapping[str, Mapping[str, str]]) -> None:
    """Whatever follows from an arguable trait is arguable too."""
    waiting = set(follows)
    while waiting:
        name = waiting.pop()
        trait = things.traits[name]
        for other, mark in follows[name].items():
            doubted = (trait.yes | trait.maybe) & ~things.traits[other].stated
            if doubted and mark != "no":
                things.traits[other].maybe |= doubted
                waiting |= follows.keys() & {other}


def by_rule(things: Things, rule: str) -> Trait:
    """What one card's rule says of each thing."""
    wanted, _, unwanted = (side.split() for side in rule.partition("/"))
    found = [_term(things, term) for term in wanted] or [Trait()]
    yes = maybe = 0
    for trait in found:
        yes, maybe = yes | trait.yes, maybe | trait.maybe
    no = found[0].no
    for term in unwanted:
        no |= things.everything & ~things.traits["vague"].yes if term == "*" else _term(things, term).yes
    if unwanted and _COMPARISON.fullmatch(unwanted[0]) and wanted and _COMPARISON.fullmatch(wanted[0]):
        no = _term(things, unwanted[0]).yes | no & ~found[0].no  # Between "big" and "small" lies neither.
    return Trait(yes, no & ~yes & ~maybe, maybe & ~yes)


def _term(things: Things, term: str) -> Trait:
    if not (comparison := _COMPARISON.fullmatch(term)):
        return things.traits[term]
    scale, sign, amount = comparison.groups()
    fit = (things.above if sign == ">" else things.below)(scale, float(amount))
    return Trait(fit.yes, fit.no)


def by_likeness(groups: Iterable[tuple[int, int]], labels: Fit) -> Fit:
    """Each group, given with its familiar things, takes a label that most of those have and none opposes."""
    yes = no = 0
    for group, models in groups:
        fitting, unfitting = models & labels.yes, models & labels.no
        if fitting and not unfitting and _is_enough(fitting, models, SHARE_FOR_YES):
            yes |= group ^ models
        elif unfitting and not fitting and _is_enough(unfitting, models, SHARE_FOR_NO):
            no |= group ^ models
    return Fit(yes, no)


def _is_enough(labelled: int, models: int, share: float) -> bool:
    return labelled.bit_count() >= max(MIN_MODELS, share * models.bit_count())
