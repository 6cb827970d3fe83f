import pytest

from glifos_web.web.sorting import sort_key


@pytest.mark.parametrize(
    "names",
    [
        ["Águias", "borboletas", "Corujas", "Zebras"],
        ["Turma 2", "turma 3", "Turma 10", "Turma A"],
        ["4A", "4 b", "4C", "10A", "Art"],
        ["Ana", "Ana B.", "Anabel", "Ângela", "Anna"],
        ["Lucas", "Łukasz", "Maja", "Øyvind", "Pia"],
        ["Jose", "José", "Josefa"],
    ],
)
def test_names_sort_as_a_person_would(names):
    assert sorted(names, key=sort_key, reverse=True) == names[::-1]
