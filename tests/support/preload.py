"""What the fork server in forked.py loads once, so that no fork has to."""

import gc
import mimetypes

import alembic.command  # noqa: F401
import sqlalchemy.dialects.sqlite  # noqa: F401
import waitress.server  # noqa: F401
from babel import Locale
from sqlalchemy.orm import configure_mappers

import tests.support.forked  # noqa: F401

configure_mappers()
mimetypes.init()
Locale("en").date_formats  # noqa: B018
gc.freeze()
