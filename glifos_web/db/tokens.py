"""Random codes and tokens, and the digests that are stored in their place."""

import hashlib
import secrets

from sqlalchemy import select
from sqlalchemy.orm import InstrumentedAttribute

from glifos_web.db.engine import db

CODES = range(100_000, 1_000_000)


def new_token(size: int = 16) -> str:
    return secrets.token_urlsafe(size)


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def unused_code(column: InstrumentedAttribute[int | None]) -> int:
    while True:
        code = secrets.choice(CODES)
        if db.session.scalar(select(column).where(column == code)) is None:
            return code
