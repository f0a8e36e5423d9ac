"""Recognise a known mistake, or two together, from what they make a function return."""

import re
import warnings
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Case, Close, MistakeSignature, Outcome, Suite
from mvalib.workbook.checks.fingerprints import fingerprint, is_telling, same_fingerprint, telling
from mvalib.workbook.checks.running import error_code


@dataclass(frozen=True)
class Match:
    """A `diagnosis`, and the failing `cases` that show it.

    It is `complete` if it explains every failure of the function, and `sure` if another slip would
    hardly give the same results. It is `loose` if all sorts of slips would, and `paired` if it
    names two mistakes.
    """

    diagnosis: str
    cases: list[int]
    complete: bool
    sure: bool
    loose: bool = False
    paired: bool = False

    @property
    def settled(self) -> bool:
        """Whether it leaves nothing to look for."""
        return self.complete and self.sure


def _beside_another(diagnosis: str) -> str:
    """A diagnosis that no longer vouches for a result, which a second slip may have spoiled."""

    def conceded(found: re.Match[str]) -> str:
        subject = re.sub(r"^(Your|The)\b", lambda word: word[0].lower(), found[1])
        return f"Whether or not {subject}, "

    return re.sub(r"^([^.,]+ (?:is|are) right), but ", conceded, diagnosis)


def _is_flat(outcome: Outcome) -> bool:
    """Whether each array repeats one number, as after a slip that wipes out any other."""
    with suppress(*rules.UNFIT):
        return all(a.size > 1 and np.allclose(a, a.flat[0]) for _, a in rules.leaves(outcome.value))
    return False


def _is_featureless(outcome: Outcome) -> bool:
    """Whether an outcome is of those that all sorts of slips give: None, nothing, zeros or NaN."""
    if outcome.error or outcome.changed:
        return False
    arrays = (array for _, array in rules.leaves(outcome.value))
    return not any(a.dtype.kind == "U" or np.any(np.isfinite(a * 1.0) & (a != 0)) for a in arrays)


def _is_collapsed(outcome: Outcome, case: Case) -> bool:
    """Whether an array is all zeros and should not be. The other results then follow from that."""
    with suppress(*rules.UNFIT):
        pairs = rules.paired(outcome.value, case)
        return any(got.ndim and expected.any() and not got.any() for _, got, expected in pairs)
    return False


def _rule(case: Case) -> Close:
    rule = case.rule if isinstance(case.rule, Close) else Close()
    # Two ways of writing one mistake round differently, and nobody tuned the cases for that.
    return Close(max(rule.rtol, 1e-4), rule.atol, rule.after)


def _same_outcome(mine: Outcome, known: Outcome, case: Case) -> bool:
    if mine.error or known.error:
        return mine.error == known.error and error_code(mine.detail) == known.detail
    got = rules.conform(mine.value, known.value)
    same = not any(rules.differences(got, known.value, _rule(case)))
    return same and mine.changed == known.changed


def _wrong_parts(outcome: Outcome, case: Case) -> dict[str, np.ndarray]:
    pairs = rules.paired(outcome.value, case)
    return {name: a for name, a, b in pairs if not rules.agree(a, b, _rule(case)).all()}


def _spotted(signature: MistakeSignature, known: Outcome | None, case: Case, mine: Outcome) -> bool:
    assert signature.spot is not None
    if mine.error:  # whether such a mistake raises, and where, varies with rounding
        return known is not None and (
            "Singular" in mine.detail or bool(known.error) and _same_outcome(mine, known, case)
        )
    got = rules.fitted(mine.value, case)
    return bool(signature.spot(got, case.expected, *case.inputs.values(), **case.truth))


def _spares_a_part(known: Outcome, case: Case, mine: Outcome) -> bool:
    """Whether the student has a result right that this mistake would spoil."""
    with suppress(*rules.UNFIT):
        if isinstance(case.rule, Close) and not (mine.error or mine.changed):
            every = {name for name, _, _ in rules.paired(mine.value, case)}
            spoiled = every if known.error else _wrong_parts(known, case).keys()
            return not spoiled <= _wrong_parts(mine, case).keys()
    return False


def _shows(signature: MistakeSignature, index: int, case: Case, outcome: Outcome) -> bool:
    known = signature.outcomes.get(index)
    with suppress(*rules.UNFIT):
        if signature.spot is not None:
            return _spotted(signature, known, case, outcome)
        return known is not None and _same_outcome(outcome, known, case)
    return False


def _shows_in_part(known: Outcome | None, case: Case, outcome: Outcome) -> bool:
    """Whether each result that the mistake spoils is the student's too, whatever their others."""
    with suppress(*rules.UNFIT):
        if known and not (known.error or outcome.error) and isinstance(case.expected, tuple):
            rule, shared = _rule(case), []
            both = zip(
                rules.paired(outcome.value, case), rules.paired(known.value, case), strict=True
            )
            for (_, mine, _), (_, theirs, expected) in both:
                if not rules.agree(theirs, expected, rule).all():
                    if not rules.agree(mine, theirs, rule).all():
                        return False
                    shared.append(theirs)
            return any(map(telling, shared)) and not _is_collapsed(outcome, case)
    return False


def is_listed(suite: Suite, index: int, outcome: Outcome) -> bool:
    """Whether an outcome is that of a known mistake, and has enough in it for that to count."""
    with suppress(*rules.UNFIT):
        is_long = any(
            a.size >= 12 and len(np.unique(a)) > 1 for _, a in rules.leaves(outcome.value)
        )
        if not (is_long or is_telling(outcome.value)):
            return False
    exact = (signature for signature in suite.signatures if signature.spot is None)
    case = suite.cases[index]
    return any(_shows(each, index, case, outcome) for each in exact)


def _pair(suite: Suite, outcomes: Sequence[Outcome], failing: Sequence[int]) -> Match | None:
    prints = {
        i: fingerprint(outcomes[i].value, suite.cases[i])
        for i in {p.case for p in suite.pairs} & {*failing}
        if not _is_flat(outcomes[i])
    }
    for pair in suite.pairs:
        if same_fingerprint(prints.get(pair.case), pair.fingerprint):
            first, second = (_beside_another(suite.signatures[m].diagnosis) for m in pair.mistakes)
            text = (
                "Two slips together give exactly your result. Each is described as it would show "
                f"alone. (1) {first} (2) {second}"
            )
            return Match(text, [pair.case], complete=False, sure=True, paired=True)
    return None


def _match(
    signature: MistakeSignature,
    suite: Suite,
    outcomes: Sequence[Outcome],
    failing: Sequence[int],
    function: str,
) -> tuple[tuple[Any, ...], Match] | None:
    """How well one mistake fits, as a rank and a match."""
    cases, is_exact = suite.cases, signature.spot is None
    counted = len(cases) - sum(case is example for case in cases for example in suite.examples)
    known = {index: outcome for index, outcome in signature.outcomes.items() if index < counted}
    own = [index for index in failing if cases[index].function == function]
    if is_exact and not all(index in failing for index in known):
        return None
    if function not in (cases[index].function for index in known):
        return None
    if not is_exact and any(
        _spares_a_part(known[i], cases[i], outcomes[i]) for i in own if i in known
    ):
        return None
    functions = {cases[index].function for index in known}
    concerned = [index for index in failing if cases[index].function in functions]
    everywhere = [i for i in concerned if _shows(signature, i, cases[i], outcomes[i])]
    shown = [index for index in everywhere if index in own]
    share = sum(i < counted for i in shown) / max(sum(i < counted for i in own), 1)
    strong = [i for i in shown if is_exact and is_telling(outcomes[i].value)]
    strong = [i for i in strong if not _is_collapsed(outcomes[i], cases[i])]
    has_features = not all(_is_featureless(outcomes[index]) for index in shown)
    if share == 1:
        loose = not (is_exact or has_features)
        match = Match(signature.diagnosis, shown, True, is_exact and has_features, loose)
    elif strong:
        # On one case, as with a single round of a loop, different slips can do the same.
        match = Match(signature.diagnosis, strong, False, sum(i < counted for i in strong) > 1)
    elif (
        is_exact
        and share >= 0.5
        and any(outcomes[i].value is not None for i in shown)
        and has_features
    ):
        match = Match(signature.diagnosis, shown, False, False)
    else:
        partly = [
            i for i in own if _shows_in_part(signature.outcomes.get(i), cases[i], outcomes[i])
        ]
        evidence = sum(i < counted for i in partly)
        if not (is_exact and evidence):
            return None
        match = Match(_beside_another(signature.diagnosis), partly, False, evidence > 1)
        return (False, False, match.sure, len(partly)), match
    return (match.complete, bool(strong), match.sure, len(everywhere), is_exact), match


def known_mistake(
    suite: Suite, outcomes: Sequence[Outcome], failing: Sequence[int], function: str
) -> Match | None:
    """The known mistake that best explains the failures of one function.

    A wrong diagnosis is worse than none. So a mistake is ruled out by any case that it fails and
    the student passes. One that leaves some failures unexplained, as when a second slip spoils
    them, counts only on results that chance would not give.
    """

    def best_first(signatures: Iterable[MistakeSignature]) -> list[tuple[tuple[Any, ...], Match]]:
        found = (_match(each, suite, outcomes, failing, function) for each in signatures)
        return sorted(filter(None, found), key=lambda pair: pair[0], reverse=True)

    own = [index for index in failing if suite.cases[index].function == function]
    with warnings.catch_warnings(action="ignore"):
        # Most mistakes are told apart by the first case, and then need no other.
        first = own[0], suite.cases[own[0]], outcomes[own[0]]
        ranked = best_first(each for each in suite.signatures if _shows(each, *first))
        if ranked and ranked[0][1].complete:
            return ranked[0][1]
        if pair := _pair(suite, outcomes, own):
            return pair
        ranked = best_first(suite.signatures)
    if not ranked:
        return None
    rank, best = ranked[0]
    rivals = (m for r, m in ranked[1:] if r == rank and m.cases == best.cases)
    return replace(best, sure=False) if any(m.diagnosis != best.diagnosis for m in rivals) else best
