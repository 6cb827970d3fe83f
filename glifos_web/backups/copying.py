"""Copies every row between a backup and a database of either kind, whatever the tables are."""

from sqlalchemy import JSON, Connection, MetaData, Table, column, func, select, table, text
from sqlalchemy.sql.schema import Column

BATCH = 1000

_SQLITE_SEQUENCE = table("sqlite_sequence", column("name"), column("seq"))


def tables_in(backup: Connection) -> list[Table]:
    """Parents first. Read from the file, because it may be of an older version than the models."""
    metadata = MetaData()
    metadata.reflect(backup, only=lambda name, _metadata: name != "alembic_version")
    for found in metadata.tables.values():
        for field in found.columns:
            is_json = isinstance(field.type, JSON)
            field.type = JSON(none_as_null=True) if is_json else field.type.as_generic()
    return metadata.sorted_tables


def replace_rows(tables: list[Table], source: Connection, target: Connection) -> None:
    for each in reversed(tables):
        target.execute(each.delete())
    for each in tables:
        query = each.select().order_by(*each.primary_key).execution_options(yield_per=BATCH)
        with source.execute(query) as result:
            for rows in result.mappings().partitions(BATCH):
                target.execute(each.insert(), [dict(row) for row in rows])
        # An id that either side has ever given out is never given out again.
        key = each.autoincrement_column
        if key is not None and (last := max(_last_id(source, key), _last_id(target, key))):
            _set_last_id(target, key, last)


def _last_id(connection: Connection, key: Column[int]) -> int:
    if connection.dialect.name == "sqlite":
        counter = select(_SQLITE_SEQUENCE.c.seq).where(_SQLITE_SEQUENCE.c.name == key.table.name)
    else:
        counter = select(func.pg_sequence_last_value(_sequence_of(key)))
    highest = connection.scalar(select(func.max(key)))
    return int(max(connection.scalar(counter) or 0, highest or 0))


def _set_last_id(connection: Connection, key: Column[int], last: int) -> None:
    if connection.dialect.name == "sqlite":
        name = key.table.name
        connection.execute(_SQLITE_SEQUENCE.delete().where(_SQLITE_SEQUENCE.c.name == name))
        connection.execute(_SQLITE_SEQUENCE.insert().values(name=name, seq=last))
    else:
        connection.execute(select(func.setval(_sequence_of(key), last)))


def _sequence_of(key: Column[int]) -> object:
    named = text("pg_get_serial_sequence(:table, :key)::regclass")
    return named.bindparams(table=key.table.name, key=key.name)
