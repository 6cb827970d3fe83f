import click

from glifos_web.app import create_app
from glifos_web.cli.options import instance_option, teacher_named, teacher_option
from glifos_web.db import owner
from glifos_web.reports.demo import (
    MAX_CLASSES,
    MAX_SESSIONS,
    MAX_SESSIONS_IN_ALL,
    USUAL_SESSIONS,
    add_class,
)
from glifos_web.web import clock


@click.command()
@instance_option
@teacher_option
@click.option(
    "--classes",
    type=click.IntRange(1, MAX_CLASSES),
    default=6,
    show_default=True,
    metavar="N",
    help="How many classes to add.",
)
@click.option(
    "--sessions",
    type=click.IntRange(1, MAX_SESSIONS),
    default=USUAL_SESSIONS,
    show_default=True,
    metavar="N",
    help="How many sessions each class has played.",
)
def demo(instance: str | None, teacher: str | None, classes: int, sessions: int) -> None:
    """Add simulated classes, to see what the reports can tell."""
    if classes * sessions > MAX_SESSIONS_IN_ALL:
        raise click.UsageError(
            f"--classes times --sessions may be at most {MAX_SESSIONS_IN_ALL:,}."
        )
    with create_app(instance).app_context():
        owner.act_for(None if teacher is None else teacher_named(teacher).id)
        for _ in range(classes):
            name, weakness = add_class(sessions, clock.now())
            click.echo(f"Added {name}, a class that {weakness}.")
        if teacher is None and owner.has_accounts():
            click.echo("They belong to no teacher. Hand them over with: glifos teacher adopt NAME")
    click.echo("Start Glifos and open Classes to see them, or to remove them all.")
