"""Playing any game against the engine."""

from emm.activities.why import why
from emm.algorithms.advice import Adviser
from emm.algorithms.checked import Checked
from emm.algorithms.endless import check_ends
from emm.exact import show
from emm.game import Branch, Game, Kind
from emm.markup import Rich, paragraphs
from emm.seeded import Seeded
from emm.widgets.view import View, dropdown, row

THINKING = 0.5  # seconds for the engine's first decision; each further one in a row gets half


def play(game: Game, *, seed: int = 0) -> View:
    """Play a game as MAX, against the engine as MIN, with seeded chance.

    If the game has `evaluate(state)` the engine searches; if not, it solves the game first.
    A state is shown by the game's `draw(state)` or `describe(state)`, if it has one.

    >>> emm.play(emm.games.Pig())
    Your move.
    """
    return Player(game, seed)


class Player(View):
    def __init__(self, game: Game, seed: int) -> None:
        super().__init__()
        self.game, self.adviser, self.luck = Checked(game), Adviser(game), Seeded(seed)
        if not self.adviser.evaluate:
            check_ends(self.game)
        self.choice = dropdown("Move")
        actions = {"Play": self.move, "Why?": self.explain, "New game": self.restart}
        buttons = [self.button(label, action) for label, action in actions.items()]
        self.controls.children = row(self.choice, *buttons), self.status, self.canvas
        self.restart()

    def restart(self) -> None:
        self.state = self.game.start
        self.advance([])

    def move(self) -> None:
        if (kind := self.game.kind(self.state)) == Kind.MAX:
            self.advance([self.take(list(self.game.branches(self.state))[self.choice.index])])
        elif kind != Kind.LEAF:
            self.advance([])

    def take(self, branch: Branch) -> str:
        kind, self.state = self.game.kind(self.state), branch.state
        actor = {Kind.MAX: "You play", Kind.MIN: "MIN plays", Kind.CHANCE: "Chance gives"}[kind]
        return f"{actor} {branch.label}."

    def advance(self, news: list[str]) -> None:
        """Let chance and MIN act, up to the student's next move or a second toss in a row."""
        tossed, seconds = False, THINKING
        while (kind := self.game.kind(self.state)) in (Kind.MIN, Kind.CHANCE) and len(news) < 100:
            if tossed and kind == Kind.CHANCE:
                break
            branches = list(self.game.branches(self.state))
            if tossed := kind == Kind.CHANCE:
                branches = [self.luck.outcome(branches)]
            elif len(branches) > 1:
                best, seconds = self.adviser.best(self.state, seconds)[0], seconds / 2
                branches = [branch for branch in branches if branch.label == best]
            news.append(self.take(branches[0]))
        if kind == Kind.MAX:
            options, now = [move.label for move in self.game.branches(self.state)], "Your move."
        elif kind == Kind.LEAF:
            worth = show(self.game.utility(self.state))
            options, now = ["none"], f"The game is over. It is worth {worth} to you."
        else:
            options, now = ["carry on"], "Press Play to carry on."
        self.choice.options = options
        self.choice.index = 0
        self.say(" ".join([*news, now]))
        self.show(self.position())

    def position(self) -> Rich:
        if draw := getattr(self.game.rules, "draw", None):
            picture: Rich = draw(self.state).rich
            return picture
        describe = getattr(self.game.rules, "describe", "The state is {!r}.".format)
        return paragraphs(f"You are MAX. {describe(self.state)}")

    def explain(self) -> None:
        if self.game.kind(self.state) != Kind.MAX:
            self.say("There is no move for you to choose here.")
            return
        said, figure = why(self.adviser, self.state)
        self.say(said)
        self.show(self.position() + figure)
