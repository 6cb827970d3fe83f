"""`glifos quit`"""

import click

from glifos_web import folders
from glifos_web.cli import instance_lock
from glifos_web.cli.options import instance_option
from glifos_web.cli.wording import failing_as
from glifos_web.db import config

PATIENCE_SECONDS = 20


@click.command("quit")
@instance_option
def quit_(instance: str | None) -> None:
    """Stop the Glifos that runs on this laptop, and wait until it has."""
    if config.postgresql_url():
        raise click.ClickException("On PostgreSQL, stop Glifos with Quit Glifos or Ctrl+C.")
    folder = folders.instance_folder(instance)
    with failing_as(f"Cannot stop the Glifos in {folder}"):
        if not instance_lock.is_running(folder):
            click.echo(f"Glifos is not running on the records in {folder}.")
        elif instance_lock.ask_to_quit(folder, PATIENCE_SECONDS):
            click.echo("Glifos has stopped.")
        else:
            raise click.ClickException(
                f"The Glifos in {folder} has not stopped. "
                "If it is a school's server, stop it where it was started."
            )
