"""The deck editor as a teacher's browser uses it, and pictures to upload."""

from io import BytesIO

from PIL import Image

from tests.support.teacher import HTMX, soup

SIX = "river\n🚀\n7×8 = 56\npão = bread\nmountain\n6×9 = 54"


def picture_file(color="teal", size=(64, 48), kind="PNG", mode="RGB", **options):
    Image.new(mode, size, color).save(file := BytesIO(), kind, **options)
    return file.getvalue()


def fields_in(page):
    """The hidden fields, by which the preview carries the pictures."""
    fields = {}
    for field in page.select("#preview [type=hidden], [name=version]") or page.select("input"):
        fields.setdefault(field["name"], []).append(field["value"])
    return fields


def upload(teacher, card, data, cards=SIX, **fields):
    file = (BytesIO(data), "photo")
    return teacher.post("/decks/pictures", HTMX, cards=cards, picture_for=card, file=file, **fields)


def save_deck(teacher, name="Week 1", cards=SIX, pictures=None):
    """Gives the deck's address. `pictures` has a file for some cards' texts."""
    fields = {}
    for card, data in (pictures or {}).items():
        fields = fields_in(soup(upload(teacher, card, data, cards, **fields)))
    saved = teacher.post("/decks/new", name=name, cards=cards, **fields)
    assert saved.status_code == 303
    return f"/decks/{saved.location.partition('saved=')[2]}"
