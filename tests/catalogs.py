"""Brings the translations up to date with the code: `python -m tests.catalogs [NEW_LANGUAGE]`."""

import sys
from copy import deepcopy
from io import BytesIO

from babel import Locale
from babel.messages import Catalog, extract, mofile, pofile

from glifos_web import folders
from glifos_web.web.languages import CATALOGS

SOURCES = [("glifos_web/**.py", "python"), ("templates/**.html", "jinja2.ext:babel_extract")]
OPTIONS = {"templates/**.html": {"trimmed": "true", "silent": "false"}}
KEYWORDS = extract.DEFAULT_KEYWORDS | {"lazy_gettext": None, "lazy_pgettext": ((1, "c"), 2)}
OWN_NAME = "the name of this catalog's own language"


def messages_in_the_code():
    template = Catalog(project="Glifos", version="")
    found = extract.extract_from_dir(folders.ASSETS, SOURCES, OPTIONS, KEYWORDS, ["Translators:"])
    for file, _line, text, comments, context in found:
        template.add(text, locations=[(file, None)], auto_comments=comments, context=context)
    return template


def path_of(language):
    return CATALOGS / language / "LC_MESSAGES" / "messages.po"


def translated_languages():
    return sorted(path.parts[-3] for path in CATALOGS.glob("*/*/messages.po"))


def read(language):
    with path_of(language).open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def compiled(catalog):
    file = BytesIO()
    mofile.write_mo(file, catalog)
    return file.getvalue()


def texts_in(compiled_catalog):
    catalog = mofile.read_mo(BytesIO(compiled_catalog))
    return {(m.context, *forms(m.id)): forms(m.string) for m in catalog if m.id}


def update(language, template):
    path = path_of(language)
    catalog = read(language) if path.exists() else Catalog(language, project="Glifos", fuzzy=False)
    # A copy, since the catalog takes over the template's new messages.
    catalog.update(deepcopy(template), no_fuzzy_matching=True, update_creation_date=False)
    # Untranslated, it would put a second "English" in the menus.
    own_name = catalog.get("English", OWN_NAME)
    own_name.string = own_name.string or Locale.parse(language).get_language_name().capitalize()
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    path.with_suffix(".mo").write_bytes(compiled(read(language)))
    left = sum(1 for message in catalog if not all(forms(message.string)))
    print(f"{path}: {left} of {len(catalog)} left to translate")


def forms(text):
    return [text] if isinstance(text, str) or text is None else list(text)


if __name__ == "__main__":
    template = messages_in_the_code()
    for language in sorted({*translated_languages(), *sys.argv[1:]}):
        update(language, template)
