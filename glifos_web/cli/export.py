import errno
import os
import sys
from collections.abc import Iterable

import click

from glifos_web.app import create_app
from glifos_web.cli.options import existing, instance_option, teacher_named, teacher_option
from glifos_web.db import owner
from glifos_web.reports import export_tables, queries, spreadsheets


@click.group(no_args_is_help=False)
def export() -> None:
    """Print sessions or answers as CSV."""


@export.command()
@instance_option
@teacher_option
def sessions(instance: str | None, teacher: str | None) -> None:
    """One line a session, with its group accuracy, oldest first."""
    with create_app(existing(instance)).app_context():
        sheet = export_tables.sessions_sheet(queries.stream_sessions(_all_of(teacher)))
        _print(spreadsheets.csv_chunks(sheet))


@export.command()
@instance_option
@teacher_option
def answers(instance: str | None, teacher: str | None) -> None:
    """One line an answer, in the order given."""
    with create_app(existing(instance)).app_context():
        sheet = export_tables.answers_sheet(queries.stream_answers(_all_of(teacher)))
        _print(spreadsheets.csv_chunks(sheet))


def _all_of(teacher: str | None) -> queries.Scope:
    if teacher is None:
        owner.read_for_everybody()
    else:
        owner.act_for(teacher_named(teacher).id)
    return queries.Scope()


def _print(chunks: Iterable[bytes]) -> None:
    """As bytes, so that no console's code page gets a say."""
    try:
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python flushes once more on its way out, and would report the same error there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not _reader_has_left(error):
            raise click.ClickException(f"Cannot write the export ({error.strerror}).") from error


def _reader_has_left(error: OSError) -> bool:
    """As `head` does. Windows calls a closed pipe an invalid argument."""
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)
