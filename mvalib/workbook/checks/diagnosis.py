"""Recognise a known mistake from what it makes a function return."""

import warnings
from collections.abc import Collection, Sequence
from dataclasses import replace

from mvalib.workbook.checks import rules
from mvalib.workbook.checks.cases import Case, Close, MistakeSignature, Outcome, Suite


def _same_outcome(mine: Outcome, known: Outcome, case: Case) -> bool:
    if mine.error or known.error:
        return mine.error == known.error
    rule = case.rule if isinstance(case.rule, Close) else Close()
    # Two ways of writing one mistake round differently, and nobody tuned the cases for that.
    rule = replace(rule, rtol=max(rule.rtol, 1e-4))
    got = rules.conform(mine.value, known.value)
    return mine.changed == known.changed and not any(rules.differences(got, known.value, rule))


def _shows(signature: MistakeSignature, index: int, case: Case, outcome: Outcome) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            known = signature.outcomes.get(index)
            if signature.spot is None:
                return known is not None and _same_outcome(outcome, known, case)
            if outcome.error:  # whether such a mistake raises, and where, varies with rounding
                return known is not None and outcome.error in ("LinAlgError", known.error)
            got = rules.fitted(outcome.value, case)
            return bool(signature.spot(got, case.expected, *case.inputs.values(), **case.truth))
    except (rules.Misfit, *rules.UNUSABLE):
        return False


def known_mistake(
    suite: Suite, outcomes: Sequence[Outcome], failing: Collection[int]
) -> tuple[str, int] | None:
    """The diagnosis that best explains the failing cases, and the first case that shows it.

    A wrong diagnosis is worse than none. So a mistake is ruled out by any case that it fails and
    the student passes, and it must explain at least half of the failures of the functions that it
    concerns. Many slips give the same error or None, so a mistake seen only in those must
    explain all, as must one that is recognised by the looser test of `spot`.
    """
    best: tuple[tuple[int, bool], str, int] | None = None
    # A later function may fail only because it calls this one.
    culprit = suite.cases[min(failing)].function
    for signature in suite.signatures:
        if signature.spot is None and not all(index in failing for index in signature.outcomes):
            continue
        functions = {suite.cases[index].function for index in signature.outcomes}
        concerned = [index for index in failing if suite.cases[index].function in functions]
        shown = [i for i in concerned if _shows(signature, i, suite.cases[i], outcomes[i])]
        telling = any(outcomes[index].value is not None for index in shown)
        share = 0.5 if telling and signature.spot is None else 1.0
        rank = (len(shown), signature.spot is None)
        first = [index for index in shown if suite.cases[index].function == culprit]
        if first and len(shown) >= share * len(concerned) and (best is None or rank > best[0]):
            best = (rank, signature.diagnosis, first[0])
    return best and best[1:]
