"""`mva audit`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from itertools import chain, starmap

import click

from autograder.authoring.assignment import ExerciseSource, load
from autograder.authoring.audit import (
    Fate,
    failed_correct_answers,
    false_examples,
    has_fixed_cases,
    mutation_audit,
    unfair_secrets,
)
from autograder.authoring.build import built_catalogue
from autograder.cli.options import chosen_source, report_progress, source_option
from mvalib.errors import UserError
from mvalib.workbook.catalogue import Catalogue, ExerciseInfo
from mvalib.workbook.checks.cases import Suite

LEAST_CAUGHT = 0.98


def _chosen(catalogue: Catalogue, names: Sequence[str]) -> list[ExerciseInfo]:
    """The exercises that these names of assignments, keys and numbers stand for."""
    chosen = {
        name: [e for e in catalogue.exercises if name in (e.assignment, e.key, e.number)]
        for name in names
    }
    for name in (name for name in names if not chosen[name] and name not in catalogue.names):
        close = get_close_matches(name, [e.key for e in catalogue.exercises], 1)
        raise UserError(
            f"There is no assignment or exercise {name!r}: give an exercise's key or number, or "
            f"choose from {', '.join([*close, *catalogue.names])}."
        )
    return list(dict.fromkeys(chain(*chosen.values())))


def _report(faults: Iterable[str], remedy: str) -> None:
    """Print each fault as it is found, and fail if there was any."""
    count = 0
    for message in faults:
        click.echo(message)
        count += 1
    if count:
        raise UserError(f"Found {count} fault{'s' * (count > 1)}: {remedy}.")


def _false_claims(exercise: ExerciseSource, public: Suite) -> Iterator[str]:
    yield from failed_correct_answers(exercise, public, "public cases")
    yield from false_examples(exercise)


def _mutate(chosen: list[tuple[ExerciseSource, Suite]]) -> None:
    fates: Counter[Fate] = Counter()
    for exercise, public in chosen:
        if exercise.check.contest:
            click.echo(f"{exercise.info.label}: not mutated, as any method may earn its points")
            continue
        if has_fixed_cases(exercise, public):
            click.echo(
                f"{exercise.info.label}: its hidden cases are the public ones. Draw from rng."
            )
        results = list(mutation_audit(exercise, public))
        if not results:
            click.echo(f"{exercise.info.label}: not tested, as its answer has nothing to mutate")
            continue
        fates.update(fate for _, fate in results)
        survivors = [(mutant, fate) for mutant, fate in results if fate is not Fate.CAUGHT]
        click.echo(
            f"{exercise.info.label}: {len(results) - len(survivors)} of {len(results)} caught"
        )
        for mutant, fate in survivors:
            click.echo(f"  {fate.name.lower():8}{mutant.change}\n{'':10}in: {mutant.line}")
    for kind in Fate:
        click.echo(f"{fates[kind]:5} {kind.name.lower()}: {kind.value}")
    if wrong := fates[Fate.CAUGHT] + fates[Fate.MISSED]:
        share, of_changed = (fates[Fate.CAUGHT] / n for n in (wrong, wrong + fates[Fate.ALLOWED]))
        click.echo(f"Caught {share:.1%} of the wrong mutants; {of_changed:.1%} with the allowed.")
        if share < LEAST_CAUGHT:
            raise UserError(f"That is under {LEAST_CAUGHT:.0%}: add cases for the missed mutants.")


@click.command("audit")
@click.argument("names", nargs=-1, metavar="[ASSIGNMENT or EXERCISE]...")
@source_option
@click.option(
    "--secrets",
    type=click.IntRange(1),
    help="In place of mutants, try the correct answers on this many course secrets.",
)
@click.option(
    "--notebooks", is_flag=True, help="In place of mutants, run the blank and the solved notebooks."
)
def command(
    names: tuple[str, ...], source: str | None, secrets: int | None, notebooks: bool
) -> None:
    """Test the checks: correct answers must pass, and mutants of the reference must fail."""
    written = chosen_source(source)
    wanted = names or [each.name for each in written.assignments if each.root == written.root]
    needed = wanted if set(wanted) <= set(written.names) else written.names
    catalogue = built_catalogue(written.with_required(needed), report_progress)
    chosen = [
        (load(written.assignment(e.assignment)).exercise(e.key), catalogue.public_suite(e.key))
        for e in _chosen(catalogue, wanted)
    ]
    if notebooks:
        from autograder.authoring.trial_run import notebook_faults  # which loads nbclient

        holding = {*wanted, *(exercise.assignment.name for exercise, _ in chosen)}
        run = [load(each) for each in written.assignments if each.name in holding]
        faults = chain.from_iterable(notebook_faults(each, catalogue) for each in run)
        _report(faults, "mend those cells, and put those that call an exercise under `needs`")
        click.echo(f"These run, blank and solved: {', '.join(each.name for each in run)}.")
    if secrets:
        faults = chain.from_iterable(unfair_secrets(exercise, secrets) for exercise, _ in chosen)
        _report(faults, "make those cases fair")
        click.echo(f"No correct answer to {len(chosen)} exercises fails on {secrets} secrets.")
    if not (notebooks or secrets):
        _report(chain.from_iterable(starmap(_false_claims, chosen)), "mend them, and audit again")
        _mutate(chosen)
