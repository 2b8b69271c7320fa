"""Playing a game: against the engine or, to follow a path down a tree, in every seat."""

from collections.abc import Collection, Iterator

from emm.activities.activity import Control, Event, Screen
from emm.activities.tree_presenter import TreePresenter
from emm.activities.why import Why, why
from emm.algorithms.advice import Adviser
from emm.algorithms.checked import Checked
from emm.algorithms.endless import check_ends
from emm.figures.trees import FIGURE_BUDGET, check_drawable
from emm.game import Branch, Game, Kind, State
from emm.games.presenter import HERE, TOSS, Moment, Pick, Presenter
from emm.markup import paragraphs
from emm.seeded import Seeded
from emm.trees.tree import Tree

THINKING = 0.25  # seconds for the engine's first decision; each further one in a row gets half
LONGEST_RUN = 100  # the most steps that the engine takes before it waits for the student
REMEMBERED = 3  # how many earlier turns stay on the screen


def play(game: Game, *, seed: int | None = None) -> "Playing":
    """Play a game as MAX, against the engine as MIN. With a seed, every game has the same dice.

    If the game has `evaluate(state)` the engine searches; if not, it solves the game first.
    A state is shown by the game's `draw(state)` and `describe(state)`, if it has them.

    >>> emm.play(emm.maximum(3, 5))
    At A, MAX chooses: click a branch.
    ...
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


def _presenter(rules: Game) -> Presenter:
    if isinstance(rules, Tree) and len(rules.nodes) <= FIGURE_BUDGET:
        return TreePresenter(rules)
    own = getattr(rules, "presenter", None)
    return own() if own else Presenter(rules)


class Playing:
    """The student acts in the `seats`, and the engine in the others."""

    def __init__(self, game: Game, seats: Collection[Kind], seed: int | None) -> None:
        self.game = Checked(game)
        self.seats = seats
        self.seed = seed
        self.presenter = _presenter(self.game.rules)
        self.adviser = Adviser(game)
        self.has_opponent = Kind.MIN not in seats
        self.luck = Seeded(seed)
        self.turn = 0  # in the name of each pick, so that a late click plays nothing
        self.restart()

    def restart(self) -> None:
        """Nothing happens before the first click, so that the first screen is always the same."""
        if self.has_opponent:
            self.luck = Seeded(self.seed)
        self.arrive(Moment(self.game.start))
        self.history: list[str] = []  # what followed each of the student's actions

    def arrive(self, moment: Moment) -> None:
        """If the game raises, nothing has moved."""
        kind = self.game.kind(moment.state)
        chooses = kind in self.seats and kind is not Kind.CHANCE
        moves = self.game.branches(moment.state) if chooses else []
        picks = self.presenter.picks(moment, moves) if moves else []
        if kind is Kind.LEAF:
            cue = self.presenter.result(moment.state)
        else:
            cue = self.presenter.cue(moment)
        words = f"{self.presenter.position(moment)} {cue}".strip()
        self.figure = self.presenter.picture(moment)
        self.moment = moment
        self.moves = moves
        self.picks = picks
        self.words = words
        self.why: Why | None = None

    def handle(self, event: Event) -> None:
        match event.name:
            case "restart":
                self.restart()
                self.turn += 1
            case "why":
                drafted = [pick.move for pick in self.picks if pick.primary and pick.enabled]
                self.explain(self.moment, drafted[0] if drafted else None)
            case "review":
                self.review()
            case "back":
                self.why = None
            case _ if self.moves:
                self.choose(next(pick for pick in self.picks if _key(pick) == event.value))
            case _:  # it is not the student's turn, so the one button lets the engine act
                self.take(self.engine_takes(self.moment.state, THINKING))

    def choose(self, pick: Pick) -> None:
        if pick.move is None:
            self.arrive(self.moment._replace(draft=pick.draft))
        else:
            self.take(self.moves[pick.move])

    def review(self) -> None:
        """Explain the student's last move, as things stood before it."""
        last = self.choices()[-1]
        before, move = self.moment.past[last]
        moment = Moment(before, self.moment.past[:last])
        self.explain(moment, self.game.branches(before).index(move))

    def explain(self, moment: Moment, yours: int | None) -> None:
        advice = self.adviser.advise(moment.state, THINKING)
        self.why = why(self.game, self.presenter, moment, advice, yours)

    def choices(self) -> list[int]:
        """Where in the past the student made their moves."""
        kinds = [self.game.kind(state) for state, _ in self.moment.past]
        return [place for place, kind in enumerate(kinds) if kind is Kind.MAX]

    def take(self, branch: Branch) -> None:
        """Take a branch, and let the engine act until it is time to wait."""
        steps = [(self.moment.state, branch)]
        seconds = THINKING
        while not self.waits(*steps[-1]) and len(steps) < LONGEST_RUN:
            state = branch.state
            branch = self.engine_takes(state, seconds)
            steps.append((state, branch))
            if self.game.kind(state) is Kind.MIN:
                seconds /= 2
        news = " ".join(filter(None, (self.presenter.narrate(*step) for step in steps)))
        self.arrive(Moment(branch.state, [*self.moment.past, *steps]))
        self.history.append(news)
        self.turn += 1

    def waits(self, before: State, branch: Branch) -> bool:
        """Play stops at the end, at the student's turn, and between two tosses in a row."""
        was, now = self.game.kind(before), self.game.kind(branch.state)
        return now is Kind.LEAF or now in self.seats or was == now == Kind.CHANCE

    def engine_takes(self, state: State, seconds: float) -> Branch:
        branches = self.game.branches(state)
        if self.game.kind(state) is Kind.CHANCE:
            return self.luck.outcome(branches)
        if len(branches) == 1:
            return branches[0]
        return branches[self.adviser.advise(state, seconds).best(self.game, state)]

    def screen(self) -> Screen:
        news = self.history[::-1]  # the latest first
        latest = paragraphs(*filter(None, news[:1]))
        earlier = paragraphs(*filter(None, news[1 : 1 + REMEMBERED]))
        if self.why:
            return Screen(
                prompt=paragraphs(self.why.position),
                figure=self.why.figure,
                controls=[Control("button", "back", "Back to the game", primary=True)],
                reply=self.why.words,
                log=latest + earlier,
            )
        onward = list(self.onward())
        if any(control.spot is None for control in onward):
            onward.append(Control("heading", "others", ""))
        return Screen(
            prompt=paragraphs(self.words),
            figure=self.figure,
            controls=[*onward, *self.others()],
            reply=latest,
            log=earlier,
            in_view=HERE,
        )

    def onward(self) -> Iterator[Control]:
        """Each way to go on."""
        name = f"turn {self.turn}"
        for pick in self.picks:
            yield Control(
                "button" if pick.ticked is None else "checkbox",
                name,
                pick.label,
                _key(pick),
                pick.spot,
                checked=bool(pick.ticked),
                enabled=pick.enabled,
                primary=pick.primary,
            )
        if not self.moves and self.game.kind(self.moment.state) is not Kind.LEAF:
            spot = TOSS if self.figure and TOSS in self.figure.scene.spots else None
            yield Control("button", name, self.presenter.toss, spot=spot, primary=spot is None)

    def others(self) -> Iterator[Control]:
        if self.has_opponent and (self.moves or self.choices()):
            yield Control("button", "why", "Why?", enabled=bool(self.moves))
            yield Control("button", "review", "Review my move", enabled=bool(self.choices()))
        yield Control("button", "restart", "New game" if self.has_opponent else "Start again")


def _key(pick: Pick) -> str:
    """What stays the same about a pick while the draft changes, so that it keeps the focus."""
    return pick.label if pick.spot is None else str(pick.spot)
