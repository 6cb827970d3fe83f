"""Options that several commands share."""

import click

from glifos_web.records.accounts import teachers
from glifos_web.records.models import Teacher

instance_option = click.option(
    "--instance", metavar="DIR", help="The folder that holds the records (or GLIFOS_INSTANCE)."
)
teacher_option = click.option(
    "--teacher", metavar="NAME", help="On a school server, the account to do it for."
)


def teacher_named(name: str) -> Teacher:
    if teacher := teachers.find(name):
        return teacher
    raise click.ClickException(f"There is no teacher called {name!r}. See: glifos teacher list")
