"""Checks the conditions on a sheet against their entries."""

from collections.abc import Iterable

from baraka.core.refusal import Reason
from baraka.systems.eclipse_phase.conditions.lifecycle import repeats, with_defaults
from baraka.systems.eclipse_phase.conditions.table import CONDITIONS, MAX_RESTRAINTS
from baraka.systems.eclipse_phase.sheet.combatant import Combatant, Condition

_TWICE = Reason(
    "incompatible",
    "The condition `{code}` is listed twice. Keep one.",
    "L'état `{code}` figure deux fois. Gardez-en un.",
)
TOO_MANY_RESTRAINTS = Reason(
    "too_many_restraints",
    "A combatant has {most} restraints at most. Remove one first.",
    "Un combattant a {most} entraves au plus. Retirez-en une d'abord.",
)
_NOT_FOR_CODE = Reason(
    "unused_field",
    "The condition `{code}` makes no use of `{field}`. Leave it out.",
    "L'état `{code}` n'utilise pas `{field}`. Retirez ce champ.",
)
_NEEDED = Reason(
    "missing_field", "The condition `{code}` needs `{field}`.", "L'état `{code}` demande `{field}`."
)
_NO_PENALTY = Reason(
    "incompatible",
    "`{code}` is a penalty. Write its `modifier` with the minus sign, as {usual}.",
    "`{code}` est un malus. Écrivez son `modifier` avec le signe moins, comme {usual}.",
)
_ITSELF = Reason(
    "own_target",
    "A combatant neither holds nor aims at itself. Name another.",
    "Un combattant ne peut ni se tenir ni se viser lui-même. Nommez-en un autre.",
)


def conditions_as_sent(combatant: Combatant, pointer: str) -> tuple[Condition, ...]:
    checked: list[Condition] = []
    for index, each in enumerate(combatant.conditions):
        here = f"{pointer}/conditions/{index}"
        if any(repeats(earlier, each) for earlier in checked):
            raise _TWICE.at(f"{here}/code", code=each.code)
        if is_full_of(each.code, checked):
            raise TOO_MANY_RESTRAINTS.at(here, most=MAX_RESTRAINTS)
        checked.append(_checked(each, combatant, here))
    return tuple(checked)


def is_full_of(code: str, conditions: Iterable[Condition]) -> bool:
    return sum(each.code == code for each in conditions) >= MAX_RESTRAINTS


def _checked(sent: Condition, bearer: Combatant, pointer: str) -> Condition:
    rule = CONDITIONS[sent.code]
    for field, value in vars(sent).items():
        if value is not None and field not in ("code", "rounds", *rule.fields):
            raise _NOT_FOR_CODE.at(f"{pointer}/{field}", code=sent.code, field=field)
        if value is None and rule.fields.get(field):
            raise _NEEDED.at(f"{pointer}/{field}", code=sent.code, field=field)
    if sent.other is not None and sent.other == bearer.id:
        raise _ITSELF.at(f"{pointer}/other")
    if rule.default_penalty and (sent.modifier or 0) > 0:
        raise _NO_PENALTY.at(f"{pointer}/modifier", code=sent.code, usual=rule.default_penalty)
    return with_defaults(sent)
