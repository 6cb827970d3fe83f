"""Options that several commands share."""

import click

instance_option = click.option(
    "--instance", metavar="DIR", help="The folder that holds the records (or GLIFOS_INSTANCE)."
)
