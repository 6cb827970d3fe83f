"""The limits, and all that the reader can say about a list. No message quotes a cell."""

from enum import Enum

MEGABYTE = 1024 * 1024
MAX_BYTES = 2 * MEGABYTE
MAX_UNPACKED_MEGABYTES = 10
MAX_UNPACKED_BYTES = MAX_UNPACKED_MEGABYTES * MEGABYTE
MAX_NAMES = 500
MAX_NAME_LENGTH = 100
# Beyond the names themselves, room for titles, staff and further sections.
MAX_ROWS = 5000
MAX_COLUMNS = 100
MAX_SHEETS = 50
# Rows up to each sheet's last value, over all sheets. For ODS, rows times columns.
MAX_AREA = 1_100_000
# Reading time goes by XML tags, not bytes. This is room for 500 rows of 100 columns.
MAX_TAGS = 400_000
# Word files and web pages take longer for each tag.
MAX_DOCUMENT_TAGS = 100_000


def N_(message: str) -> str:  # noqa: N802
    """Marks a text for translation. The pages translate it; the command line doesn't."""
    return message


class Fault(Enum):
    TOO_LARGE = N_("The list is larger than %(max)d MB. Export one class at a time.")
    UNPACKS_TOO_LARGE = N_("The file unpacks to more than %(max)d MB. Paste just the names.")
    TOO_MANY_CELLS = N_("The file has too many cells. Paste just the names, at most %(max)d.")
    FAR_CELL = N_(
        "The workbook has cells far from the list, up to row %(row)d. Paste just the names."
    )
    TOO_MANY_SHEETS = N_("The workbook has more than %(max)d sheets. Save just the class's sheet.")
    TOO_MANY_NAMES = N_("The list is too long: a class can have at most %(max)d names.")
    NOT_A_LIST = N_(
        "Glifos does not read this kind of file. Open it, copy the names and paste them."
    )
    PASSWORD = N_("This file has a password. Save it without one, or paste the names.")
    DAMAGED = N_("This file is damaged. Export it again, or paste the names.")
    UNKNOWN_ENCODING = N_("The file's text encoding is unclear. Save it as CSV UTF-8.")
    OPEN_QUOTE = N_("A quotation mark in row %(row)d is never closed. Remove it and try again.")
    MIXED_SEPARATORS = N_("The file mixes tabs with other separators. Export it again.")
    EMPTY = N_("The list is empty.")
    NO_NAMES = N_("No names were found. Put one pupil in each row, under a header such as Name.")
    NO_SUCH_SHEET = N_("The list has no sheet %(number)d.")
    NO_SUCH_COLUMN = N_("Column %(number)d holds no names.")
    WHICH_SHEET = N_("Several sheets hold names (%(sheets)s). Choose one.")
    WHICH_COLUMN = N_(
        "Columns %(columns)s could all hold names, and no header settles it. "
        "Choose which has the given names and which the family names."
    )
    SIDE_BY_SIDE = N_(
        "Columns %(columns)s look like separate lists of names. "
        "Choose one column of pupils at a time."
    )
    WHICH_ORDER = N_(
        "In row %(row)d the family name comes first, but no comma shows where it ends. "
        "Add commas, or choose column %(number)d to take the names as they are written."
    )

    # These come with the names, as warnings.
    GUESSED_ENCODING = N_("The file is not in UTF-8 and was read as %(encoding)s. Check the names.")
    GUESSED_COLUMN = N_("The headers are unclear, so column %(number)d was taken. Check the names.")
    LOST_LETTERS = N_("Some letters were lost when the file was saved. Save it as CSV UTF-8.")
    LEFT_OUT = N_("These rows were left out, because they don't look like pupils: %(rows)s.")
    TEXT_LEFT_OUT = N_("Text beside the name was left out in these rows: %(rows)s.")
    ODD_WORD = N_("A word in these rows may not belong to the name: %(rows)s.")
    ODD_ROW = N_("These rows may be a title, two pupils or the end of the name above: %(rows)s.")
    UNCLEAR_COMMA = N_(
        "These rows were read as “family name, given name”: %(rows)s. "
        "If the comma is followed by a note or by somebody else, put just one name in each row."
    )


class Reason(Enum):
    """Why a row was left out."""

    HIDDEN = N_("Hidden or filtered out in the file")
    STATUS = N_("Not in the class, by their role or status")
    STAFF = N_("Staff or parents")
    HEADING = N_("Titles and headings")
    SUMMARY = N_("Totals, test students and text above the list")
    REPEATED = N_("The same pupil again")
    UNCLEAR = N_("Not clearly a pupil")


class BadList(Exception):
    """Names the cause, in English. `fault` and `values` are there for a translation."""

    def __init__(self, fault: Fault, **values: object) -> None:
        super().__init__(fault.value % values)
        self.fault, self.values = fault, values
