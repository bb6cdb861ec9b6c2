"""The app: a welcome when no game is given, and the table screen."""

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.uix.boxlayout import BoxLayout
from kivy.uix.button import Button
from kivy.uix.widget import Widget

from companion.demo.game import staged
from companion.referee.officiating import Table
from companion.ui import look
from companion.ui.feed import Feed
from companion.ui.look import Text
from companion.ui.table import TableScreen


class RefereeApp(App):  # type: ignore[misc]
    title = "Bakuref"

    def __init__(self, table: Table | None) -> None:
        super().__init__()
        self.feed: Feed | None = None
        self._table = table
        self._frame = BoxLayout()

    def build(self) -> BoxLayout:
        Window.clearcolor = look.NIGHT
        if self._table:
            self._referee(self._table)
        else:
            self._frame.add_widget(self._welcome())
        return self._frame

    def open_settings(self, *_: object) -> None:
        """Keeps F1 from opening Kivy's own settings."""

    def on_stop(self) -> None:
        if self.feed:
            self.feed.stop()

    def _welcome(self) -> BoxLayout:
        demo = Button(
            text="Watch a demo game", font_size="36sp", bold=True, color=look.NIGHT, size_hint=(0.5, 2.4)
        )
        demo.background_normal, demo.background_color, demo.pos_hint = "", look.GOLD, {"center_x": 0.5}
        demo.bind(on_release=lambda _: self._referee(staged()))
        box = BoxLayout(orientation="vertical", padding="60dp", spacing="14dp")
        for widget in (
            Text("Bakuref", look.GOLD, bold=True, size_hint_y=4),
            demo,
            Widget(size_hint_y=1.5),
            Text("To referee your own game, start it with your camera, decks and rig:", look.DIM),
            Text("bakuref play 0 --match decks.json --rig rig.json"),
        ):
            box.add_widget(widget)
        return box

    def _referee(self, table: Table) -> None:
        feed, screen = Feed(table), TableScreen(table.caption)
        self.feed = feed
        self._frame.clear_widgets()
        self._frame.add_widget(screen)
        Clock.schedule_interval(lambda _: screen.show(feed.latest), 1 / 30)
        feed.start()
