"""Messages that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import click

from glifos_web.backups.backup_file import BadBackup
from glifos_web.db import errors


def counted(counts: NamedTuple) -> str:
    """`1 class, 2 sessions and 0 pupils`, from fields that are named in the plural."""
    *others, last = (number_of(noun, count) for noun, count in counts._asdict().items())
    return f"{', '.join(others)} and {last}"


def number_of(plural: str, count: int) -> str:
    return f"{count} {_singular(plural) if count == 1 else plural}"


@contextmanager
def failing_as(failure: str) -> Iterator[None]:
    try:
        yield
    except (BadBackup, *errors.ERRORS) as error:
        reason = errors.reason(error)
        raise click.ClickException(f"{failure}: {reason}. Nothing was changed.") from error


def _singular(noun: str) -> str:
    return noun.removesuffix("es" if noun.endswith("sses") else "s")
