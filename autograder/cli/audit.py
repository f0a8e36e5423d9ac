"""`mva audit`."""

from collections import Counter

import click

from autograder.authoring.assignment import ExerciseSource, load
from autograder.authoring.audit import Fate, mutation_audit, unfair_secrets
from autograder.authoring.build import built_catalogue
from autograder.cli.options import chosen_source, report_progress, source_option
from autograder.model.source import CourseSource
from mvalib.errors import UserError
from mvalib.workbook.checks.cases import Suite

LEAST_CAUGHT = 0.98


def _chosen(source: CourseSource, names: tuple[str, ...]) -> list[tuple[ExerciseSource, Suite]]:
    """The exercises that are named, or else the source's own, each with its public cases."""
    catalogue = built_catalogue(source.assignments, report_progress)
    own = [each.name for each in source.assignments if each.root == source.root]
    wanted = {
        name if name in source.names else catalogue.exercise(name).key for name in names or own
    }
    return [
        (
            load(source.assignment(info.assignment)).exercise(info.key),
            catalogue.public_suite(info.key),
        )
        for info in catalogue.exercises
        if info.key in wanted or info.assignment in wanted
    ]


def _mutate(chosen: list[tuple[ExerciseSource, Suite]]) -> None:
    fates: Counter[Fate] = Counter()
    for exercise, public in chosen:
        if exercise.check.contest:
            click.echo(f"{exercise.info.label}: not mutated, as any method may earn its points")
            continue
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
def command(names: tuple[str, ...], source: str | None, secrets: int | None) -> None:
    """Mutate the reference answers, and list each mutant that keeps its points."""
    chosen = _chosen(chosen_source(source), names)
    if secrets is None:
        return _mutate(chosen)
    failures = 0
    for message in (
        message for exercise, _ in chosen for message in unfair_secrets(exercise, secrets)
    ):
        click.echo(message)
        failures += 1
    if failures:
        raise UserError(f"Correct answers failed {failures} times: make those cases fair.")
    click.echo(f"No correct answer to {len(chosen)} exercises fails on {secrets} secrets.")
