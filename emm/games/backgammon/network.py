"""A small neural network that gives the side about to roll its chance of winning.

Its weights were learned by self-play, in scripts/train_backgammon.py.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from io import BytesIO
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from emm.games.backgammon.rules import BAR, CHECKERS, OFF, Sides

Array = NDArray[np.floating]
Boards = NDArray[np.uint8]  # [position, side, point], with the side about to roll first

WEIGHTS = files("emm.games.backgammon") / "assets" / "weights.npz"
POINTS = np.arange(26, dtype=np.float32)
# Tesauro's four inputs for a point: one checker or more, two, three, and half of the rest.
UNITS = np.array([[n > 0, n > 1, n > 2, max(n - 3, 0) / 2] for n in range(16)], np.float32)
# GAP[a, b] is how far a checker on its point a must go to reach the other side's point b.
GAP = np.add.outer(range(26), range(26)) - BAR
GAP[:, [OFF, BAR]] = 0
# How many of the 36 rolls can move one checker 1, 2, ... 12 pips on an empty board.
SHOTS = np.array([0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3, 0], np.float32)
REACH = SHOTS[GAP.clip(0, 13)]
WITHIN_A_DIE = ((GAP >= 1) & (GAP <= 6)).astype(np.float32)
AHEAD = (GAP >= 1).astype(np.float32)


def stacked(positions: Sequence[Sides]) -> Boards:
    return np.frombuffer(b"".join(chain.from_iterable(positions)), np.uint8).reshape(-1, 2, 26)


def inputs(boards: Boards) -> Array:
    """A row for each position: the checkers, and a few sums of them, each scaled to about 1."""
    counts = boards.reshape(-1, 26).astype(np.float32)  # a row for each side
    enemy = boards[:, ::-1].reshape(-1, 26)
    held = (counts > 0).astype(np.float32)
    enemy_blots = enemy == 1
    enemy_points = (enemy > 1).astype(np.float32)
    shots = (held @ REACH) * enemy_blots
    blocks = (enemy_points @ WITHIN_A_DIE.T) * held
    to_pass = (enemy > 0).astype(np.float32) @ AHEAD.T
    every = np.ones(26, np.float32)  # `@ every` sums a row
    home = WITHIN_A_DIE[BAR]
    sums = [
        counts @ POINTS / 50 - 2,  # pips
        counts[:, OFF] / 5,
        shots @ every / 36,  # chances to hit
        shots @ (BAR - POINTS) / 36 / 12,  # and the pips that the hits would cost
        blocks**2 @ every / 25,  # how far the checkers are hemmed in
        (enemy_points @ home) ** 2 * held[:, BAR] / 18,  # how hard it is to enter
        (counts * (to_pass > 0)) @ every / 8,  # checkers with an enemy still to pass
        (held * to_pass) @ every > 0,  # contact, or else a pure race
    ]
    parts = UNITS.take(boards, axis=0), np.stack(sums, axis=1)
    return np.hstack([part.reshape(len(boards), -1) for part in parts])


def forward(weights: Sequence[Array], rows: Array) -> list[Array]:
    """Every layer's activations, from the inputs to the chance. A matrix's last row is its bias."""
    layers = [rows]
    for matrix in weights[:-1]:
        layers.append(np.maximum(layers[-1] @ matrix[:-1] + matrix[-1], 0))
    log_odds = layers[-1] @ weights[-1][:-1] + weights[-1][-1]
    return [*layers, (1 + np.tanh(log_odds / 2)) / 2]  # the sigmoid, in a form that cannot overflow


def chances(weights: Sequence[Array], boards: Boards) -> Array:
    """For each position, the chance that the side about to roll wins."""
    rows = inputs(boards).astype(weights[0].dtype, copy=False)
    *_, output = forward(weights, rows)
    estimates = output[:, 0]
    estimates[boards[:, 0, OFF] == CHECKERS] = 1
    estimates[boards[:, 1, OFF] == CHECKERS] = 0
    return estimates


@cache
def learned() -> list[Array]:
    with np.load(BytesIO(WEIGHTS.read_bytes())) as stored:
        return [matrix.astype(np.float64) for matrix in stored.values()]
