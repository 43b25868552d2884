"""Where a YAML file's entries and anchors are written. Unlike the reader's tree, it follows no alias or merge."""

from __future__ import annotations

from dataclasses import dataclass, field

import yaml

from viewer.games.topaz.formats.splicing import Span


@dataclass(eq=False)
class YamlCollection:
    """A list or a mapping as it is written. `owner` is the entry whose value it is, or lies in."""

    start: int
    is_mapping: bool
    is_flow: bool
    owner: YamlEntry | None
    entries: list[YamlEntry] = field(default_factory=list)
    awaits_value: bool = False
    stop: int = 0


@dataclass(eq=False)
class YamlEntry:
    """A key and its value. `keys` leads to it from the top of the file, and ends with its own."""

    keys: tuple[str, ...]
    key: Span
    mapping: YamlCollection
    index: int
    stop: int = 0
    #: Where its value starts, and the list or mapping that it is, if it is one.
    value_start: int = 0
    collection: YamlCollection | None = None

    @property
    def span(self) -> Span:
        return self.key[0], self.stop

    def holds(self, offset: int) -> bool:
        return self.key[0] <= offset < self.stop


@dataclass(eq=False)
class YamlAnchor:
    """An anchor, the list or mapping that it names if it names one, and where its aliases stand."""

    name: str
    span: Span
    collection: YamlCollection | None
    uses: list[int] = field(default_factory=list)


class YamlLayout:
    """The entries that have plain keys, by where they start, and the anchors."""

    def __init__(self, text: str) -> None:
        self.entries: dict[int, YamlEntry] = {}
        self.anchors: list[YamlAnchor] = []
        self._text = text
        self._around = [YamlCollection(0, False, False, None)]
        self._latest: dict[str, YamlAnchor] = {}
        token_end = 0
        for event in yaml.parse(text, yaml.CSafeLoader):
            assert event.start_mark, "the parser marks every event"
            assert event.end_mark
            start, stop = event.start_mark.index, event.end_mark.index
            # The end of an indented collection is told only at the next token, past any comments.
            if isinstance(event, yaml.NodeEvent) or self._around[-1].is_flow:
                token_end = start + len(text[start:stop].rstrip())
            if isinstance(event, yaml.NodeEvent):
                self._note_anchor(event, start, self._add(event, (start, stop)))
            elif isinstance(event, yaml.CollectionEndEvent):
                self._around.pop().stop = token_end
            if self._around[-1].entries:
                self._around[-1].entries[-1].stop = token_end

    def _add(self, event: yaml.NodeEvent, span: Span) -> YamlCollection | None:
        """Take in a key or a value. Returns the collection that it opens, if any."""
        parent = self._around[-1]
        if parent.is_mapping and not parent.awaits_value:
            keys = (*(parent.owner.keys if parent.owner else ()), getattr(event, "value", ""))
            parent.entries.append(YamlEntry(keys, span, parent, len(parent.entries)))
            if isinstance(event, yaml.ScalarEvent) and not (event.anchor or event.tag):
                self.entries[span[0]] = parent.entries[-1]
        valued = parent.entries[-1] if parent.is_mapping and parent.awaits_value else None
        parent.awaits_value = not parent.awaits_value
        if valued:
            valued.value_start = span[0]
        if not isinstance(event, yaml.CollectionStartEvent):
            return None
        owner, is_mapping = (
            parent.entries[-1] if parent.entries else parent.owner,
            isinstance(event, yaml.MappingStartEvent),
        )
        self._around.append(YamlCollection(span[0], is_mapping, bool(event.flow_style), owner))
        if valued:
            valued.collection = self._around[-1]
        return self._around[-1]

    def _note_anchor(self, event: yaml.NodeEvent, start: int, opened: YamlCollection | None) -> None:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor in self._latest:
                self._latest[event.anchor].uses.append(start)
        elif event.anchor:
            at = self._text.index(f"&{event.anchor}", start)
            self._latest[event.anchor] = YamlAnchor(event.anchor, (at, at + 1 + len(event.anchor)), opened)
            self.anchors.append(self._latest[event.anchor])
