"""Pupils, and the rotation of speakers"""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "pupils",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("given", sa.Text(), nullable=False),
        sa.Column("family", sa.Text(), nullable=False),
        sa.Column("absent_until", sa.DateTime(), nullable=True),
        sa.Column("has_spoken", sa.Boolean(), nullable=False),
        sa.Column("ticket", sa.Integer(), nullable=False),
        sa.Column("team", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name=op.f("fk_pupils_class_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pupils")),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_pupils_class_id", "pupils", ["class_id"])

    op.create_table(
        "rotations",
        sa.Column("class_id", sa.Integer(), nullable=False),
        sa.Column("speaker_id", sa.Integer(), nullable=True),
        sa.Column("undo_speaker_id", sa.Integer(), nullable=True),
        sa.Column("undo_round_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name=op.f("fk_rotations_class_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["speaker_id"], ["pupils.id"], name=op.f("fk_rotations_speaker_id"), ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["undo_speaker_id"],
            ["pupils.id"],
            name=op.f("fk_rotations_undo_speaker_id"),
            ondelete="SET NULL",
        ),
        sa.ForeignKeyConstraint(
            ["undo_round_id"],
            ["rounds.id"],
            name=op.f("fk_rotations_undo_round_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("class_id", name=op.f("pk_rotations")),
    )
