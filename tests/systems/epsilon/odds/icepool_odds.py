"""Whether an Epsilon burst hits, and its damage, as one would ask icepool."""

from bisect import bisect

from icepool import d6, map_function


def burst(to_attack, to_defend, damage):
    def attack_rank(rolled):
        return bisect([1, 8, 10, 12, 14, 16, 18, 26], rolled + to_attack)

    attack_dice = 2 @ d6
    defense = (2 @ d6).map({12: 12 + d6}) + to_defend
    defense_rank = defense.map(lambda total: 1 + bisect([8, 10, 12, 14, 16, 18, 25], total))
    dealt = damage.clip(0) * d6
    with_baraka = dealt + d6

    @map_function
    def outcome(rolled, against):
        if attack_rank(rolled) <= against:
            return 0
        return with_baraka if rolled == 12 else dealt

    return attack_dice.map(attack_rank) > defense_rank, outcome(attack_dice, defense_rank)
