"""Teachers, their sign-ins, and an owner for each class and room"""

from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa
from alembic import op
from alembic.operations import BatchOperations

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "teachers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_teachers")),
        sa.UniqueConstraint("name_key", name=op.f("uq_teachers_name_key")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "sign_ins",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("teacher_id", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["teacher_id"], ["teachers.id"], name=op.f("fk_sign_ins_teacher_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_sign_ins")),
    )
    op.create_index("ix_sign_ins_teacher_id", "sign_ins", ["teacher_id"])

    with _given_an_owner("rooms") as rooms:
        rooms.create_unique_constraint("uq_rooms_teacher_id", ["teacher_id"])
    with _given_an_owner("classes") as classes:
        classes.drop_constraint("uq_classes_name_key", type_="unique")
        classes.create_unique_constraint(
            "uq_classes_teacher_id_name_key", ["teacher_id", "name_key"]
        )
    unowned = sa.text("teacher_id IS NULL")
    op.create_index(
        "ix_classes_name_key",
        "classes",
        ["name_key"],
        unique=True,
        sqlite_where=unowned,
        postgresql_where=unowned,
    )


@contextmanager
def _given_an_owner(name: str) -> Iterator[BatchOperations]:
    with (
        _keeping_last_id(name),
        op.batch_alter_table(name, table_kwargs={"sqlite_autoincrement": True}) as table,
    ):
        table.add_column(sa.Column("teacher_id", sa.Integer(), nullable=True))
        table.create_foreign_key(
            f"fk_{name}_teacher_id", "teachers", ["teacher_id"], ["id"], ondelete="CASCADE"
        )
        yield table


@contextmanager
def _keeping_last_id(name: str) -> Iterator[None]:
    """SQLite builds an altered table anew, and would forget the ids of its deleted rows."""
    connection = op.get_bind()
    if connection.dialect.name != "sqlite":
        yield
        return
    counters = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))
    last = connection.scalar(sa.select(counters.c.seq).where(counters.c.name == name))
    yield
    connection.execute(counters.delete().where(counters.c.name == name))
    if last:
        connection.execute(counters.insert().values(name=name, seq=last))
