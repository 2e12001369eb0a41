"""The label of each code."""

from baraka.core.fight import words
from baraka.core.game.system import notation_rolls
from baraka.core.language import Text

OPTIONS = {
    "attack_25_tops_table": Text(
        "An attack of 25 tops the table", "Une attaque de 25 est en haut de la table"
    ),
    "baraka_per_impact": Text("Baraka counts for each impact", "La Baraka compte à chaque impact"),
}
ROLLS = {
    "initiative": Text("Initiative tie-break", "Départage d'initiative"),
    "attack": Text("Attack", "Attaque"),
    "defense": Text("Defence", "Défense"),
    "defense.baraka": Text("Baraka in defence", "Baraka en défense"),
    "impacts": Text("Impacts", "Impacts"),
    **notation_rolls("damage", Text("Damage", "Dégâts")),
    "damage.baraka": Text("Baraka damage", "Dégâts de Baraka"),
}
TERMS = {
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
SKIPS = {**words.SKIPPED}
REFUSED = {
    **words.REFUSED,
    "no_such_mode": Text("This weapon has no burst", "Cette arme ne tire pas en rafale"),
    "unskilled": Text("Not skilled enough for two weapons", "Pas assez compétent pour deux armes"),
    "dodging": Text("Is dodging", "Esquive déjà"),
}
