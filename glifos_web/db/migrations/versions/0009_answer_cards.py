"""How many answer cards a room uses, and which card cast a vote on an open question"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("rooms", sa.Column("cards", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("votes", sa.Column("card", sa.Integer(), nullable=True))
