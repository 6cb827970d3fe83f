import pytest

from tests.support.crashes import crash_repeatedly


@pytest.mark.sqlite_only
def test_every_acknowledged_answer_survives_a_kill_once(instance):
    outcome = crash_repeatedly(instance, kills=4)
    assert outcome.acknowledged > 0
    assert (outcome.lost, outcome.extra, outcome.failed_checks) == (0, 0, 0)
