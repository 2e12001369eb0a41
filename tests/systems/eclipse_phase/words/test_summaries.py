"""Each step that gear adds is told, in English and in French."""

import pytest

from tests.systems.eclipse_phase.kit import (
    EXCELLENT,
    GRENADE,
    GUN,
    KNIFE,
    MISS,
    Round,
    act,
    answer,
    attacked,
    bystander,
    condition,
    fighter,
    grenade,
    gun,
)

DISARM = {"intent": "disarm", "attack_modifier": 30, "d": {"somatics": 20}}
SMOKE = grenade(harmless=True, blast={"radius": 5})
FAR = {"others": [bystander("o", 3), bystander(None, 30)]}
DRAWING = {"a": {"other_weapons": [gun(id="r", name="Rifle")]}, "weapon_id": "r"}
HELD = {"a": condition("restrained", other="d") | {"unarmed": 60}, "d": {"unarmed": 60}}
BEAM = {"a": {"weapon": gun(beam=True)}}


def assert_told(tell, en, fr):
    assert en in tell("en")["summary"]
    assert fr in tell("fr")["summary"]


@pytest.mark.parametrize(
    ("weapon", "fields", "en", "fr"),
    [
        (gun(id="g"), DRAWING, "a draws Rifle. a hits", "a dégaine Rifle. a touche"),
        (gun(ammunition=["bug"]), {}, "ammunition: bug", "munitions : mouchardes"),
        (gun(cone=True), {}, "; cone)", "; cône)"),
        (KNIFE, {"extra_weapons": 2}, "2 extra weapons", "2 armes en plus"),
        (GUN, {"a": condition("aiming", other="d")}, "after aiming", "après avoir visé"),
        (gun(harmless=True), {}, "target 20).", "seuil 20)."),
        (gun(shock=True), {}, "only shakes d (04, target 250)", "secouer d (04, seuil 250)"),
        (
            gun(shock=True),
            {"d": {"durability": 40}, "rolls": {"shock": 90}},
            "stunned for 5 rounds",
            "paralysie pendant 5 tours",
        ),
        (gun(ignites="1"), EXCELLENT, "sets d on fire", "enflamme d"),
        (KNIFE, {"intent": "subdue", **EXCELLENT}, "a now holds d", "a immobilise d"),
        (KNIFE, {"intent": "subdue"}, "not enough for a hold", "ne suffit pas pour une prise"),
        (KNIFE, {"intent": "knockback"}, "drives d back 2 m", "repousse d de 2 m"),
        (KNIFE, {"intent": "knockback", **EXCELLENT}, "knocks d prone", "jette d à terre"),
        (KNIFE, {"intent": "touch"}, "touch only", "simple contact"),
        (GUN, DISARM | {"rolls": {"attack": 35}}, "fails to disarm d", "pas à désarmer d"),
        (
            GUN,
            DISARM | {"rolls": {"attack": 35, "keep_weapon": 90}},
            "a disarms d (grip 90, target 30)",
            "a désarme d (poigne 90, seuil 30)",
        ),
        (gun(beam=True), {"intent": "concentrate"}, "concentrated beam", "faisceau concentré"),
        (
            GUN,
            {"intent": "suppression", "a": condition("suppressing")},
            "suppressive fire",
            "tir de barrage",
        ),
        (GUN, {"route": "burst", "others": [bystander("o")]}, "a hits o (def", "a touche o (déf"),
        (GRENADE, FAR, "blast hits o for 15 damage", "atteint o et inflige 15 dégâts"),
        (GRENADE, FAR, "not reach other target no. 2", "n'atteint pas l'autre cible n° 2"),
        (GRENADE, {"rolls": MISS}, "2 m to the right and 3 m short", "2 m à droite et 3 m en deçà"),
        (
            GRENADE,
            {"blast_at": {"x": -1, "y": 4}},
            "1 m to the left and 4 m beyond",
            "1 m à gauche et 4 m au-delà",
        ),
        (GRENADE, {"blast_at": {"x": 0}}, "right on d", "en plein sur d"),
        (GRENADE, {"blast_at": {"x": 40}}, "does not reach d", "n'atteint pas d"),
        (SMOKE, FAR, "The blast reaches o.", "Le souffle atteint o."),
        (SMOKE, {"blast_at": {"x": 5}}, "The blast reaches d.", "Le souffle atteint d."),
        (SMOKE, {"blast_at": {"x": 6}}, "does not reach d", "n'atteint pas d"),
    ],
)
def test_an_attack_tells(weapon, fields, en, fr):
    assert_told(lambda lang: attacked(weapon, lang=lang, **fields), en, fr)


@pytest.mark.parametrize(
    ("action", "fields", "en", "fr"),
    [
        (act("reload"), {"a": {"weapon": gun(capacity=2, ammo=0)}}, "a reloads", "a recharge"),
        (act("aim", "d"), {}, "takes aim at d", "met d en joue"),
        (act("suppress"), {}, "suppressive fire", "tir de barrage"),
        (act("wait", stand_up=True), {}, "stands up", "se relève"),
        (act("wait", drop_prone=True), {}, "drops prone", "se jette à terre"),
        (act("wait", take_cover="minor"), {}, "takes cover", "se met à couvert"),
        (act("wait", take_cover="none"), {}, "leaves cover", "sort de son couvert"),
        (act("break_free"), HELD, "a breaks free of d", "a échappe à d"),
        (act("break_free"), HELD | {"rolls": {"test": 31}}, "fails to break", "se débat en vain"),
        (
            act("treat", "d"),
            {"a": {"medicine": 50}, "d": {"damage_taken": 9, "wounds": 1}},
            "d is healed of 7 damage and 1 wound. d is now stable.",
            "d guérit de 7 dégâts et de 1 blessure. d est maintenant dans un état stable.",
        ),
        (act("treat", "a"), {"a": {"medicine": 50}}, "their own", "se donne les premiers soins"),
        (act("attack", "d", attacks=2), BEAM | {"rolls": MISS}, "sweeping beam", "balayage"),
        (
            act("attack", "d", attacks=2, intent="concentrate"),
            BEAM,
            "gives up the second shot",
            "renonce au second tir",
        ),
        (act("dodge"), {"a": condition("stunned")}, "is stunned", "paralysie"),
        (
            act("wait"),
            {"d": condition("burning", damage="9")},
            "takes 9 damage",
            "brûle et subit 9",
        ),
    ],
)
def test_a_round_tells(action, fields, en, fr):
    assert_told(lambda lang: Round(action, lang=lang, **fields).response, en, fr)


@pytest.mark.parametrize(
    ("code", "fields", "en", "fr"),
    [
        ("stunned", {}, "no longer stunned", "sort de sa paralysie"),
        ("shocked", {"modifier": -10}, "gets over the shock", "se remet du choc"),
        ("impaired", {"modifier": -5}, "no longer impaired", "retrouve ses moyens"),
        ("restrained", {}, "no longer restrained", "peut de nouveau bouger"),
        ("burning", {"damage": "1"}, "no longer burning", "ne brûle plus"),
        ("stabilized", {}, "no longer stable", "plus dans un état stable"),
        ("aiming", {"other": "a"}, "no longer aiming", "cesse de viser"),
        ("suppressing", {}, "ends the suppressive fire", "cesse son tir de barrage"),
    ],
)
def test_a_round_tells_the_end_of_each_condition(code, fields, en, fr):
    # A newcomer has no turn, which would end the last two first.
    newcomer = fighter("o", **condition(code, rounds=0, **fields))
    fight = answer("fight", {"combatants": [fighter("a")]})["result"]["fight"]
    fight = answer("fight/edit", {"fight": fight, "combatants": [newcomer]})["result"]["fight"]
    assert_told(lambda lang: answer("fight/next-round", {"fight": fight}, lang=lang), en, fr)


@pytest.mark.parametrize(
    ("route", "fields", "en", "fr"),
    [
        ("damage", {"damage": "9", "shock": True}, "takes 5 damage. The shock", "subit 5 dégâts"),
        ("heal", {"wounds": 1}, "d is healed of 1 wound.", "d guérit de 1 blessure."),
        ("heal", {"damage": "3"}, "d is no better.", "d ne va pas mieux."),
        (
            "heal",
            {"combatant": fighter("d", status="incapacitated"), "damage": "0"},
            "d comes round.",
            "d reprend connaissance.",
        ),
        ("test", {"skill": 50, "against": {"skill": 9}}, "beats the opp", "l'emporte sur l'adv"),
        ("test", {"skill": 5, "against": {"skill": 9}}, "does not beat", "ne l'emporte pas"),
    ],
)
def test_the_routes_with_no_attack_tell(route, fields, en, fr):
    request = {"combatant": fighter("d", wounds=1), **fields}
    assert_told(lambda lang: answer(route, request, lang=lang), en, fr)


def test_one_with_no_name_takes_a_capital_only_to_open_a_sentence():
    request = {"combatant": {"durability": 250}, "damage": "9", "shock": True}
    assert_told(
        lambda lang: answer("damage", request, lang=lang),
        "The combatant takes 5 damage. The shock only shakes the combatant",
        "Le combattant subit 5 dégâts. Le choc ne fait que secouer le combattant",
    )


def test_a_lesser_disarm_says_that_it_fell_short():
    assert_told(
        lambda lang: attacked(intent="disarm", lang=lang),
        "That is not enough to disarm.",
        "Cela ne suffit pas pour désarmer.",
    )
    assert "not enough" not in attacked(**DISARM, rolls={"attack": 35})["summary"]


def test_one_held_by_foam_is_not_said_to_be_free():
    assert_told(
        lambda lang: Round(act("break_free"), a=condition("restrained"), lang=lang).response,
        "a has nobody to break free of",
        "a n'a personne contre qui lutter",
    )
