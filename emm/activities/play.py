"""Playing a game: against the engine or, to follow a path down a tree, in every seat."""

from collections.abc import Collection, Iterator
from functools import cached_property

from emm.activities.activity import Control, Event, Screen
from emm.activities.positions import HERE, TOSS, position
from emm.activities.why import told_apart, why
from emm.algorithms.advice import Adviser
from emm.algorithms.checked import Checked
from emm.algorithms.endless import check_ends
from emm.exact import show
from emm.figures.trees import check_drawable
from emm.game import Branch, Game, Kind, State
from emm.markup import NOTHING, paragraphs
from emm.seeded import Seeded
from emm.trees.tree import Tree

THINKING = 0.5  # seconds for the engine's first decision; each further one in a row gets half
LONGEST_RUN = 100  # the most steps that the engine takes before it waits for the student


def play(game: Game, *, seed: int = 0) -> "Playing":
    """Play a game as MAX, against the engine as MIN, with seeded chance.

    If the game has `evaluate(state)` the engine searches; if not, it solves the game first.
    A state is shown by the game's `draw(state)` and `describe(state)`, if it has them.

    >>> emm.play(emm.games.Pig())
    You are MAX. Your move.
    MAX has banked 0 and has 0 at stake; MIN has 0. First to 100 wins.
    """
    if not Adviser(game).evaluate:
        check_ends(Checked(game))
    return Playing(game, {Kind.MAX}, seed)


def follow(tree: Tree, *, seed: int | None = None) -> "Playing":
    """Walk from the root to a leaf: choose for both players, and let chance toss.

    >>> emm.follow(emm.maximum(3, 5))
    At A, MAX chooses: click a branch.
    ...
    """
    check_drawable(tree)
    return Playing(tree, {Kind.MAX, Kind.MIN, Kind.CHANCE}, seed)


class Playing:
    """The student acts in the `seats`, and the engine in the others."""

    def __init__(self, game: Game, seats: Collection[Kind], seed: int | None) -> None:
        self.game, self.seats, self.luck = Checked(game), seats, Seeded(seed)
        self.has_opponent = Kind.MIN not in seats
        self.turn = 0  # in the name of each move, so that a late click plays nothing
        self.restart()

    @cached_property
    def adviser(self) -> Adviser:
        return Adviser(self.game)

    @property
    def state(self) -> State:
        return self.path[-1]

    def handle(self, event: Event) -> None:
        match event:
            case "restart", _:
                self.restart()
            case "why", _:
                said, self.more = why(self.adviser, self.state)
                self.reply = paragraphs(said)
            case _, "":
                self.take(self.engine_takes(self.state, THINKING))
            case _, index:
                self.take(self.moves[int(index)])

    def restart(self) -> None:
        self.advance([self.game.start], ["You are MAX."] if self.has_opponent else [])

    def take(self, branch: Branch) -> None:
        self.advance([*self.path, branch.state], [self.report(self.state, branch)])

    def advance(self, path: list[State], news: list[str]) -> None:
        """Let the engine act until it is time to wait. If the game raises, nothing has moved."""
        seconds = THINKING
        while not self.waits(path) and len(news) < LONGEST_RUN:
            state = path[-1]
            branch = self.engine_takes(state, seconds)
            if self.game.kind(state) is Kind.MIN and len(self.game.branches(state)) > 1:
                seconds /= 2
            path.append(branch.state)
            news.append(self.report(state, branch))
        kind = self.game.kind(path[-1])
        chooses = kind in self.seats and kind is not Kind.CHANCE
        moves = self.game.branches(path[-1]) if chooses else []
        self.position = position(self.game, path)
        self.path: list[State] = path
        self.moves: list[Branch] = moves
        self.news, self.turn = news, self.turn + 1
        self.reply = self.more = NOTHING

    def waits(self, path: list[State]) -> bool:
        """Play stops at the end, at the student's turn, and between two tosses in a row."""
        kinds = [self.game.kind(state) for state in path[-2:]]
        return kinds[-1] in (Kind.LEAF, *self.seats) or kinds == [Kind.CHANCE, Kind.CHANCE]

    def engine_takes(self, state: State, seconds: float) -> Branch:
        branches = self.game.branches(state)
        if self.game.kind(state) is Kind.CHANCE:
            return self.luck.outcome(branches)
        return branches[0] if len(branches) == 1 else self.adviser.best(state, seconds)[0]

    def report(self, state: State, branch: Branch) -> str:
        kind = self.game.kind(state)
        if kind is Kind.CHANCE and kind in self.seats:
            probability = show(branch.probability, fraction=True)
            return f"Chance gives {branch.label}, which had probability {probability}."
        if kind is Kind.CHANCE:
            return f"Chance gives {branch.label}."
        if kind is Kind.MAX and self.has_opponent:
            return f"You play {branch.label}."
        return f"{kind.name} plays {branch.label}."

    def screen(self) -> Screen:
        now, details, figure = self.position
        others = [Control("button", "restart", "New game" if self.has_opponent else "Start again")]
        if self.has_opponent:
            others.insert(0, Control("button", "why", "Why?", enabled=bool(self.moves)))
        onward = list(self.onward(figure.scene.spots if figure else ()))
        if any(control.spot is None for control in onward):
            onward.append(Control("heading", "others", ""))
        return Screen(
            prompt=paragraphs(" ".join([*self.news, now])) + details,
            figure=figure,
            controls=[*onward, *others],
            reply=self.reply,
            more=self.more,
            in_view=HERE,
        )

    def onward(self, spots: Collection[object]) -> Iterator[Control]:
        """Each way to go on: a hotspot if the picture has a spot for it, or else a button."""
        name = f"turn {self.turn}"
        for index, label in enumerate(told_apart(self.moves)):
            spot = ("move", index) if ("move", index) in spots else None
            yield Control("button", name, label, str(index), spot)
        if self.moves or self.game.kind(self.state) is Kind.LEAF:
            return
        if TOSS in spots:
            yield Control("button", name, "Toss", spot=TOSS)
        else:
            yield Control("button", name, "Carry on", primary=True)
