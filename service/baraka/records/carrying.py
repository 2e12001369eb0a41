"""Carries a changed fight into the later records of its log, for `baraka verify --update`."""

import hashlib
import json
import re
from dataclasses import dataclass, replace
from typing import Any

import orjson

from baraka.api.call import Call
from baraka.api.catalog import catalog
from baraka.api.encoding import encode
from baraka.api.problems import ProblemError
from baraka.api.verify.chain import Chain
from baraka.api.verify.compare import differences
from baraka.core.language import Language, one_line
from baraka.core.refusal import Refusal
from baraka.records.checking import CheckResult, check
from baraka.records.reading import Entry, read_line
from baraka.records.recording import NotRecorded, updated_record

# A fight is held as JSON, with the defaults and spellings of a response.
Fight = dict[str, Any]

_FIGHT_ROUTE = re.compile(r"/v1/(?P<game>[^/]+)/fight(/|$)")


@dataclass(frozen=True)
class _Step:
    """A record that gives a fight."""

    line: int
    fight: Fight
    # This is the part of the fight that the record holds, and None if it holds all of it.
    excerpt: object
    # This is true if the record's own fight was replaced by a newer one.
    carried: bool


@dataclass(frozen=True)
class Update:
    """What becomes of one record. It stays as it is when there is no `text`."""

    result: CheckResult
    text: str | None = None
    # This is the line of the record whose new fight it now sends.
    carried_from: int | None = None
    obstacle: str | None = None

    def report_lines(self) -> list[str]:
        """Describes the update, in lines that are safe to print."""
        lines = self.result.report_lines()
        if self.carried_from:
            lines.insert(0, f"It now sends the fight that line {self.carried_from} gives.")
        if self.obstacle:
            lines.append(one_line(f"Could not update: {self.obstacle}"))
        elif self.text and not lines:
            lines.append("Its fight has a field that was not recorded.")
        return lines


class Updater:
    """Updates the records of one log, in their order.

    A record that had sent the fight which an earlier one used to give now sends the fight which
    that one gives today. With `chained`, each step is taken to have sent the last step's fight.
    """

    def __init__(self, *, strict: bool, language: Language, chained: bool) -> None:
        self._strict, self._language = strict, language
        self._chain = Chain() if chained else None
        # The keys are digests of the fights that steps used to give, if they now give another.
        self._changed: dict[bytes, _Step] = {}
        self._last_by_game: dict[str, _Step] = {}

    def update(self, entry: Entry) -> Update:
        logged = now = self._check(entry)
        game, source, text, obstacle = _game_of(logged), None, None, None
        try:
            if game and (source := self._source(game, logged)):
                request = entry.record["request"] | {"fight": source.fight}
                now = self._check(replace(entry, record=entry.record | {"request": request}))
            fight = self._remember(game, logged, now, carried=bool(source)) if game else None
            if not now.error and (source or fight or now.differences):
                text = updated_record(now, strict=self._strict, whole_fight=fight)
        except NotRecorded as why:
            obstacle = str(why)
        if self._chain:
            # An updated refusal may now be a step, so the chain follows the record as rewritten.
            final = self._check(read_line(text)) if text else now
            if final.replay and (broken := self._chain.follow(final.replay)):
                now = replace(now, differences=[broken, *now.differences])
                obstacle = obstacle or "The fight is not whole."
        return Update(now, text, source.line if source else None, obstacle)

    def _check(self, entry: Entry) -> CheckResult:
        return check(entry, strict=self._strict, language=self._language)

    def _source(self, game: str, logged: CheckResult) -> _Step | None:
        """Finds the step whose fight this record should send in place of its own, if any."""
        sent = self._read(game, _at(logged.entry.record, "request", "fight"))
        if sent is None:
            return None
        last, is_step = self._last_by_game.get(game), _fight_given(logged) is not None
        if source := self._changed.get(_digest(game, sent)):
            # A step that already sends the new fight was inserted, and the next one follows it.
            return last if self._chain and is_step and last and not last.carried else source
        if not last or sent == last.fight or sent["step"] != last.fight["step"]:
            return None
        if not is_step:
            # Odds and refusals are not steps, and may be about any fight.
            return None
        if self._chain:
            return last
        if _may_have_given(last, sent):
            raise NotRecorded(
                f"This is not the fight that line {last.line} gives, and that record does not hold "
                "the one it gave. If this is its next step, add --chained. If it stands alone, "
                "move it to another log."
            )
        return None

    def _remember(
        self, game: str, logged: CheckResult, now: CheckResult, *, carried: bool
    ) -> Fight | None:
        """Notes which fight takes the place of which. Gives the new one if the record needs it.

        A record that held the whole fight must go on holding all of it, new fields included.
        Otherwise the next update could not tell which records had sent it.
        """
        fight = _fight_given(now)
        if fight is None:
            return None
        held = _at(now.entry.record, "response", "result", "fight")
        whole = fight if held == fight else self._read(game, held)
        step = _Step(now.entry.line, fight, None if whole else held or {}, carried)
        self._last_by_game[game] = step
        for old in (whole, _fight_given(logged)):
            if old:
                self._changed[_digest(game, old)] = step
        self._changed.pop(_digest(game, fight), None)
        return fight if whole and whole != fight else None

    def _read(self, game: str, fight: object) -> Fight | None:
        """Gives the fight as a route reads it, or None if it is not whole and valid."""
        if fight is None:
            return None
        schema = catalog().routes[f"/v1/{game}/fight/edit"].request
        try:
            request: Any = schema.read({"fight": fight}, Call(strict=self._strict))
        except (ProblemError, Refusal):
            return None
        read: Fight = orjson.loads(encode(request.fight))
        return read


def _game_of(result: CheckResult) -> str | None:
    """Gives the id of the game, if this is a record of one of its fight routes."""
    route = result.replay.route if result.replay else None
    found = _FIGHT_ROUTE.match(route.path) if route else None
    return found["game"] if found else None


def _fight_given(result: CheckResult) -> Fight | None:
    """A record of a refusal gave no fight for later steps to send, even if it succeeds today."""
    if result.replay is None or result.replay.record.status != 200:
        return None
    fight: Fight | None = _at(result.replay.response, "result", "fight")
    return fight


def _may_have_given(step: _Step, sent: Fight) -> bool:
    if step.excerpt is None or any(differences(step.excerpt, sent)):
        return False
    ids = {each["id"] for each in step.fight["combatants"]}
    return any(each["id"] in ids for each in sent["combatants"])


def _digest(game: str, fight: Fight) -> bytes:
    return hashlib.sha256(json.dumps([game, fight], sort_keys=True).encode()).digest()


def _at(value: object, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
