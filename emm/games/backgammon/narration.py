"""A play in backgammon's words, and in the numbers that are printed on the board."""

from collections import Counter
from itertools import pairwise

from emm.game import Kind
from emm.games.backgammon.rules import BAR, Turn
from emm.prose import listed

TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times"}


def told(state: Turn, label: str) -> str:
    """Retell a play such as bar/22* 13/8(2), which is written in the mover's own numbers."""
    yours = state.player is Kind.MAX
    who, s = ("You", "") if yours else ("MIN", "s")
    if label == "pass":
        if state.mover[BAR]:
            return f"{who} dance{s}: the roll cannot enter from the bar."
        return f"{who} cannot move."

    legs, hits = _legs(label, state.player)
    entered, moved, borne_off = [], [], []
    for (start, end), count in legs.items():
        if start == "bar":
            entered.append(f"to {end}{TIMES[count]}")
        elif end == "off":
            borne_off.append(f"from {start}{TIMES[count]}")
        else:
            moved.append(f"from {start} to {end}{TIMES[count]}")
    deeds = {f"enter{s} from the bar": entered, f"move{s}": moved, f"bear{s} off": borne_off}
    done = [f"{verb} {listed(where)}" for verb, where in deeds.items() if where]
    said = f"{who} {', then '.join(done)}."
    if hits:
        blots = "blot" if len(hits) == 1 else "blots"
        whose = "MIN's" if yours else "your"
        said += f" {who} hit{s} {whose} {blots} on {listed(hits)}."
    return said


def _legs(label: str, player: Kind) -> tuple[Counter[tuple[str, str]], list[str]]:
    """How many checkers go from where to where, and the points on which they hit."""

    def on_the_board(stop: str) -> str:
        point = stop.removesuffix("*")
        return str(25 - int(point)) if player is Kind.MIN and point.isdigit() else point

    legs: Counter[tuple[str, str]] = Counter()
    hits = []
    for move in label.split():
        path, _, count = move.removesuffix(")").partition("(")
        stops = path.split("/")
        hits += [on_the_board(stop) for stop in stops if stop.endswith("*")]
        for leg in pairwise(map(on_the_board, stops)):
            legs[leg] += int(count or 1)
    return legs, hits
