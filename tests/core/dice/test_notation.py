import pytest

from baraka import resolve
from tests.support.api import fault, refusal, rolled


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("d6", "1d6"),
        ("2 D 6", "2d6"),
        ("2W6 – 1", "2d6-1"),
        ("1 dé 6", "1d6"),
        ("2 DÉS 6", "2d6"),
        ("2de\u0301s6", "2d6"),
        ("2des6—d4", "2d6-1d4"),
        ("2d6\u00a0+\u202f3", "2d6+3"),
        ("( d10 / 2 )+(3)", "1d10/2+3"),
        ("1d6 + -1", "1d6-1"),
        ("1d6 - -1", "1d6+1"),
        ("2d6++3", "2d6+3"),
        ("1d6 + (−1)", "1d6-1"),
        ("+1d10", "1d10"),
        ("-1 + 1d6", "0-1+1d6"),
        ("d%", "1d100"),
        ("2D% + 1", "2d100+1"),
        ("0d10+3", "3"),
        ("0d10", "0"),
        ("0d10-1", "0-1"),
        ("0d10/2+1d6", "1d6"),
        ("(0d10+3)*2", "(3)*2"),
        ("1d6[fire]", "1d6"),
        ("1d8 [tranchant] + 2[Force 14] + 1d6[feu - sacré]", "1d8+2+1d6"),
        ("(1d10[acid]+1)[half]/2[resisted]", "(1d10+1)/2"),
        ("[[1d6[fire]]]+1", "1d6+1"),
        ("ceil(1d10 / 2)", "1d10/2"),
        ("Math.ceil((1d10+2)/2) + 1", "(1d10+2)/2+1"),
        ("ceil(1d10/2 + 1)", "1d10/2+1"),
        ("10 - ceil(1d10/2)", "10-1d10/2"),
        ("ceil(1d10/2)*3", "(1d10/2)*3"),
        ("ROUNDUP(1d10/2, 0)", "1d10/2"),
        ("ARRONDI.SUP(1d10/2;0)", "1d10/2"),
        ("CEILING(1d10/2, 1)", "1d10/2"),
        ("PLAFOND(1d10/2;1)", "1d10/2"),
        ("rup(1d6/2)", "1d6/2"),
        ("round(1d10/2)", "1d10/2"),
        ("⌈1d10 ÷ 3⌉", "1d10/3"),
        ("1d10 ÷ 2 (round up)", "1d10/2"),
        ("(1d10 ÷ 2, rounded up) + 1", "1d10/2+1"),
        ("1d10 ÷ 2 + 1 round up", "1d10/2+1"),
        ("1d10 ÷ 2 (arrondi au supérieur)", "1d10/2"),
        ("1d10/2, arrondi à l’entier supérieur", "1d10/2"),
        ("1d10/2 (arr. sup.)", "1d10/2"),
        ("(3d10 + 6) × 2", "(3d10+6)*2"),
        ("(3d10+6)x2", "(3d10+6)*2"),
        ("2 x (3d10+6)", "(3d10+6)*2"),
        ("3*(1d6+1) ÷ 2", "(1d6+1)*3/2"),
        ("1d6 x 10", "1d6*10"),
        ("2*1d6", "1d6*2"),
        ("(1d10) / 2", "1d10/2"),
        ("((1d6))", "1d6"),
        ("10-(1d6-1)", "10-1d6+1"),
        (7, "7"),
        (7.0, "7"),
        (0, "0"),
    ],
)
def test_typed_notation_is_read_unless_strict(typed, canonical):
    same = resolve("/v1/roll", {"seed": "x", "notation": canonical}, strict=True)
    assert resolve("/v1/roll", {"seed": "x", "notation": typed}) == same
    assert same["result"]["notation"] == canonical
    assert fault("/v1/roll", {"notation": typed}, strict=True) == ("invalid-request", "/notation")


@pytest.mark.parametrize(
    ("notation", "says"),
    [
        ("", "such as"),
        ("2d6+", "missing"),
        ("-3", "missing"),
        ("()", "missing"),
        ("1 0", "not a term"),
        ("2d6 3", "`2d6 3` is not a term"),
        ("2d", "not a term"),
        ("6/8", "not a term"),
        ("1d6*1d6", "not a term"),
        ("1d6*1.5", "not a term"),
        ("1d6*-2", "not a term"),
        ("1d10/2*3", "not a term"),
        ("2(1d6+1)", "`2(1d6+1)` is not a term"),
        ("1d6[+2]", "`1d6[+2]` is not a term"),
        ("3+(1d6+1)/2*3-1", "`(1d6+1)/2*3` is not a term"),
        ("ROUNDUP(1d10/2, 1)", "not a term"),
        ("CEILING(1d10/2, 0)", "not a term"),
        ("4d6-L", "Dropped dice"),
        ("1d6[fire", "not a term"),
        ("1d6 + @str", "`@str` is not a term"),
        ("(1d6+1", "do not pair up"),
        ("1d6+1)/2", "do not pair up"),
        ("((1d6+1)*2+1)/3", "too deep"),
        ("(" * 200, "too deep"),
        ("floor(1d10/2)", "always rounds up"),
        ("1d10 ÷ 2 (round down)", "always rounds up"),
        ("1d10/2 (arrondi à l'inférieur)", "always rounds up"),
        ("ceil(1d6/2+1d4/2)", "would change the value"),
        ("ceil(10-1d10/2)", "would change the value"),
        ("ceil((1d10/2)*3)", "would change the value"),
        ("round(1d10/3)", "would change the value"),
        *((kept, "Kept dice") for kept in ("4d6kh3", "2d20kl", "4d6k3", "4d6 keep 3", "2d20k")),
        *((dropped, "Dropped dice") for dropped in ("4d6d1", "4d6dl1", "4d6 drop lowest")),
        *((exploding, "Exploding dice") for exploding in ("3d6!", "1d6x", "1d6x6+1", "1d6e6")),
        *((rerolled, "Rerolled dice") for rerolled in ("2d6r1", "2d6ro<2", "1d10rr1")),
        *((fudge, "Fudge dice") for fudge in ("4dF", "dF+2", "4dF.1")),
        ("٢d٦", "not a term"),
        ("1.5", "not a term"),
        (1.5, "such as"),
        (True, "such as"),
        ("101d6", "In `101d6`, the number of dice must be from 0 to 100"),
        ("1d1", "sides must be from 2 to 1000"),
        ("1d1001", "sides must be from 2 to 1000"),
        ("1d6/0", "divisor"),
        ("(1d6+1)*101", "In `(1d6+1)*101`, the multiplier must be from 1 to 100"),
        ("(1d6+1d6+1d6)*2+1d6+1d6", "at most 4"),
        ("1000001", "from 0 to 1000000"),
        ("+".join(["1d6"] * 5), "at most 4"),
        ("1" + "+1" * 32, "at most 64"),
        (" " * 100_000, "at most 64"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_anything_else_is_refused_whole(notation, says):
    (error,) = refusal("/v1/roll", {"notation": notation})["errors"]
    assert error["pointer"] == "/notation"
    assert says in error["detail"]


def test_strict_handling_says_the_canonical_form():
    assert "`(1d6+1)*2`" in refusal("/v1/roll", {"notation": "2 × (d6+1)"}, strict=True)["detail"]


@pytest.mark.parametrize(
    ("notation", "rolls", "total"),
    [
        ("10-1d10/2", {"roll": 7}, 6),
        ("(2+1d10)/2", {"roll": 7}, 5),
        ("10-(2+1d10)/2", {"roll": 7}, 5),
        ("(1d10-8)/2", {"roll": 3}, -2),
        ("(1d6+2)*3/2", {"roll": 3}, 8),
        ("(1d10/2)*3", {"roll": 7}, 12),
        ("1d4+(1d6-1d8)*10+1d12", {"roll": 1, "roll.2": 6, "roll.3": 2, "roll.4": 12}, 53),
    ],
)
def test_a_term_is_multiplied_then_rounded_up_then_signed(notation, rolls, total):
    response = resolve("/v1/roll", {"notation": notation, **rolled(rolls)}, strict=True)
    assert response["result"] == {"notation": notation, "total": total}
    assert [roll["name"] for roll in response["rolls"]] == list(rolls)


def test_the_largest_notation_is_rolled_whole():
    response = resolve("/v1/roll", {"notation": "+".join(["100d1000"] * 4)})
    assert [r["name"] for r in response["rolls"]] == ["roll", "roll.2", "roll.3", "roll.4"]
    faces = [face for roll in response["rolls"] for face in roll["faces"]]
    assert (len(faces), sum(faces)) == (400, response["result"]["total"])
