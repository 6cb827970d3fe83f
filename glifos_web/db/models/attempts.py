"""The table behind the rate limit on wrong codes and passwords."""

from datetime import datetime

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from glifos_web.db.engine import Base
from glifos_web.db.models.columns import Moment


class Failure(Base):
    __tablename__ = "failed_attempts"

    id: Mapped[int] = mapped_column(primary_key=True)
    digest: Mapped[str] = mapped_column(Text, index=True)
    expires_at: Mapped[datetime] = mapped_column(Moment)
