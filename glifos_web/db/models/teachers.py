"""The tables of a school server's accounts. On a laptop they stay empty."""

from datetime import datetime

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from glifos_web.db.engine import Base
from glifos_web.db.models.columns import Moment
from glifos_web.db.models.rounds import NEVER_REUSE_IDS


class Teacher(Base):
    __tablename__ = "teachers"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str] = mapped_column(Text)
    name_key: Mapped[str] = mapped_column(Text, unique=True)
    password_hash: Mapped[str] = mapped_column(Text)


class SignIn(Base):
    """Kept here and not in the cookie alone, so that any worker can end it for all of them."""

    __tablename__ = "sign_ins"

    digest: Mapped[str] = mapped_column(Text, primary_key=True)
    """Of the random token in the browser's cookie, which itself is never stored."""
    teacher_id: Mapped[int] = mapped_column(
        ForeignKey("teachers.id", ondelete="CASCADE"), index=True
    )
    expires_at: Mapped[datetime] = mapped_column(Moment)
