"""What a real character's sheet adds: lasting modifiers, cover, other skills, several weapons."""

import pytest

from tests.support.api import fault, objects, parts
from tests.systems.eclipse_phase.kit import (
    GUN,
    KNIFE,
    MISS,
    RANGES,
    ROUTES,
    Round,
    act,
    answer,
    attack,
    attack_request,
    both_rulesets,
    fighter,
    gun,
    in_rounds_and_fights,
    knife,
    why,
    why_not,
)

ARMED = {"weapon": gun(id="gun", ammo=5), "other_weapons": [knife(id="x"), knife(id="k", skill=35)]}


def test_meta_comes_back_untouched():
    meta = ' {"token": "e\u0301 <b>"}\n'.ljust(2000)
    assert attack(d={"meta": meta})["defender"]["meta"] == meta
    assert Round(d={"meta": meta})["d"]["meta"] == meta


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("meta", "x" * 2001),
        ("ignored_wounds", 4),
        ("ignored_traumas", 4),
        ("other_weapons", [knife(id=str(n)) for n in range(13)]),
    ],
)
def test_bounds(field, value):
    request = attack_request(d={field: value})
    assert fault(ROUTES + "attack", request)[1] == f"/defender/{field}"


@pytest.mark.parametrize(("had", "ignored", "target"), [(3, 1, 30), (2, 2, 50), (1, 3, 50)])
@pytest.mark.parametrize("what", ["wounds", "traumas"])
def test_ignored_wounds_and_traumas_weigh_on_no_test(what, had, ignored, target):
    sheet = {what: had, f"ignored_{what}": ignored}
    result = attack(KNIFE, a=sheet, d=sheet | {"fray": 50})
    assert (result["attack"]["target"], result["defense"]["target"]) == (target, target)


def test_ignoring_wounds_ignores_no_trauma():
    assert attack(a={"traumas": 1, "ignored_wounds": 3})["attack"]["target"] == 40


def test_a_new_wound_is_ignored_too_but_still_calls_for_its_test():
    result = attack(d={"somatics": 20, "wound_threshold": 10, "ignored_wounds": 1})
    assert (result["defender"]["wounds"], result["knockdown"]["target"]) == (2, 50)


@pytest.mark.parametrize(("ruleset", "total"), [("quickstart", 785), ("errata", 27)])
def test_ignored_wounds_and_traumas_do_not_slow(ruleset, total):
    sheet = {"wounds": 3, "ignored_wounds": 2, "traumas": 2, "ignored_traumas": 1}
    assert Round(a=sheet, ruleset=ruleset).result["order"][0]["total"] == total


@pytest.mark.parametrize(("ignored", "order"), [(0, ["a", "o", "d"]), (1, ["a", "d", "o"])])
def test_an_ignored_new_wound_reorders_nobody(ignored, order):
    played = Round(
        act("attack", "d"),
        act("dodge", actor="d"),
        act("dodge", actor="o"),
        d={"wound_threshold": 20, "ignored_wounds": ignored},
        more=[fighter("o", initiative_score=595)],
    )
    assert [event["actor"] for event in played.events] == order


def test_action_modifier_goes_on_every_test_that_wounds_affect():
    d = {"action_modifier": -5, "somatics": 20, "wound_threshold": 10}
    result = attack(a={"action_modifier": 7}, d=d)
    tests = ("attack", "defense", "knockdown", "unconsciousness")
    assert [result[test]["target"] for test in tests] == [57, 15, 35, 35]


def test_action_modifier_leaves_initiative_alone():
    assert Round(a={"action_modifier": -20}).result["order"][0]["total"] == 805


@pytest.mark.parametrize(("cover", "target"), [("minor", 40), ("moderate", 30), ("major", 20)])
def test_cover_hinders_shots_both_ways_and_no_blow(cover, target):
    sheet = {"cover": cover}
    assert attack(d=sheet)["attack"]["target"] == target
    assert parts(attack(a=sheet)["attack"]["terms"]) == {"skill": 50, "attacker_in_cover": -10}
    assert attack(KNIFE, a=sheet, d=sheet)["attack"]["target"] == 50


@pytest.mark.parametrize(
    ("code", "target"), [("cover_minor", 30), ("target_hidden", -10), ("attacker_in_cover", 10)]
)
def test_a_named_code_replaces_cover_of_the_same_row(code, target):
    sheet = {"cover": "major"}
    assert attack(a=sheet, d=sheet, modifiers=[code])["attack"]["target"] == target


@pytest.mark.parametrize(
    ("route", "weapon", "freerunning", "target"),
    [
        ("dodge", KNIFE, 61, 91),
        ("dodge", GUN, 61, 60),
        ("dodge", KNIFE, 30, 70),
        ("attack", KNIFE, 61, 40),
    ],
)
def test_freerunning_replaces_a_lower_fray_on_full_defence(route, weapon, freerunning, target):
    assert attack(weapon, route, d={"freerunning": freerunning})["defense"]["target"] == target


@pytest.mark.parametrize(
    ("weapon", "fray", "target"), [(KNIFE, None, 25), (GUN, None, 12), (KNIFE, 10, 10)]
)
def test_only_one_with_no_fray_defends_with_reflexes(weapon, fray, target):
    assert attack(weapon, d={"fray": fray, "reflexes": 25})["defense"]["target"] == target


@pytest.mark.parametrize(
    ("option", "prone", "fields", "target"),
    [
        (True, True, {"distance": 10}, 40),
        (True, True, {"distance": 10, "modifiers": ["target_prone_far"]}, 40),
        (True, True, {"distance": 9.9}, 50),
        (True, True, {}, 50),
        (True, False, {"distance": 10}, 50),
        (False, True, {"distance": 10}, 50),
    ],
)
def test_prone_modifier(option, prone, fields, target):
    options = {"prone_modifier": option}
    result = attack(gun(ranges=RANGES), d={"prone": prone}, options=options, **fields)
    assert result["attack"]["target"] == target


@pytest.mark.parametrize(("own", "combatants"), [(35, 50), (35, None), (0, 50)])
def test_a_weapons_skill_replaces_the_combatants(own, combatants):
    assert attack(gun(skill=own), a={"skill": combatants})["attack"]["target"] == own


@pytest.mark.parametrize("modifiers", [[], ["smartlink"]])
def test_smartlink_counts_once(modifiers):
    assert attack(gun(smartlink=True), modifiers=modifiers)["attack"]["target"] == 60


def test_a_drawn_weapon_changes_places_with_the_one_in_hand():
    result = attack(a=ARMED, weapon_id="k")
    after = result["attacker"]
    assert (result["attack"]["target"], after["weapon"]["id"]) == (35, "k")
    assert [(w["id"], w.get("ammo")) for w in after["other_weapons"]] == [("x", None), ("gun", 5)]


def test_naming_the_weapon_in_hand_does_nothing():
    assert attack(a=ARMED, weapon_id="gun") == attack(a=ARMED)


def test_an_empty_hand_draws():
    after = attack(a=ARMED | {"weapon": None}, weapon_id="k")["attacker"]
    assert (after["weapon"]["id"], [w["id"] for w in after["other_weapons"]]) == ("k", ["x"])


@pytest.mark.parametrize(
    ("a", "weapon_id", "reason", "pointer"),
    [
        (ARMED, "sword", "unknown_id", "/weapon_id"),
        (ARMED | {"weapon": GUN}, "k", "missing_field", "/attacker/weapon/id"),
        ({"other_weapons": [KNIFE]}, None, "missing_field", "/attacker/other_weapons/0/id"),
        (
            {"other_weapons": [knife(id="k")] * 2},
            None,
            "repeated_id",
            "/attacker/other_weapons/1/id",
        ),
        (ARMED | {"weapon": gun(id="x")}, None, "repeated_id", "/attacker/other_weapons/0/id"),
    ],
)
def test_weapons_are_told_apart_by_id(a, weapon_id, reason, pointer):
    assert why_not(a=a, **({"weapon_id": weapon_id} if weapon_id else {})) == (reason, pointer)


@pytest.mark.parametrize(
    ("weapon", "field", "reason"),
    [
        (knife(cone=True), "cone", "wrong_weapon"),
        (knife(beam=True), "beam", "wrong_weapon"),
        (knife(thrown=True), "thrown", "wrong_weapon"),
        (knife(smartlink=True), "smartlink", "wrong_weapon"),
        (knife(blast={"radius": 0}), "blast", "wrong_weapon"),
        (knife(ammunition=["zap"]), "ammunition", "wrong_weapon"),
        (gun(reloads=2), "reloads", "no_magazine"),
        (knife(capacity=5), "capacity", "wrong_weapon"),
        (gun(cone=True, blast={"radius": 0}), "cone", "incompatible"),
    ],
)
def test_a_weapon_field_that_could_not_apply_is_refused_wherever_it_is(weapon, field, reason):
    assert why_not(weapon) == (reason, f"/attacker/weapon/{field}")
    spare = {"other_weapons": [weapon | {"id": "w"}]}
    assert why_not(d=spare) == (reason, f"/defender/other_weapons/0/{field}")
    listed = {"combatants": [fighter("a"), fighter("d", weapon=weapon)]}
    assert why("round", listed) == (reason, f"/combatants/1/weapon/{field}")
    assert why("initiative", listed) == (reason, f"/combatants/1/weapon/{field}")
    alone = {"combatant": fighter("d", weapon=weapon), "damage": "1"}
    assert why("damage", alone) == why("heal", alone) == (reason, f"/combatant/weapon/{field}")


@in_rounds_and_fights
def test_quick_actions_come_before_the_action(play):
    quick = {"stand_up": True, "take_cover": "major"}
    played = play(act("attack", "d", **quick), act("attack", "a", "d"), a={"prone": True})
    assert [event["attack"]["target"] for event in played.events] == [40, 20]
    assert (played["a"]["prone"], played["a"]["cover"]) == (False, "major")


@in_rounds_and_fights
@pytest.mark.parametrize("type_", ["wait", "dodge", "recover"])
def test_any_action_carries_the_quick_ones(play, type_):
    quick = {"drop_prone": type_ != "recover", "take_cover": "none", "weapon_id": "k"}
    after = play(act(type_, **quick), a=ARMED | {"cover": "minor"})["a"]
    assert (after["prone"], after["weapon"]["id"]) == (type_ != "recover", "k")
    assert "cover" not in after


@in_rounds_and_fights
def test_one_who_is_defenceless_makes_no_quick_action(play):
    played = play(act("dodge", take_cover="major"), a={"defenseless": True})
    assert (played.outline, "cover" in played["a"]) == ([("dodge", "defenseless")], False)


NEW_FIELDS = """meta capacity reloads other_weapons ignored_wounds ignored_traumas action_modifier
cover freerunning medicine unarmed shock_modifier conditions surprised minimum smartlink thrown beam
ammunition harmless shock cone blast ignites knockback_metres keep_weapon inflicted landed others
burned prefix mode weapon_name weapon_id stand_up drop_prone take_cover test damage_healed
wounds_healed revived condition against won combatant"""


@both_rulesets
@pytest.mark.parametrize("rolls", [{}, MISS])
def test_a_response_gains_no_field_for_what_was_not_used(ruleset, rolls):
    d = {"somatics": 20, "wound_threshold": 10}
    actions = act("burst", "d", attacks=2), act("auto", actor="d")
    responses = [
        *(answer(r, attack_request(d=d, ruleset=ruleset), rolls) for r in ("attack", "burst")),
        Round(*actions, d=d, ruleset=ruleset, rolls=rolls).response,
        answer("test", {"skill": 50}),
    ]
    assert not {key for each in objects(responses) for key in each} & set(NEW_FIELDS.split())
