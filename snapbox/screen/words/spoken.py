"""What the box says aloud. It names what everybody can see, and never what that matches."""

from snapbox.game.cards import Card, Face
from snapbox.game.drills import drill
from snapbox.screen.emblems import EMBLEMS
from snapbox.screen.views import Cue, Look
from snapbox.screen.words.catalogue import catalogue, msgid
from snapbox.screen.words.names import SHAPES

_COURTS = {"A": msgid("ace"), "J": msgid("jack"), "Q": msgid("queen"), "K": msgid("king")}
_SIGNS = {"×": msgid("times"), "+": msgid("plus")}


def phrase(cue: Cue, look: Look) -> str:
    """Empty for a cue that has no words."""
    say = catalogue(look.language)
    if cue.card:
        return _card(cue.card, look)
    if cue.sound == "fanfare" and cue.seat:
        name = dict(enumerate(look.names, 1)).get(cue.seat)
        return say("{name} wins!", name=name or say(SHAPES[EMBLEMS[cue.seat].shape]))
    return str(cue.number or "")


def phrases(look: Look) -> list[str]:
    """All that a game may need, the soonest first."""
    cues = [Cue("count", number=number) for number in (3, 2, 1)]
    cues += [Cue("turn", card=card) for card in look.deck.cards()]
    cues += [Cue("fanfare", seat) for seat in range(1, look.seats + 1)]
    return [*filter(None, dict.fromkeys(phrase(cue, look) for cue in cues))]


def _card(card: Card, look: Look) -> str:
    say = catalogue(look.language)
    if look.deck.name == "standard":
        return say(_COURTS.get(card.rank, card.rank))
    face = look.deck.face(card) or Face()
    if look.deck.name == "pictures":
        return next(
            (word.text for shown, word in drill("words", look.language) if shown == face), ""
        )
    # In any other deck two faces that match may sound alike, as 7 and seven do.
    words = face.text.split() if look.deck.name in ("sums", "times") else ()
    return " ".join(say(_SIGNS[word]) if word in _SIGNS else word for word in words)
