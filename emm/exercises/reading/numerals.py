"""Reading the one number that a student's answer commits to. Nothing is ever calculated."""

import re
from fractions import Fraction
from typing import NamedTuple

from emm.errors import TreeError, quote
from emm.exact import MINUSES, measure
from emm.game import Value

LONGEST = 3_000  # characters
FLOAT_PLACES, FLOAT_ERROR = 8, Fraction(1, 10**9)  # so many decimals came from a machine

_DECORATION = re.compile(r"""["'“”‘’`$£€]|\\boxed|\\left|\\right|\\[(), ]|^[*_]+|[*_]+[.!]?$""")
_THEREFORE = re.compile(r"=>|-+>|[→⇒∴;]|,\s(?![^()]*\))|\b(?:so|thus|hence|therefore|gives)\b")
_EQUALS = re.compile(r"(?<![<>!=])=+|[≈≃~:]|\\approx|\bis\b|\bequals\b")
_ASIDE = re.compile(r"(.*[\w%.]) \(([^()]*)\)")
_NAME = re.compile(r"[^\W\d][\w ′]*([(\[][\w ]*[)\]])?")
_DOUBT = re.compile(r"\b(or|not|either|unless|least|most|than|between)\b|[|±≠]")
_ABOUT = re.compile(r"^(about|approx\w*\.?|roughly|exactly) ")
_UNIT = re.compile(
    r" ?(points?|pts?|dollars?|pounds?|euros?|chips?|coins?|units?|utils?|utility)?"
    r"( (for|to) max)?( on average)?( (to )?\d ?(d\.?p\.?|decimals?|decimal places))?$"
)
_GOES_ON = re.compile(r"(?<=\d) ?(\.\.+|…|recurring|repeating)$")
_PYTHON = re.compile(r"(?:\w+\.)?(?:fraction|rational|decimal|float\d*) ?\(([^(),]+)(?:,(.+))?\)")
_BRACKETED = re.compile(r"(-?) ?[(\[{](.*)[)\]}]")
_WORKING = re.compile(r"[\d)] ?[-+*×·x^] ?[-(\d.]|\) ?/|/ ?\(|(max|min) ?\(")


class Numeral(NamedTuple):
    """A number as it was written."""

    value: Fraction
    places: int  # its decimals; 0 for a whole number or a fraction
    goes_on: bool = False  # as 0.666... does

    def fits(self, value: Value, least_places: int = 2) -> bool:
        """Whether it stands for `value`: exactly, or rounded to enough decimals."""
        if self.places < least_places:
            return bool(value == self.value)
        slack = Fraction(1, 2 * 10**self.places)
        if self.places >= FLOAT_PLACES:
            slack = max(slack, FLOAT_ERROR * max(1, abs(value)))
        cut_short = self.goes_on and int(value * 10**self.places) == self.value * 10**self.places
        return bool(abs(value - self.value) <= slack or cut_short)


def read_number(answer: object) -> Numeral:
    """The number in an answer, with or without brackets, units and working.

    >>> [str(read_number(typed).value) for typed in ["-(3/2)", "8.5 points", "(2+7)/2 = 4.5"]]
    ['-3/2', '17/2', '9/2']
    """
    if not isinstance(answer, str) or len(answer) > LONGEST:
        return Numeral(*measure(answer))
    text = " ".join(_DECORATION.sub("", answer.strip()).lower().split())
    text = re.sub(f"[{MINUSES}]", "-", re.sub(r"(?<!\.)[.,;!]$", "", text))
    *steps, conclusion = [part for part in _THEREFORE.split(text) if part.strip()] or [""]
    if any(map(_states_a_value, steps)):
        raise _hedge(answer)
    claims = [_claim(option, answer) for option in re.split(r"\bor\b", conclusion)]
    return _agreed([numeral for claim in claims for numeral in claim], answer)


def number_or(answer: object, fallback: Value) -> Value:
    """A student's number, if it can be read."""
    try:
        return read_number(answer).value
    except TreeError:
        return fallback


def _states_a_value(step: str) -> bool:
    """Whether a step is an answer in itself, as `B = 8.5` is and `x/6 = 2` is not."""
    first, *rest = _sides(step)
    if not rest:
        return not _WORKING.search(first)
    return bool(_NAME.fullmatch(first) or _plain(first))


def _sides(equation: str) -> list[str]:
    return [side.strip() for side in _EQUALS.split(equation)]


def _claim(equation: str, answer: str) -> list[Numeral]:
    """The finished numbers in a chain of equalities, which must end in one."""
    asides = []
    if (match := _ASIDE.fullmatch(equation.strip())) and _plain(_sides(match[1])[-1]):
        equation, aside = match.groups()
        doubtful = _DOUBT.search(aside) or re.search(r"minus|negative", aside)
        is_words = not re.search(r"\b\d", aside)
        if doubtful or not (is_words or _UNIT.fullmatch(f" {aside}")):
            asides = _claim(aside.removeprefix("or"), answer)  # as in 2/3 (about 0.67)
    if _DOUBT.search(equation):
        raise _hedge(answer)
    *working, last = _sides(equation)
    if final := _plain(last):
        return [*filter(None, map(_plain, working)), final, *asides]
    if _WORKING.search(last or equation):
        raise TreeError(f"{quote(answer.strip())} is working; finish it, and end with = a number")
    if len(re.findall(r"\d[\d./]*", last)) > 1:
        raise _hedge(answer)
    return [Numeral(*measure(answer))]  # which refuses it, and says why


def _plain(text: str) -> Numeral | None:
    """The number, if `text` is just one, in any dress."""
    text = _UNIT.sub("", _ABOUT.sub("", text), count=1)
    text = re.sub(r" ?per ?cent$", "%", re.sub(r"^(minus|negative) ", "-", text))
    text = _PYTHON.sub(lambda call: "/".join(filter(None, call.groups())), text)
    text, goes_on = _GOES_ON.subn("", text)
    sign = 1
    while match := _BRACKETED.fullmatch(text):
        sign, text = -sign if match[1] else sign, match[2].strip()
    text = re.sub(r"^\((-?[\d.]+)\)(?= ?/)", r"\1", text)  # as in (-3)/2
    try:
        value, places = measure(text)
    except TreeError:
        return None
    return Numeral(sign * value, places, bool(goes_on))


def _agreed(numerals: list[Numeral], answer: str) -> Numeral:
    """The most exact of several spellings of one number."""
    exact = max(numerals, key=lambda numeral: numeral.places or LONGEST)
    for numeral in numerals:
        if not numeral._replace(goes_on=True).fits(exact.value, least_places=1):
            raise _hedge(answer)
    return exact


def _hedge(answer: str) -> TreeError:
    return TreeError(f"{quote(answer.strip())} does not settle on one number; give just one")
