"""Teachers' decks, their pictures, and each round's copy of its items"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("deck_key", "deck_name", "items"):
        op.add_column("rounds", sa.Column(name, sa.Text(), nullable=False, server_default=""))

    _create_teachers_table(
        "decks",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("items", sa.Text(), nullable=False),
    )
    op.create_index("ix_decks_teacher_id", "decks", ["teacher_id"])

    _create_teachers_table(
        "pictures",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("uploaded_at", sa.DateTime(), nullable=True),
        sa.Column("data", sa.LargeBinary(), nullable=False),
    )
    op.create_index("ix_pictures_digest", "pictures", ["digest"])


def _create_teachers_table(name: str, *columns: sa.schema.SchemaItem) -> None:
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=True),
        *columns,
        sa.ForeignKeyConstraint(
            ["teacher_id"], ["teachers.id"], name=op.f(f"fk_{name}_teacher_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{name}")),
        sqlite_autoincrement=True,
    )
