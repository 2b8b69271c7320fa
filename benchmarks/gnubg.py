"""Rate the backgammon engine's plays by GNU Backgammon's, and time both programs.

    OPENBLAS_NUM_THREADS=1 uv run python benchmarks/gnubg.py POSITIONS [SEED]

It needs `gnubg` on the PATH; Debian puts it in /usr/games. The judge is its 2-ply, which is
our depth 3, in a one-point match, where gammons count for nothing, as in our game.
"""

import re
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from random import Random
from statistics import mean, stdev
from time import process_time

from tqdm import tqdm

import emm
from emm.games.backgammon import Turn, engine, pip_lead
from emm.games.backgammon.rules import BAR, OFF

SETUP = "set player 0 human\nset output mwc on\nset output digits 4\nnew match 1\nset turn 1\n"
HINT = re.compile(r"^ *(\d+)\. Cube\w+ \d-ply +(.+?) +MWC: +(-?[\d.]+)%", re.MULTILINE)
SAMPLED = 0.1  # of a game's positions, so that few come from any one game
BLUNDER = 4  # points of winning chance

game = emm.games.Backgammon()
Effect = tuple[frozenset[tuple[str, int]], frozenset[str]]


def choice(state: Turn, depth: int) -> int:
    chances, _ = engine.Engine(engine.BUDGET).rate(state.position, state.roll, depth)
    return chances.index(max(chances))


def choice_by_pips(state: Turn) -> int:
    return [play.label for play in game.branches(state)].index(
        emm.search(game, 1, pip_lead, state=state).best
    )


def positions(random: Random) -> Iterator[Turn]:
    """Positions with four or more plays, from games of depth 1 against itself."""
    while True:
        state = game.start
        while game.kind(state) is not emm.Kind.LEAF:
            state = state._replace(roll=tuple(sorted(random.choices(range(1, 7), k=2))))
            plays = list(game.branches(state))
            if len(plays) >= 4 and random.random() < SAMPLED:
                yield state
            state = plays[choice(state, 1)].state


def effect(label: str) -> Effect:
    """What a play does, however it is written: each point's gain in checkers, and the hits."""
    gains: Counter[str] = Counter()
    for path, times in re.findall(r"([\w/*]+)(?:\((\d)\))?", label):
        start, *_, end = path.replace("*", "").split("/")
        gains[start] -= int(times or 1)
        gains[end] += int(times or 1)
    changed = frozenset((point, gain) for point, gain in gains.items() if gain)
    return changed, frozenset(re.findall(r"(\d+)\*", label))


def gnubg(states: list[Turn], command: str) -> tuple[str, float]:
    """What it prints for a command in each position, and the CPU seconds that it took."""
    script = SETUP
    for mover, opponent, _, roll in states:
        points = [mover[point] - opponent[BAR - point] for point in range(OFF + 1, BAR)]
        board = " ".join(map(str, [mover[BAR], *points, opponent[BAR]]))
        script += f"set board simple {board}\nset dice {roll[0]} {roll[1]}\n{command}\n"
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    printed = subprocess.check_output(["gnubg", "-t", "-q", "-r"], input=script, text=True)
    now = resource.getrusage(resource.RUSAGE_CHILDREN)
    return printed, now.ru_utime + now.ru_stime - before.ru_utime - before.ru_stime


def losses(state: Turn, printed: str) -> list[float]:
    """The points of winning chance that each play gives away, beside GNU Backgammon's best."""
    hints = HINT.findall(printed)
    rated = {effect(label): float(chance) for _, label, chance in hints}
    ours = [effect(play.label) for play in game.branches(state)]
    if set(ours) != set(rated):
        sys.exit(f"The programs disagree on the legal plays of {state}")
    best = float(hints[0][2])
    return [max(best - rated[play], 0) for play in ours]


def main(count: int, seed: int = 1) -> None:
    states = list(islice(positions(Random(seed)), count))
    printed, seconds = gnubg(states, "hint 5000")
    _, overhead = gnubg(states, "")
    answers = printed.split("The dice have been set")[1:]
    costs = [losses(state, answer) for state, answer in zip(states, answers, strict=True)]
    print(f"{count} positions. GNU Backgammon: {(seconds - overhead) / count:.3f} CPU s a move")
    players = {
        "pip lead, depth 1": choice_by_pips,
        "learned, depth 1": lambda state: choice(state, 1),
        "learned, depth 2": lambda state: choice(state, 2),
        "learned, depth 3": lambda state: choice(state, 3),
    }
    for name, player in players.items():
        lost, times = [], []
        for state, cost in zip(tqdm(states, disable=None, leave=False), costs):
            start = process_time()
            lost.append(cost[player(state)])
            times.append(process_time() - start)
        print(
            f"{name}: loses {mean(lost):.3f} ± {stdev(lost) / count**0.5:.3f} points a move, "
            f"{sum(loss >= BLUNDER for loss in lost)} of {BLUNDER} or more; "
            f"{mean(times):.4f} CPU s a move, at most {max(times):.3f}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
