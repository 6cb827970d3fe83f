"""No message is missing, stale or mismatched, in any language."""

import re
from collections import Counter

import pytest
from babel import Locale
from babel.messages import Catalog

from tests import catalogs

# What a translation must carry over: placeholders and markup.
FIXED = re.compile(r"%\(\w+\)[sd]|%[^(]|\{\w+\}|</?\w+[^>]*>")
UPDATE = "Run: python -m tests.catalogs"


@pytest.fixture(scope="module")
def in_the_code():
    return keys(catalogs.messages_in_the_code())


@pytest.fixture(params=catalogs.translated_languages())
def language(request):
    return request.param


def messages(catalog):
    return [message for message in catalog if message.id]


def keys(catalog):
    return {(message.context, *catalogs.forms(message.id)) for message in messages(catalog)}


def fixed_parts(text):
    return Counter(FIXED.findall(text))


def test_portuguese_and_spanish_are_there():
    assert {"es", "pt_BR"} <= set(catalogs.translated_languages())


def test_the_catalog_has_exactly_the_messages_of_the_code(language, in_the_code):
    assert keys(catalogs.read(language)) ^ in_the_code == set(), UPDATE


def test_every_message_is_translated(language):
    catalog = messages(catalogs.read(language))
    assert [m.id for m in catalog if m.fuzzy or not all(catalogs.forms(m.string))] == []


def test_placeholders_and_markup_match(language):
    mismatched = [
        (message.id, text)
        for message in messages(catalogs.read(language))
        for text in catalogs.forms(message.string)
        if fixed_parts(text) not in map(fixed_parts, catalogs.forms(message.id))
    ]
    assert mismatched == []


def test_the_compiled_catalog_is_current(language):
    stored = catalogs.path_of(language).with_suffix(".mo").read_bytes()
    assert catalogs.texts_in(stored) == catalogs.texts_in(
        catalogs.compiled(catalogs.read(language))
    ), UPDATE


@pytest.mark.skipif(not Locale("pl").language_name, reason="The downloads leave out Polish")
def test_a_new_catalog_knows_its_own_name_and_its_plural_forms(monkeypatch, tmp_path):
    monkeypatch.setattr(catalogs, "CATALOGS", tmp_path)
    template = Catalog()
    template.add("English", context=catalogs.OWN_NAME)
    catalogs.update("pl", template)
    polish = catalogs.read("pl")
    assert (polish.get("English", catalogs.OWN_NAME).string, polish.num_plurals) == ("Polski", 3)
