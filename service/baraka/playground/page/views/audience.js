// The players' screen, from the game master's side: which side it shows, and what it is sent.

import { BASE_URL } from "../api.js";
import { buttons, form, h, hint } from "../dom.js";
import { choice, heldBy } from "../fields.js";
import { language, t } from "../language.js";
import { sideName, sidesOf } from "../names.js";
import { combatantsOf } from "../state/encounter.js";
import { configure, store } from "../state/store.js";
import { audienceAmong, isStale, standing } from "../state/turn.js";
import { controls } from "./controls.js";
import { openDialog } from "./dialog.js";

const channel = new BroadcastChannel("baraka.players");
// A screen that has just opened asks for the view.
channel.addEventListener("message", ({ data }) => data === "hello" && showAudience());

export function chooseAudience() {
  const { game, encounter, settings } = store;
  const everyone = combatantsOf(encounter);
  const sides = sidesOf(everyone).map((code) => ({ code, label: sideName(everyone, code) }));
  const field = choice("side", sides, { spread: true, whole: true, label: t("players.side") });
  const draft = { side: audienceAmong(game, everyone) };
  const show = () => {
    configure({ audience: { ...settings.audience, [game.id]: heldBy(field, draft) } });
    dialog.close();
    open(`${BASE_URL}/static/page/players.html`, "baraka-players", "popup,width=1100,height=720");
  };
  const dialog = openDialog(
    { id: "players", title: t("players.title") },
    form(
      {},
      show,
      controls([field], draft, { id: "players" }),
      hint(t("players.hint")),
      buttons(h("button", { class: "primary" }, t("players.open"))),
    ),
  );
}

/** Sends the screen its side's view as the service wrote it, and nothing else of the fight. */
export function showAudience() {
  const { game, encounter, table, settings } = store;
  if (settings.audience[game.id] === undefined || isStale()) return;
  const side = audienceAmong(game, combatantsOf(encounter));
  const view = standing()?.views?.find((one) => one.side === side);
  const lines = table.present.seen.filter((one) => one.side === side).map((one) => one.summary);
  /** @type {Showing} */
  const showing = { system: game.id, language: language(), view, lines };
  channel.postMessage(showing);
}
