"""Logs of real fights, played by a client that picks among the choices."""

from random import Random

from baraka import resolve
from baraka.api.catalog import catalog
from tests.support.api import request_content

GAMES = [path.split("/")[2] for path in catalog().batchable.routes if path.endswith("/fight")]


def recorded(game, route, request):
    path = f"/v1/{game}/{route}"
    return {"path": path, "request": request, "response": resolve(path, request)}


def fight_after(record):
    return record["response"]["result"]["fight"]


def played(game, steps, seed="log"):
    """The opening, then that many steps."""
    opening = {**request_content(f"/v1/{game}/fight")["example"], "seed": seed}
    log, random = [recorded(game, "fight", opening)], Random(seed)
    while len(log) <= steps:
        request = {"seed": f"{seed}:{len(log)}", "fight": fight_after(log[-1])}
        if action := _any_action(log[-1]["response"]["result"], random):
            log.append(recorded(game, "fight/act", {**request, "action": action}))
        else:
            log.append(recorded(game, "fight/next-round", request))
    return log


def _any_action(result, random):
    if result["winner"] or not result["turn"]["actors"]:
        return None
    ids = [each["id"] for each in result["fight"]["order"]]
    actions = []
    for choice in result["turn"]["choices"]:
        action = choice["action"]
        if choice["reason"] is None and action["type"] in ("wait", "dodge", "delay"):
            actions.append(action)
        elif choice["reason"] is None and action["type"] == "attack":
            actions += [{**action, "target": id_} for id_ in ids if id_ != action["actor"]]
    return random.choice(actions)
