"""Every text is read whole or refused, and a canonical form reads as itself."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baraka import Refused, resolve
from baraka.core.dice.notation import MAX_LENGTH, PATTERN, BadNotation, parse, parse_typed
from baraka.core.odds.distribution import Distribution, Estimate
from tests.support.api import assert_problem

pytestmark = pytest.mark.fuzz

MANY = settings(max_examples=settings().max_examples * 20)
PIECES = [*"0169dDwx+-/÷()[]⌈⌉−– \t\n*×%!,.²٣", "10", "100", "101", "1000", "1001", "dés", "1d6"]
PIECES += ["+1d4", "(1d8+1)", "*2", "/3", "ceil(", "[fire]", " (round up)", "[[", "]]", "kh"]
NEARLY_NOTATION = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
CANONICAL = st.from_regex(PATTERN, fullmatch=True)


@MANY
@given(NEARLY_NOTATION | CANONICAL)
def test_the_spec_pattern_is_what_the_parser_accepts(text):
    try:
        accepted = parse(text).text == text
    except BadNotation:
        accepted = False
    assert accepted == bool(re.fullmatch(PATTERN, text) and len(text) <= MAX_LENGTH)


@MANY
@given(NEARLY_NOTATION | st.text(st.characters()))
def test_any_text_gives_a_result_with_all_its_numbers_or_a_problem(text):
    try:
        response = resolve("/v1/roll", {"seed": "x", "notation": text})
    except Refused as refused:
        assert_problem(refused.problem, 422)
        return
    read = response["result"]["notation"]
    assert re.fullmatch(PATTERN, read)
    assert resolve("/v1/roll", {"seed": "x", "notation": read}, strict=True) == response
    # Labels, no dice and a spreadsheet's `, 0` hold numbers that are worth nothing.
    if not re.search(r"\[\s*[^\W\d]|(?<![0-9])0+\s*[dDw]|[,;]", text):
        assert numbers(text) <= numbers(read)


def numbers(text):
    return Counter(map(int, re.findall(r"\d+", text)))


def a_sum(r, brackets):
    """A sum as it might be typed, and its value for every way in which its dice can fall."""
    text, values = a_term(r, brackets)
    for _ in range(r.randrange(2)):
        signs = r.choice(["+", "-", " + ", " − ", "+-", " - -", " + +"])
        sign = (-1) ** len(re.findall("[-−]", signs))
        more, others = a_term(r, brackets)
        text, values = text + signs + more, [a + sign * b for a, b in product(values, others)]
    return text, values


def a_term(r, brackets):
    kind = r.choice(["number", "dice", "dice", *["bracket"] * 3 * brackets])
    if kind == "number":
        number = r.randrange(12)
        return f"{number}{r.choice(['', '[STR]'])}", [number]
    if kind == "dice":
        count, sides = r.randrange(3), r.choice([2, 3])
        text = f"{count}{r.choice(['d', 'D', ' dés '])}{sides}{r.choice(['', ' [feu]'])}"
        values = list(map(sum, product(range(1, sides + 1), repeat=count)))
    else:
        text, values = a_sum(r, brackets=False)
        text = f"({text})"
    times, over = r.choice([1, 1, 2, 7]), r.choice([1, 1, 2, 3])
    if times > 1:
        text = r.choice([f"{text}*{times}", f"{text} x {times}", f"{times} × {text}"])
    if over > 1:
        forms = ["{}/{}", "{} ÷ {} (round up)", *["ceil({} / {})"] * (not re.search("[/÷]", text))]
        text = r.choice(forms).format(text, over)
    return text, [ceil(Fraction(value * times, over)) for value in values]


@MANY
@given(st.randoms(use_true_random=True))
def test_a_typed_sum_has_the_odds_of_its_arithmetic(r):
    text, values = a_sum(r, brackets=True)
    notation = parse_typed(text)
    real, estimate = Distribution.of(notation), Estimate.of(notation)
    assert parse(notation.text) == notation
    assert real.weights == Counter(values)
    assert (notation.lowest, notation.highest) == (min(values), max(values))
    assert resolve("/v1/roll", {"notation": text})["result"]["total"] in values
    assert len(real.weights) <= estimate.outcomes
    assert max(values) - min(values) <= estimate.span
    assert real.total <= 2**estimate.bits
