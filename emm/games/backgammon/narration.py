"""A play in backgammon's words, and in the numbers that are printed on the board."""

from collections import Counter
from itertools import pairwise

from emm.game import Kind
from emm.games.backgammon.board import number
from emm.games.backgammon.rules import BAR, Turn
from emm.games.sides import SIDES, WHOSE, conjugated, does
from emm.prose import listed

TIMES = {1: "", 2: " twice", 3: " three times", 4: " four times"}


def told(state: Turn, label: str) -> str:
    """Retell a play such as bar/22* 13/8(2), which is written in the mover's own numbers."""
    side = state.player
    if label == "pass":
        if state.mover[BAR]:
            return f"{does(side, 'dance')}: the roll cannot enter from the bar."
        return f"{SIDES[side]} cannot move."

    legs, hits = _legs(label, side)
    entered, moved, borne_off = [], [], []
    for (start, end), count in legs.items():
        if start == "bar":
            entered.append(f"to {end}{TIMES[count]}")
        elif end == "off":
            borne_off.append(f"from {start}{TIMES[count]}")
        else:
            moved.append(f"from {start} to {end}{TIMES[count]}")
    deeds = []
    if entered:
        deeds.append(f"{conjugated(side, 'enter')} from the bar {listed(entered)}")
    if moved:
        deeds.append(f"{conjugated(side, 'move')} {listed(moved)}")
    if borne_off:
        deeds.append(f"{conjugated(side, 'bear')} off {listed(borne_off)}")
    said = f"{SIDES[side]} {', then '.join(deeds)}."
    if hits:
        blots = "blot" if len(hits) == 1 else "blots"
        said += f" {does(side, 'hit')} {WHOSE[side.opponent]} {blots} on {listed(hits)}."
    return said


def _legs(label: str, player: Kind) -> tuple[Counter[tuple[str, str]], list[str]]:
    """How many checkers go from where to where, and the points on which they hit."""

    def on_the_board(stop: str) -> str:
        point = stop.removesuffix("*")
        return str(number(int(point), player)) if point.isdigit() else point

    legs: Counter[tuple[str, str]] = Counter()
    hits = []
    for move in label.split():
        path, _, count = move.removesuffix(")").partition("(")
        stops = path.split("/")
        hits += [on_the_board(stop) for stop in stops if stop.endswith("*")]
        for leg in pairwise(map(on_the_board, stops)):
            legs[leg] += int(count or 1)
    return legs, hits
