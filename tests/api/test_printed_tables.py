"""Eclipse Phase's tables, as printed, give the response of their canonical form."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baraka import Refused, resolve
from tests.support.api import assert_problem, fault, refusal, rolled
from tests.test_cases import cut_to
from tests.test_docs import blocks

ATTACK = "/v1/eclipse-phase/attack"
DAMAGE = "/v1/eclipse-phase/damage"
RANGES = {"short": 10, "medium": 30, "long": 50, "extreme": 70}
SNIPER = {"short": 180, "medium": 400, "long": 1100, "extreme": 2300}
THREE_MODES = ["semi_auto", "burst", "full_auto"]
MANY = settings(max_examples=settings().max_examples * 10)


def attack(weapon=None, **defender):
    weapon = {"kind": "ranged", "damage": "2d10", **(weapon or {})}
    return {
        "seed": "x",
        "attacker": {"skill": 60, "somatics": 25, "weapon": weapon},
        "defender": {"fray": 10, "durability": 40, **defender},
        "dice": [{"name": "attack", "faces": [45]}, {"name": "defense", "faces": [90]}],
    }


def assert_same(printed, canonical, path=ATTACK):
    assert resolve(path, printed) == resolve(path, canonical, strict=True)
    assert fault(path, printed, strict=True)[0] == "invalid-request"


@pytest.mark.parametrize(
    ("printed", "damage", "flags"),
    [
        ("1d10 + 2 + (SOM ÷ 10)", "1d10+2", ""),
        ("1d10+SOM/10-1", "1d10-1", ""),
        ("(Somatics / 10) + 1d10", "1d10", ""),
        ("1D10 + floor(SOM/10)", "1d10", ""),
        ("1d10 + (SOM ÷ 10) DV", "1d10", ""),
        ("VD : 1d10", "1d10", ""),
        ("1d10 + (SOM ÷ 10, round down)", "1d10", ""),
        ("1d10 + SOM/10 (arrondi à l'inférieur) + 1", "1d10+1", ""),
        ("VD 1d10 + 3 + BD", "1d10+3", ""),
        ("(1d10 ÷ 2) + DB", "1d10/2", ""),
        ("SOM ÷ 10", "0", ""),
        ("2d10 + 2 (13)", "2d10+2", ""),
        ("2d10+2 [13]", "2d10+2", ""),
        ("2d10 (moy. 11)", "2d10", ""),
        ("1d10 (avg: 5.5)", "1d10", ""),
        ("1d10 + 2 + (SOM ÷ 10) (7 + (SOM ÷ 10))", "1d10+2", ""),
        ("(1d10 ÷ 2) + shock", "1d10/2", "shock"),
        ("1d10 + 2 + (SOM ÷ 10) + shock (p. 204)", "1d10+2", "shock"),
        ("1d10 + Choc (5)", "1d10", "shock"),
        ("1d10 (5) + shock", "1d10", "shock"),
        ("1d10 + (3) + shock", "1d10+3", "shock"),
        ("1d10 + effet de choc", "1d10", "shock"),
        ("Shock", "0", "shock harmless"),
    ],
)
def test_melee_damage(printed, damage, flags):
    canonical = {"kind": "melee", "damage": damage, **dict.fromkeys(flags.split(), True)}
    assert_same(attack({"kind": "melee", "damage": printed}), attack(canonical))


@pytest.mark.parametrize("kind", ["melee", "ranged"])
def test_the_somatics_term_counts_once(kind):
    request = attack({"kind": kind, "damage": "1d10 + 2 + (SOM ÷ 10)"})
    request |= rolled({"attack": 45, "defense": 90, "damage": 5})
    assert resolve(ATTACK, request)["result"]["damage_value"] == 5 + 2 + 25 // 10


@pytest.mark.parametrize(
    ("printed", "canonical"),
    [
        ({"damage": "1d10 + SOM/10"}, {"damage": "1d10", "thrown": True}),
        ({"damage": "1d10 + shock", "shock": "true"}, {"damage": "1d10", "shock": True}),
        *(
            ({"modes": modes}, {"modes": THREE_MODES})
            for modes in (
                ["SA", "BF", "FA"],
                "SA, BF, FA",
                "sa/bf/fa",
                "SA BF FA",
                "SA, TR, TA",
                "Semi-automatic, burst fire, full auto",
                "semi-automatique ; tir en rafale ; tir automatique",
            )
        ),
        ({"modes": "Coup par coup"}, {"modes": ["single_shot"]}),
        ({"modes": "SS"}, {"modes": ["single_shot"]}),
        *(
            ({"ranges": ranges}, {"ranges": RANGES})
            for ranges in (
                "10/30/50/70",
                "10 m / 30 m / 50 m / 70 m",
                "10,30,50,70",
                "0 à 10 m, 11 à 30 m, 31 à 50 m, 51 à 70 m",
                "0–10 11–30 31–50 51–70",
                "0 - 10, 11 - 30, 31 - 50, 51 - 70",
                "0-10\t11-30\t31-50\t51-70",
                {"short": "0-10", "medium": "11–30", "long": "50m", "extreme": 70},
            )
        ),
        *(
            ({"ranges": ranges}, {"ranges": SNIPER})
            for ranges in (
                "0–180 181–400 401–1,100 1,100–2,300",
                "180, 400, 1,100, 2,300",
                "180 / 400 / 1 100 / 2 300",
                "0-180 181-400 401-1\u202f100 1\u202f101-2\u202f300",
            )
        ),
        ({"ammunition": "RAP, Homing"}, {"ammunition": ["reactive_armor_piercing", "homing"]}),
        ({"ammunition": "Hollow-Point"}, {"ammunition": ["hollow_point"]}),
        ({"ammunition": "À pointe creuse"}, {"ammunition": ["hollow_point"]}),
        ({"ammunition": "Armour-piercing"}, {"ammunition": ["armor_piercing"]}),
        ({"ammunition": "Regular"}, {"ammunition": ["standard"]}),
        ({"ignites": "2d10 DV (11)"}, {"ignites": "2d10"}),
        ({"blast": {"radius": "10 m"}}, {"blast": {"radius": 10}}),
        ({"damage_type": "E"}, {"damage_type": "energy"}),
        ({"damage_type": "Cinétique", "kind": "Mêlée"}, {"kind": "melee"}),
        ({"armor_penetration": "—", "ammo": "", "modes": "–", "ranges": "--"}, {}),
    ],
    ids=str,
)
def test_weapon_cells(printed, canonical):
    assert_same(attack(printed), attack(canonical))


@pytest.mark.parametrize(
    ("printed", "canonical"),
    [
        ({"armor": "6/8"}, {"armor": {"energy": 6, "kinetic": 8}}),
        ({"armor": " +2 / +3 "}, {"armor": {"energy": 2, "kinetic": 3}}),
        ({"armor": "—/8"}, {"armor": {"kinetic": 8}}),
        ({"armor": "(6/8)"}, {"armor": {"energy": 6, "kinetic": 8}}),
        ({"armor": "—"}, {}),
        ({"cover": "—"}, {}),
        (
            {"conditions": {"code": "Burning", "damage": "1d10 (5)"}},
            {"conditions": [{"code": "burning", "damage": "1d10"}]},
        ),
        *(({"morph": word}, {"morph": "synthetic"}) for word in ("Synthmorph", "synthomorphe")),
        *(({"morph": word}, {"morph": "biological"}) for word in ("biomorph", "Pod", "biomorphe")),
    ],
    ids=str,
)
def test_combatant_cells(printed, canonical):
    assert_same(attack(**printed), attack(**canonical))


def test_a_burst_takes_its_mode_abbreviated():
    request = attack({"modes": THREE_MODES})
    assert_same(
        request | {"mode": "FA"}, request | {"mode": "full_auto"}, "/v1/eclipse-phase/burst"
    )


def test_a_weapon_that_is_not_in_hand_is_read_alike():
    def carrying(damage, **flags):
        return attack(
            somatics=10, other_weapons=[{"id": "baton", "kind": "melee", "damage": damage, **flags}]
        )

    assert_same(carrying("1d10 + DB + shock"), carrying("1d10", shock=True))


def test_a_fight_reads_them_too():
    def edited(weapon, damage, **flags):
        opened = {"seed": "x", "combatants": [{"id": "a", "initiative_score": 50}]}
        fight = resolve("/v1/eclipse-phase/fight", opened)["result"]["fight"]
        fight["combatants"][0] |= {"durability": 40, "weapon": {"kind": "ranged", **weapon}}
        action = {"type": "damage", "target": "a", "damage": damage, **flags}
        return {"seed": "x", "fight": fight, "action": action}

    assert_same(
        edited({"damage": "2d10 (11)", "modes": "SA"}, "1d10 + choc"),
        edited({"damage": "2d10", "modes": ["semi_auto"]}, "1d10", shock=True),
        "/v1/eclipse-phase/fight/act",
    )


def test_damage_with_no_attacker_takes_shock_and_no_somatics():
    request = {"seed": "x", "combatant": {"durability": 40}}
    printed = request | {"damage": "1d10 + shock (5)"}
    assert_same(printed, request | {"damage": "1d10", "shock": True}, DAMAGE)
    assert "Write the figure" in refusal(DAMAGE, request | {"damage": "1d10 + SOM/10"})["detail"]


@pytest.mark.parametrize(
    ("weapon", "says"),
    [
        ({"damage": "—"}, "`0` and `harmless`"),
        ({"damage": "1d10 + SOM/10 + DB"}, "twice"),
        ({"damage": "1d10 - SOM/10"}, "not a term"),
        ({"damage": "1d10 - + SOM/10 + 2"}, "not a term"),
        ({"damage": "(1d10 + SOM/10) * 2"}, "not a term"),
        ({"damage": "1d10 + SOM/10 * 2"}, "not a term"),
        ({"damage": "1d10 + SOM/5"}, "not a term"),
        ({"damage": "1d10 x (2)"}, "not a term"),
        ({"damage": "1d10 (2) + 3"}, "not a term"),
        ({"damage": "2d10 (-4)"}, "not a term"),
        ({"damage": "1d10 + pain"}, "`pain` is not a term"),
        ({"damage": "1d10 + shock", "shock": False}, "Leave `shock` out"),
        ({"damage": "1d10 + SOM/10", "thrown": False}, "Leave `thrown` out"),
        ({"damage": "1d10 + SOM/10", "blast": {"radius": 0}}, "no blast"),
        ({"ignites": "1d10 + shock"}, "`shock` is not a term"),
        ({"modes": "SA, XX"}, '"XX". Accepted: single_shot'),
        ({"modes": "SS/SA/BF/FA/FA"}, "1 to 4 items"),
        ({"ranges": "10/30/50"}, "four distances"),
        ({"ranges": "10/30/50/70/90"}, "four distances"),
        ({"ranges": "10-0/30/50/70"}, "four distances"),
        ({"ranges": "1.5/30/50/70"}, "four distances"),
        ({"ranges": "SOM ÷ 5 / SOM ÷ 2 / SOM / SOM × 2"}, "depend on Somatics"),
        ({"armor_penetration": 4}, "minus sign"),
        ({"armor_penetration": "+2"}, "`ammunition`"),
    ],
    ids=str,
)
def test_a_cell_that_could_be_misread_is_refused_with_its_cause(weapon, says):
    (error,) = refusal(ATTACK, attack(weapon))["errors"]
    assert error["pointer"] == f"/attacker/weapon/{next(iter(weapon))}"
    assert says in error["detail"]


@pytest.mark.parametrize("armor", ["6", "6/8/2", "6-8", "6/", "(6/8"])
def test_armour_needs_its_two_figures(armor):
    assert "energy first" in refusal(ATTACK, attack(armor=armor))["detail"]


def test_a_printed_figure_keeps_its_bounds():
    assert fault(ATTACK, attack(armor="6/1001")) == ("invalid-request", "/defender/armor/kinetic")


def test_the_example_of_the_docs():
    printed, read = map(json.loads, blocks("docs/spellings.md", "json"))
    request = attack() | {"defender": {"fray": 10, **printed}}
    assert cut_to(resolve(ATTACK, request)["result"]["defender"], read) == read


def test_the_other_game_has_none_of_these():
    attacker = {"reaction": 1, "weapon": {"damage": "1d6 + shock"}}
    request = {"attacker": attacker, "defender": {"reaction": 1, "armor": "6/8"}}
    errors = refusal("/v1/epsilon/attack", request)["errors"]
    assert [error["pointer"] for error in errors] == ["/attacker/weapon/damage", "/defender/armor"]


def read_back(weapon=None, **defender):
    """The combatants as read, which strict handling must read again unchanged. None if refused."""
    request = attack(weapon, **defender) | rolled({"attack": 98, "defense": 90})
    try:
        response = resolve(ATTACK, request)
    except Refused as refused:
        assert_problem(refused.problem, 409 if refused.code == "rule-violation" else 422)
        return None
    both = {role: response["result"][role] for role in ("attacker", "defender")}
    assert resolve(ATTACK, request | both, strict=True) == response
    return both["attacker"]["weapon"] | both["defender"]


def cells(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=9).map("".join) | st.text(max_size=12)


def numbers(text):
    return [int(digits) for digits in re.findall("[0-9]+", text)]


@pytest.mark.fuzz
@MANY
@given(cells(*"+-–()[] 3", "1d10", " + 2", " + ", "*2", "SOM/10", " + DB", " + shock", " (77)"))
def test_any_damage_is_read_whole_or_refused(text):
    read = read_back({"damage": text})
    if read and "[" not in text:
        assert read.get("shock", False) == ("shock" in text)
    # Brackets may hold an average, with a Somatics term of its own.
    if read and not re.search(r"[(\[]", text):
        assert read.get("thrown", False) == ("SOM" in text or "DB" in text)
        assert set(numbers(text.replace("SOM/10", ""))) - {0} <= set(numbers(read["damage"]))


@pytest.mark.fuzz
@MANY
@given(cells(*"/-—+() .٣", "6", "12", "6/8"))
def test_any_armour_is_read_whole_or_refused(text):
    if read := read_back(armor=text):
        figures = [abs(figure) for figure in read["armor"].values() if figure]
        assert figures == [number for number in numbers(text) if number]


@pytest.mark.fuzz
@MANY
@given(
    st.lists(st.integers(0, 3000), min_size=3, max_size=5).map(sorted),
    st.sampled_from(["/", " / ", ", ", " ", "\t", ";"]),
    st.sampled_from(["{1}", "{1:,}", "{1} m", "{0}-{1}", "{0:,} – {1:,}m"]),
    cells(*"/-–,; m\t", "1", "30", "500"),
)
def test_any_ranges_are_read_whole_or_refused(ends, separator, form, noise):
    text = separator.join(map(form.format, [0, *ends[:-1]], ends))
    read = read_back({"ranges": text})
    assert (read and list(read["ranges"].values())) == (ends if len(ends) == 4 else None)
    read_back({"ranges": text + noise})


@pytest.mark.fuzz
@MANY
@given(cells(*",/; +-", "SS", "SA", "BF", "FA", "X"))
def test_any_modes_are_read_whole_or_refused(text):
    codes = {"SS": "single_shot", "SA": "semi_auto", "BF": "burst", "FA": "full_auto"}
    read = read_back({"modes": text})
    # A mode may also be written out.
    if read and not re.search("[^SABFX,/; +-]", text):
        sent = [codes.get(pair) for pair in re.findall("..?", "".join(filter(str.isalnum, text)))]
        assert read["modes"] == (sent or ["single_shot"])
