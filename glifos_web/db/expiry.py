"""When a row that lasts for a fixed time has expired."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement
from sqlalchemy.orm import QueryableAttribute


def has_expired(
    expires_at: QueryableAttribute[datetime], now: datetime, lasts: timedelta
) -> ColumnElement[bool]:
    """Also a row that a wrong clock dated far ahead, but not one that a small correction did."""
    return (expires_at <= now) | (expires_at > now + 2 * lasts)
