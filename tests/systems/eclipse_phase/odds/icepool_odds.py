"""Whether a quick-start attack hits, and its damage, as one would ask icepool."""

from icepool import map_function, z


def attack(target, defense_target, damage, armor):
    def succeeds(roll, against):
        return roll == 0 or (roll != 99 and roll <= against)

    @map_function
    def kind_of_hit(roll, defense):
        if not succeeds(roll, target) or defense >= roll:
            return False, 0
        margin = target - roll
        return True, (10 if margin >= 60 else 5 if margin >= 30 else 0) - (
            armor if roll % 11 else 0
        )

    defense = z(100).map(lambda roll: roll if succeeds(roll, defense_target) else -1)
    hits = kind_of_hit(z(100), defense)
    dealt = hits.map(lambda hit, bonus: (damage + bonus).clip(0) if hit else 0, star=True)
    return hits.marginals[0], dealt
