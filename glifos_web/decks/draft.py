"""A deck as it stands in the editor's form, saved or not."""

from dataclasses import dataclass, field

from flask_babel import gettext as _
from werkzeug.datastructures import MultiDict

from glifos_web.decks import lines, pictures
from glifos_web.decks.lines import Line
from glifos_web.game.items import MAX_DECK_NAME_LENGTH, Item, ItemDeck


@dataclass
class Draft:
    name: str = ""
    text: str = ""
    pictures: dict[str, str] = field(default_factory=dict)
    """By a card's text. One whose line is gone stays, in case the line is pasted back."""
    deleted_pictures: dict[str, str] = field(default_factory=dict)
    """Those that the page had and that are no longer stored, by a card's text."""

    def __post_init__(self) -> None:
        self.lines: list[Line] = lines.parse(self.text)

    @classmethod
    def of(cls, deck: ItemDeck) -> "Draft":
        shown = {item.text: item.picture for item in deck.items if item.picture}
        return cls(deck.name, lines.as_text(deck.items), shown)

    @classmethod
    def from_form(cls, form: MultiDict[str, str]) -> "Draft":
        sent = (value.partition(" ") for value in form.getlist("picture"))
        by_text = {text: picture for picture, _space, text in sent}
        draft = cls(lines.tidy(form.get("name", "")), form.get("cards", ""), by_text)
        draft._follow_retyping(form.getlist("shown"))
        draft.pictures.pop(form.get("remove_picture", ""), None)
        draft._set_aside_deleted(pictures.available())
        return draft

    def item(self, line: Line) -> Item:
        return line.item._replace(picture=self.pictures.get(line.item.text))

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(map(self.item, self.lines))

    @property
    def lost_pictures(self) -> list[str]:
        """The texts of the cards whose picture was deleted and has not been replaced."""
        bare = (item.text for item in self.items if not item.picture)
        return [text for text in bare if text in self.deleted_pictures]

    @property
    def faults(self) -> list[Line]:
        return [line for line in self.lines if line.fault]

    @property
    def shortage(self) -> str | None:
        return lines.shortage(self.lines)

    @property
    def may_be_pairs(self) -> bool:
        return lines.may_be_pairs(self.lines)

    @property
    def name_fault(self) -> str | None:
        if 0 < len(self.name) <= MAX_DECK_NAME_LENGTH:
            return None
        return str(_("Give the deck a name of 1 to %(max)d characters.", max=MAX_DECK_NAME_LENGTH))

    def _set_aside_deleted(self, available: set[str]) -> None:
        for text in [text for text, picture in self.pictures.items() if picture not in available]:
            self.deleted_pictures[text] = self.pictures.pop(text)

    def _follow_retyping(self, shown: list[str]) -> None:
        """If one card's text differs from what the preview showed, it keeps its picture."""
        texts = [line.item.text for line in self.lines]
        changed = [(old, new) for old, new in zip(shown, texts, strict=False) if old != new]
        if len(shown) == len(texts) and len(changed) == 1:
            old, new = changed[0]
            if old in self.pictures and old not in texts:
                self.pictures.setdefault(new, self.pictures.pop(old))
