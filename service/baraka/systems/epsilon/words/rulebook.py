"""The table and the labels, for a client's menus."""

from typing import Annotated

from baraka.core.fight.words import REFUSED, SKIPPED
from baraka.core.game.system import CombatRulebook, action_rules, notation_rolls
from baraka.core.language import Text
from baraka.core.model import Labelled, labelled, model
from baraka.core.simulation.verdict import WARNINGS
from baraka.systems.epsilon.actions import MOVES
from baraka.systems.epsilon.attack.hands import HANDS
from baraka.systems.epsilon.attack.table import ATTACK_BANDS, DEFENSE_BANDS, Band, hits
from baraka.systems.epsilon.options import Options


@model
class TableRow:
    """One row of the result table."""

    attack: Annotated[str, "The attack's band."]
    hits: Annotated[tuple[bool, ...], "Whether it hits each of `defense_bands`, in order."]


@model
class OptionRule(Labelled):
    """An option that is on or off."""

    default: Annotated[bool, "Its value when left out."]


@model
class Rules(CombatRulebook):
    """Projet Epsilon's table, options and labels."""

    attack_bands: Annotated[tuple[Band, ...], "The rows of the result table."]
    defense_bands: Annotated[tuple[Band, ...], "Its columns."]
    table: Annotated[tuple[TableRow, ...], "Its cells."]
    options: Annotated[tuple[OptionRule, ...], "The fields of `options`."]
    hands: Annotated[tuple[Labelled, ...], "The values of an attack's `hands`."]
    terms: Annotated[tuple[Labelled, ...], "The codes of terms."]


_OPTIONS = {
    "attack_25_tops_table": Text(
        "An attack of 25 tops the table", "Une attaque de 25 est en haut de la table"
    ),
    "baraka_per_impact": Text("Baraka counts for each impact", "La Baraka compte à chaque impact"),
}
_ROLLS = {
    "initiative": Text("Initiative tie-break", "Départage d'initiative"),
    "attack": Text("Attack", "Attaque"),
    "defense": Text("Defence", "Défense"),
    "defense.baraka": Text("Baraka in defence", "Baraka en défense"),
    "impacts": Text("Impacts", "Impacts"),
    **notation_rolls("damage", Text("Damage", "Dégâts")),
    "damage.baraka": Text("Baraka damage", "Dégâts de Baraka"),
}
_TERMS = {
    "dice": Text("Dice", "Dés"),
    "skill": Text("Skill", "Compétence"),
    "characteristic": Text("Characteristic", "Caractéristique"),
    "bonus": Text("Weapon bonus", "Bonus de l'arme"),
    "second_weapon": Text("Two weapons", "Ambidextrie"),
    "attack_modifier": Text("Attack modifier", "Modificateur d'attaque"),
    "reaction": Text("Reaction", "Réaction"),
    "dodging": Text("Dodge", "Esquive"),
    "armor": Text("Armour", "Armure"),
    "defense_modifier": Text("Defence modifier", "Modificateur de défense"),
    "baraka": Text("Baraka", "Baraka"),
    "damage": Text("Weapon", "Arme"),
    "impacts": Text("Further impacts", "Autres impacts"),
}
_REFUSALS = {
    **REFUSED,
    "no_such_mode": Text("This weapon has no burst", "Cette arme ne tire pas en rafale"),
    "unskilled": Text("Not skilled enough for two weapons", "Pas assez compétent pour deux armes"),
    "dodging": Text("Is dodging", "Esquive déjà"),
}

RULES = Rules(
    rules="epsilon/3",
    name="Projet Epsilon",
    warnings=labelled(
        WARNINGS
        | {"defense_queue": Text("Defences rolled in advance", "Défenses lancées d'avance")}
    ),
    rolls=labelled(_ROLLS),
    attack_bands=ATTACK_BANDS,
    defense_bands=DEFENSE_BANDS,
    table=tuple(
        TableRow(attack=row.band, hits=tuple(hits(row, column) for column in DEFENSE_BANDS))
        for row in ATTACK_BANDS
    ),
    options=tuple(
        OptionRule(code=code, label=_OPTIONS[code], default=default)
        for code, default in vars(Options()).items()
    ),
    actions=action_rules(MOVES),
    skipped=labelled(SKIPPED),
    refusals=labelled(_REFUSALS),
    signs=labelled({"dodging": Text("Dodging", "Esquive")}),
    hands=labelled(HANDS),
    terms=labelled(_TERMS),
)
