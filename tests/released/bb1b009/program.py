"""A user's program, written against every public name of the release."""

from fractions import Fraction

import matplotlib.figure

import emm
from emm import Branch, Kind
from emm.games import backgammon, duel, pig, race, roulette, track, yahtzee


class Nim:
    start = (4, Kind.MAX)

    def kind(self, state):
        return state[1] if state[0] else Kind.LEAF

    def branches(self, state):
        stones, mover = state
        return [Branch(f"take {n}", (stones - n, mover.opponent)) for n in (1, 2)[:stones]]

    def utility(self, state):
        return 1 if state[1] is Kind.MIN else -1

    def describe(self, state):
        return f"{state[0]} stones"


left = emm.chance(("1/6", 12), ("two to five", "2/3", 9), ("rest", 3))
tree = emm.maximum(left=left, right=emm.minimum(("a", 2), 20))
emm.write(tree=tree, path="t.csv")
print(emm.read(path="t.csv") == emm.from_networkx(graph=tree.graph) == emm.parse(text=str(tree)))
print(repr(tree), [tree.name(node) for node in tree.nodes], isinstance(tree, emm.Tree))
print(repr(tree.edit(values={"B1": 0}, probabilities={"B1": "1/12", "B3": "rest"})))
print(tree.kind(tree.start), [(b.label, b.state, b.probability) for b in tree.branches(1)])
print(emm.expectiminimax(game=tree, state=1), emm.expectiminimax(Nim()), emm.Game.__name__)
print(repr(emm.expand(Nim(), depth=2, evaluate=lambda state: 0, width=2, state=(3, Kind.MAX))))
for prune in "none", "star1", "star2":
    found = emm.search(game=tree, prune=prune, bounds=(0, 20))
    print(found.value, found.best, found.visited, found.leaves, found.depth)
solution = emm.value_iteration(game=Nim(), max_states=100, max_sweeps=100)
print(solution.value(), solution.best(state=(2, Kind.MAX)), solution.residual)
print(*emm.simulate(game=tree, games=8, seed=3, policy=lambda state: None))
what = emm.what_if(tree=tree, leaf="B2")
print(what.points, what.best, emm.what_if(tree, probability="B1").points)
try:
    emm.parse("chance(1/2: 1, 1/3: 2)")
except emm.TreeError as error:
    print(isinstance(error, ValueError))

figure = emm.draw(tree=tree, values=True, circles=True)
for ending in "svg", "png", "pdf", "tex", "txt":
    figure.save(path=f"t.{ending}")
figure.plot(ax=matplotlib.figure.Figure().subplots())
print(figure.alt, figure.description == emm.describe(tree=tree, values=True))
print(emm.chart(title="Squares", series={"n²": {1: 1, 2: 4}}, x="n", y="n²", log="xy"))
print(emm.table(caption="Coins", header=["toss", "p"], rows=emm.devices.coins(count=2).items()))
print(str(emm.source(definition=emm.expectiminimax)).startswith("def expectiminimax("))

feedback = emm.mark(tree=tree, answer={"B": 8, "C": 2, "A": 8, "move": "left"})
print(feedback.score, feedback.mistakes, bool(feedback.hint))
kinds = "values missing-probability broken-node range break-even-leaf break-even-probability skip"
for kind in kinds.split():
    asked = emm.question(seed=3, kind=kind, level=2)
    print(repr(asked.tree), asked.answers, asked.mark(answers=asked.answers).score)
    print(bool(asked.prompt and asked.solution and asked.figure.alt))
sketch = "max(chance(HH 1/4: min(?, ?), HT 1/2: ..., TT 1/4: ...), ...)"
print(emm.check_sketch(text=sketch, game=emm.games.TwoCoins(), depth=2).score)
print(emm.check_function(f=emm.expectiminimax, chance=False).score)
print(emm.check_answers(text="Q1 B: 8 1/2"))

emm.step_through(tree=tree, prune="star1", bounds=(0, 20))
emm.explore(tree=tree)
emm.follow(tree=tree, seed=1)
emm.practice(tree=tree, seed=2, kind="skip", level=2)
emm.play(game=Nim(), seed=1)

print(emm.devices.dice(spec="2d6")[7], emm.devices.rolls(spec="2d6", apart=True)[3, 4])
print(emm.devices.spinner(sectors="aab"), emm.devices.deck(cards="AAK", draw=2))
game = emm.games.Backgammon(roll=(3, 4), position=backgammon.OPENING)
print(emm.search(game, depth=2, evaluate=backgammon.pip_lead, state=game.start).value)
print(game.start.player, game.start.roll, abs(game.evaluate(state=game.start)) < 400)
print(game.draw(state=game.start).alt)
position = backgammon.Position.from_counts(mover=[1] + [0] * 23, opponent=[0] * 23 + [1])
print([(play.label, play.position == position) for play in backgammon.plays(position, (1, 2))])
strategy, state = pig.optimal(goal=20), pig.PigState(mine=0, theirs=5, turn_total=8)
print(round(strategy.win_probability, 6), strategy.hold_at(mine=0, theirs=0), strategy.best(state))
print(0 < emm.games.Pig(goal=20).evaluate(state) < 1)
card = yahtzee.scorecard(["sixes"])
print(round(yahtzee.expected_score(card=card), 4), yahtzee.chance_of_yahtzee())
print(next(iter(yahtzee.best_moves(dice=[6, 2, 6, 1, 5], rolls_left=2, card=card))))
print(round(emm.games.Yahtzee(card=card).evaluate(emm.games.Yahtzee(card).start), 4))
print(emm.expectiminimax(emm.games.ChutesAndLadders(turns=3), track.Place(99, turns_left=2)))
for game in emm.games.ChutesAndLadders(), emm.games.CandyLand(turns=9), emm.games.Life(turns=8):
    print(round(game.expected_turns(), 6), round(game.lengths(longest=9)[9], 6))
for device in race.DIE, race.CARDS:
    print(round(emm.value_iteration(emm.games.Race(device=device, home=4)).value(), 6))
fight = emm.games.Duel(health=4)
print(emm.value_iteration(fight).best(duel.Fight(mine=3, theirs=2)), list(duel.ATTACKS))
print(fight.average_damage(attack="dagger") == Fraction(14, 5))
print(emm.expectiminimax(emm.games.FaceUp(deck=[1, 2, 3], limit=4)))
print(emm.expectiminimax(roulette.bets(zeros=2)["dozen"]))
