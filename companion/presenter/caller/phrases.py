"""All that the caller can say."""

from typing import TypeAlias

from companion.club import crests
from companion.common.messages import Phrases, Words, joined, pattern


class Say(Phrases):
    STANDS = pattern("stands!")
    MISSES = pattern("misses.")
    STAYS = pattern("calls stay.")
    KNOCK_OUT = pattern("Critical knockout!")
    TAKES_CARD = pattern("takes the card.")
    BATTLE = pattern("Battle!")
    IS_WINNING = pattern("is winning.")
    LEVEL = pattern("It is a tie.")
    WINS_BATTLE = pattern("wins the battle,")
    AGAINST = pattern("against")
    STOOD_FIRST = pattern("by standing first.")
    FURY = pattern("Sudden fury!")
    LIFE_LEFT = pattern("life left.")
    YOUR_TURN = pattern("your turn.")
    LAY = pattern("lay a card.")
    ALL_LAY = pattern("Lay your cards.")
    MOVE = pattern("move your ball to another card.")
    CHOOSE = pattern("choose on the screen.")
    TYPE = pattern("Type the number on the screen.")
    WHAT_G = pattern("what number is on your ball?")
    SHOW_WON = pattern("Turn over the cards that you won.")
    WINS_GAME = pattern("wins the game!")
    GIVES_UP = pattern("gives up.")
    WIN_TOGETHER = pattern("share the win!")
    CORRECTION = pattern("Correction.")
    TAKEN_BACK = pattern("Taken back.")
    WHO_ROLLED = pattern("Who rolled that one?")
    TURNED_OVER = pattern("Was the card turned over?")
    WHO_WON = pattern("Who won that card?")
    ROUND_OVER = pattern("Is the round over?")
    WHICH_TOY = pattern("which ball stood there?")
    WHAT_PLAYED = pattern("what did you play?")
    WHICH_CARD = pattern("Which card is that?")
    WHAT_BONUS = pattern("What is the bonus on the card?")
    HOLD_UP = pattern("Hold the card up to the camera.")
    CANNOT_SEE = pattern("I cannot see the table well.")
    LOOK = pattern("Please look at the screen.")
    VOICE_ON = pattern("I will call the game.")

    ORANGE = pattern("orange")
    BLUE = pattern("blue")
    GREEN = pattern("green")
    PURPLE = pattern("purple")
    YELLOW = pattern("yellow")
    PINK = pattern("pink")
    MINT = pattern("mint")
    VIOLET = pattern("violet")
    SAND = pattern("sand")
    SILVER = pattern("silver")


Sentence: TypeAlias = tuple[Say | int, ...]  # Said one after another.
COLOURS = {name.lower(): Say[name.upper()] for name in crests.COLOURS}


def spoken(said: Sentence) -> Words:
    """As text, for a device's own speech. The comma keeps a colour from running into a number."""
    parts = (str(e) if isinstance(e, int) else joined((e(), "," * (e in COLOURS.values())), "") for e in said)
    return joined(parts, " ")
