"""A cell as bare words, to look up in English, Portuguese, Spanish, French and German."""

import re
import unicodedata

LONGEST = 120


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLERS = word_set("""
    a s e y l d n in innen as os o of the and do da dos das de del la el du des et und der
    legal official required oficial obrigatorio
""")
PUPILS = word_set("""
    students pupils learners children participants attendees alunos alunas estudantes alumnos
    alumnas alumnado estudiantes participantes eleves etudiants enfants schulerinnen
""")
PUPIL = PUPILS | word_set("""
    student pupil learner scholar child participant attendee aluno aluna estudante educando discente
    crianca participante alumno alumna estudiante eleve etudiant etudiante enfant apprenant schuler
    schulerin schulers schueler schuelerin kind kindes teilnehmer sus
""")


def words_of(cell: str) -> list[str]:
    """In lower case, without accents, digits or words like "of"."""
    bare = without_accents(cell[:LONGEST])
    return [word for word in re.findall(r"[^\W\d_]+", bare.casefold()) if word not in _FILLERS]


def without_accents(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
