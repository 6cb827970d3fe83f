"""Which kind of file a list is, by its content: the extension is often wrong."""

import io
import re
from zipfile import ZipFile

from glifos_web.pupils.reader import faults
from glifos_web.pupils.reader.decoding import decode
from glifos_web.pupils.reader.faults import BadList, Fault
from glifos_web.pupils.reader.tables import ListTable
from glifos_web.pupils.reader.text import read_text
from glifos_web.pupils.reader.web_tables import read_html
from glifos_web.pupils.reader.workbooks import read_ods, read_xls, read_xlsx

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"


def tables_in(data: bytes) -> tuple[list[ListTable], BadList | None]:
    """The file's tables, and a warning if its encoding is a guess."""
    if len(data) > faults.MAX_BYTES:
        raise BadList(Fault.TOO_LARGE, max=faults.MAX_BYTES // faults.MEGABYTE)
    if data.startswith((_ZIP, _OLD_OFFICE)):
        try:
            return (_in_zip(data) if data.startswith(_ZIP) else _in_old_office(data)), None
        except BadList:
            raise
        except Exception as error:
            # The libraries raise almost anything for a damaged file.
            raise BadList(Fault.DAMAGED) from error
    text, warning = decode(data)
    if not re.match(r"\s*<(?![^<>\s]+@)", text):
        return [read_text(text)], warning
    if "<Workbook" in text or not re.search(r"(?i)<(?:html|body|table|tr)\b", text):
        raise BadList(Fault.NOT_A_LIST)
    return [read_html(text)], warning


def _in_old_office(data: bytes) -> list[ListTable]:
    from xlrd import XLRDError

    try:
        return list(read_xls(data))
    except XLRDError as error:
        if "is encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise BadList(Fault.PASSWORD) from error
        raise BadList(
            Fault.NOT_A_LIST if "find workbook" in str(error) else Fault.DAMAGED
        ) from error


def _in_zip(data: bytes) -> list[ListTable]:
    with ZipFile(io.BytesIO(data)) as archive:
        # zipfile unpacks no more than an entry declares, so these sizes can be trusted.
        if sum(entry.file_size for entry in archive.infolist()) > faults.MAX_UNPACKED_BYTES:
            raise BadList(Fault.UNPACKS_TOO_LARGE, max=faults.MAX_UNPACKED_MEGABYTES)
        if any(entry.flag_bits & 1 for entry in archive.infolist()):
            raise BadList(Fault.PASSWORD)
        parts = {name: archive.read(name) for name in archive.namelist()}
        tags = sum(part.count(b"<") for part in parts.values())
        is_word = "word/document.xml" in parts
        if tags > (faults.MAX_DOCUMENT_TAGS if is_word else faults.MAX_TAGS):
            raise BadList(Fault.TOO_MANY_CELLS, max=faults.MAX_NAMES)
        if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
            raise BadList(Fault.PASSWORD)
        if "xl/workbook.xml" in parts:
            return read_xlsx(data, archive)
        if parts.get("mimetype", b"").startswith(_ODS):
            return list(read_ods(archive))
    if not is_word:
        raise BadList(Fault.NOT_A_LIST)
    import mammoth

    return [read_html(mammoth.convert_to_html(io.BytesIO(data), convert_image=lambda _: []).value)]
