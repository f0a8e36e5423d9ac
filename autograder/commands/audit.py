"""`mva audit`."""

from collections import Counter

import click

from autograder.audit.trials import Fate, mutation_audit, unfair_secrets
from mvalib import catalogue
from mvalib.errors import UserError
from solutions.assignment import Task, tasks

LEAST_CAUGHT = 0.98


def _chosen(names: tuple[str, ...]) -> list[Task]:
    keys = {catalogue.entry(name).key for name in names if name not in catalogue.ASSIGNMENTS}
    entries = [
        e for e in catalogue.entries() if not names or e.key in keys or e.assignment in names
    ]
    return [task for entry in entries for task in tasks(entry.assignment) if task.key == entry.key]


def _mutate(chosen: list[Task]) -> None:
    fates: Counter[Fate] = Counter()
    for task in chosen:
        if task.exercise.contest:
            click.echo(f"{task.entry.label}: not mutated, as any method may earn its points")
            continue
        results = list(mutation_audit(task))
        fates.update(fate for _, fate in results)
        survivors = [(mutant, fate) for mutant, fate in results if fate is not Fate.CAUGHT]
        click.echo(f"{task.entry.label}: {len(results) - len(survivors)} of {len(results)} caught")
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
@click.option(
    "--secrets",
    type=click.IntRange(1),
    help="In place of mutants, try the correct answers on this many course secrets.",
)
def command(names: tuple[str, ...], secrets: int | None) -> None:
    """Mutate the reference answers, and list each mutant that keeps its points."""
    chosen = _chosen(names)
    if secrets is None:
        return _mutate(chosen)
    failures = 0
    for message in (message for task in chosen for message in unfair_secrets(task, secrets)):
        click.echo(message)
        failures += 1
    if failures:
        raise UserError(f"Correct answers failed {failures} times: make those cases fair.")
    click.echo(f"No correct answer to {len(chosen)} exercises fails on {secrets} secrets.")
