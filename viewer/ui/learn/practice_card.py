"""A card that borrows the tabs, as a lesson or a drill does, and gives each back on its example."""

from viewer.files.source import Source
from viewer.model.checkout import Checkout
from viewer.model.tab import AnyTab
from viewer.model.tools import Tool
from viewer.ui.desk.desk import Desk
from viewer.ui.learn.card import Card
from viewer.ui.widgets.controls import button


class PracticeCard(Card):
    """Its buttons lie over its text, so that Next stays under the pointer however long that is."""

    def __init__(self, desk: Desk, title: str, next_tip: str) -> None:
        super().__init__(desk, title)
        self.next = button("Next", next_tip, self.go_on)
        self.next.setMinimumWidth(80)
        self._touched: set[AnyTab] = set()
        #: The tabs that it will give back, each with the checkout that it last put there.
        self._borrowed: dict[AnyTab, Checkout | None] = dict.fromkeys(desk.model.tabs.values())
        for tab in desk.model.tabs.values():
            tab.changed.connect(self._note_touched)

    def go_on(self) -> None:
        raise NotImplementedError

    def claim(self, tab: AnyTab) -> None:
        self._borrowed[tab] = tab.checkout

    def gives_way_on(self, tab: AnyTab) -> bool:
        """Whether what has just opened there is the user's own. The card must then end, and leaves that tab alone."""
        if is_users := tab.checkout is not self._borrowed[tab]:
            del self._borrowed[tab]
        return is_users

    def end(self) -> None:
        super().end()
        model = self.desk.model
        model.hand.take(Tool.INSPECT)
        # Linked, each would take its probe from the last that was put back.
        is_linked, model.linked = model.linked, False
        for tab in self._borrowed:
            if (is_linked or tab in self._touched) and self.desk.opener.saver.may_discard(tab):
                self.desk.opener.adopt(tab, tab.game.load((), Source()), is_example=True, ground_folder=None)
        model.linked = is_linked

    def _note_touched(self) -> None:
        self._touched.update(tab for tab in self._borrowed if tab is self.sender())
