"""The part of a laptop's import that brings its classes' experiments."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection, Row, delete, exists, insert, select, update

from glifos_web.db.models import Experiment, ExperimentRound, ExperimentStatus

_IS_OPEN = Experiment.status == ExperimentStatus.OPEN


def bring_in(
    source: Connection, target: Connection, classes: Mapping[int, int], rounds: Mapping[int, int]
) -> None:
    """`classes` and `rounds` lead from an id in the backup to the id here."""
    wanted = select(Experiment).where(Experiment.class_id.in_(classes)).order_by(Experiment.id)
    for theirs in source.execute(wanted).all():
        ours = _place(target, theirs, classes[theirs.class_id])
        if ours is None:
            continue
        places = select(ExperimentRound).where(ExperimentRound.experiment_id == theirs.id)
        pairs = {
            rounds[row.round_id]: row.pair
            for row in source.execute(places)
            if row.round_id in rounds
        }
        if theirs.status is ExperimentStatus.FINISHED:
            # Its verdict stands on the laptop's rounds alone.
            target.execute(delete(ExperimentRound).where(ExperimentRound.experiment_id == ours))
        taken = select(ExperimentRound.round_id).where(ExperimentRound.round_id.in_(pairs))
        target.execute(
            delete(ExperimentRound).where(
                ExperimentRound.experiment_id == ours, ExperimentRound.round_id.in_(pairs)
            )
        )
        for round_id in pairs.keys() - set(target.scalars(taken)):
            row = {"round_id": round_id, "experiment_id": ours, "pair": pairs[round_id]}
            target.execute(insert(ExperimentRound), row)


def _place(target: Connection, theirs: Row[Any], class_id: int) -> int | None:
    """The experiment's id here, or None if it has ended here and must stay as it is."""
    of_the_class = Experiment.class_id == class_id
    same = of_the_class & (Experiment.started_at == theirs.started_at)
    if target.scalar(select(exists().where(same))):
        caught_up = update(Experiment).where(same, _IS_OPEN).values(status=theirs.status)
        return target.scalar(caught_up.returning(Experiment.id))
    row = theirs._asdict() | {"class_id": class_id}
    del row["id"]
    has_another = target.scalar(select(exists().where(of_the_class, _IS_OPEN)))
    if has_another and theirs.status is ExperimentStatus.OPEN:
        row["status"] = ExperimentStatus.STOPPED
    return target.scalar(insert(Experiment).values(row).returning(Experiment.id))
