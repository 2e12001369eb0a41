"""Checks that each step in a log sends the fight that the step before it gave."""

from typing import Any

import orjson

from baraka.api.encoding import encode
from baraka.api.problems import step
from baraka.api.verify.compare import Difference
from baraka.api.verify.replay import Replay
from baraka.core.language import Text

_NO_START = Text(
    "This fight has no start. A record of `fight`, which gives step 0, must come before it.",
    "Ce combat n'a pas de début. Un enregistrement de `fight`, qui donne l'étape 0, doit précéder.",
)
_STARTED_TWICE = Text(
    "This very fight has just been started: the record is repeated.",
    "Ce même combat vient de commencer : l'enregistrement est répété.",
)
_AHEAD = Text(
    "This plays from step {sent}, and the fight was at step {given}: a step is missing or late.",
    "Ceci part de l'étape {sent}, et le combat en était à {given} : une étape manque ou tarde.",
)
_BEHIND = Text(
    "This plays from step {sent}, and the fight was at step {given}: it is repeated or late.",
    "Ceci part de l'étape {sent}, et le combat en était à {given} : c'est répété ou en retard.",
)
_CHANGED = Text(
    "This is not the fight that step {given} gave. Only `fight/edit` may change it between steps.",
    "Ce n'est pas le combat que l'étape {given} a donné. Seul `fight/edit` peut le modifier.",
)


class Chain:
    """Follows a log's fights. One lasts until another of its game starts, or the log ends."""

    def __init__(self) -> None:
        self.fights = self.edits = 0
        # This holds the fight that each game's last step gave. The key is the response's `rules`.
        self._last: dict[str, Any] = {}

    def follow(self, replayed: Replay) -> Difference | None:
        """Gives the broken link, if any. Odds, refusals and other routes are not links."""
        fight = replayed.response.get("result", {}).get("fight")
        if fight is None or replayed.route is None or replayed.record.status != 200:
            return None
        game = replayed.response["rules"]
        given, self._last[game] = self._last.get(game), fight
        read = getattr(replayed.reply.request, "fight", None)
        if read is None:
            self.fights += 1
            repeated = Difference("/path", replayed.record.path, None, _STARTED_TWICE)
            return repeated if fight == given else None
        # The fight is compared as it was read, so defaults and other spellings change nothing.
        sent = orjson.loads(encode(read))
        self.edits += replayed.route.path.endswith("/edit") and fight["step"] != sent["step"]
        return _broken_link(sent, given)

    def end_log(self) -> None:
        self._last.clear()


def _broken_link(sent: Any, given: Any) -> Difference | None:
    if given is None:
        return Difference("/request/fight/step", sent["step"], None, _NO_START)
    if sent == given:
        return None
    steps = {"sent": sent["step"], "given": given["step"]}
    if sent["step"] != given["step"]:
        why = _AHEAD if sent["step"] > given["step"] else _BEHIND
        return Difference("/request/fight/step", sent["step"], given["step"], why.fill(**steps))
    return Difference(*_first_change("/request/fight", sent, given), _CHANGED.fill(**steps))


def _first_change(pointer: str, sent: Any, given: Any) -> tuple[str, object, object]:
    """Finds the first value that differs. Unlike in a recorded response, every key counts."""
    inside: list[tuple[str | int, Any, Any]] = []
    if isinstance(sent, dict) and isinstance(given, dict):
        inside = [(key, sent.get(key), given.get(key)) for key in given | sent]
    elif isinstance(sent, list) and isinstance(given, list) and len(sent) == len(given):
        inside = [(index, item, given[index]) for index, item in enumerate(sent)]
    for key, one, other in inside:
        if one != other:
            return _first_change(pointer + step(key), one, other)
    return pointer, sent, given
