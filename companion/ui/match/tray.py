"""The buttons below the field."""

from companion.presenter.match.views import Tray
from companion.ui.kit import Column, Gap, Row, look
from companion.ui.presented.sender import Sender


class TrayRow(Row):
    def __init__(self, tray: Tray, sender: Sender) -> None:
        super().__init__(h=134 if look.portrait() else 68)
        self._sender = sender
        self.follow(tray)

    def follow(self, tray: Tray) -> None:
        sender, wide = self._sender, 126 if len(tray.lays) == 2 else 62
        first, second = (
            [sender.button(each, size=19, w=wide) for each in tray.lays[end::2]] for end in (0, 1)
        )
        rolling = [*(sender.maybe(each) or Gap() for each in tray.toys), sender.button(tray.miss, size=24)]
        seldom = [
            sender.button(tray.unusual, size=18, grow=1.15),
            Row(sender.maybe(tray.other, size=19), grow=1.15),
        ]
        if look.portrait():
            self.show(Column(Row(*rolling, gap=8, h=68), Row(*first, *seldom, *second, gap=8), gap=8))
        else:
            self.show(Row(*first, *rolling, *seldom, *second, gap=8))
