import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inOrder, unfinishedRound } from "../../service/baraka/playground/page/state/encounter.js";
import { readEncounter } from "../../service/baraka/playground/page/state/saved.js";

const released = (name) =>
  readFileSync(new URL(`../e2e/playground/released/${name}.json`, import.meta.url), "utf8");
const good = {
  format: "baraka-encounter",
  version: 2,
  system: "epsilon",
  combatants: [{ id: "a", reaction: 1 }],
};
const read = (changes) => readEncounter(JSON.stringify({ ...good, ...changes }));

for (const game of ["epsilon", "eclipse-phase"]) {
  for (const stage of ["before", "opened", "mid-round"]) {
    test(`version 1 opens whole: ${game}, ${stage}`, () => {
      const text = released(`${game}-${stage}`);
      const old = JSON.parse(text);
      const now = readEncounter(text);
      const full = ({ id }) => (game === "epsilon" ? { max_hp: old.full_health[id] } : {});
      assert.deepEqual(
        now.combatants,
        old.combatants.map((one) => ({ ...one, ...full(one) })),
      );
      assert.deepEqual([now.version, now.options, now.log], [2, old.options, old.log]);
      assert.deepEqual([now.round ?? 0, now.order ?? []], [old.round, old.order]);
      assert.equal(unfinishedRound(now), now.log[1]);
      const ids = inOrder(now).map(({ id }) => id);
      assert.deepEqual(
        ids.slice(0, old.order.length),
        old.order.map(({ id }) => id),
      );
      assert.deepEqual(readEncounter(JSON.stringify(now)), now);
    });
  }
}

test("a round that was played whole is not offered again", () => {
  const old = JSON.parse(released("epsilon-opened"));
  const [round, initiative] = old.log;
  const played = { ...round, request: { ...round.request, round: 2 } };
  assert.equal(unfinishedRound({ ...old, log: [initiative, played] }), undefined);
  assert.equal(unfinishedRound({ ...old, round: 0 }), undefined);
});

test("numbers may be written as text, and an id as a number", () => {
  const encounter = read({ version: "1", round: "3", combatants: [{ id: 7, hp: 0 }] });
  assert.deepEqual([encounter.round, encounter.combatants], [3, [{ id: "7", hp: 0 }]]);
});

const record = { path: "/v1/epsilon/fight", request: {}, response: { result: {}, rolls: [] } };
for (const [changes, message] of [
  [{ option: {} }, "`option`. Did you mean `options`?"],
  [{ logs: [] }, "`logs`. Did you mean `log`?"],
  [{ notes: "" }, "`notes`. It may have"],
  [{ version: 3 }, "version 3"],
  [{ version: true }, "`/version`"],
  [{ version: 0 }, "`/version`"],
  [{ system: "chess" }, "`/system`"],
  [{ options: [] }, "`/options`"],
  [{ combatants: [{ id: "a" }, { name: "B" }] }, "`/combatants/1/id` (combatant 2)"],
  [{ log: [record, { ...record, response: {} }] }, "`/log/1/response/result` (log entry 2)"],
  [{ log: [{ ...record, path: "/v1/eclipse-phase/fight" }] }, "`/log/0/path`"],
  [{ order: [{ id: "a", rank: -1 }] }, "`/order/0/rank`"],
  [{ fight: { combatants: [] } }, "both a `fight` and `combatants`"],
]) {
  test(`refused: ${JSON.stringify(changes).slice(0, 50)}`, () => {
    assert.throws(
      () => read(changes),
      (error) => error.message.includes(message),
    );
  });
}

test("a text that is not JSON is refused, with the parser's own cause", () => {
  assert.throws(() => readEncounter('{"a": 1 "b": 2}'), /It is not JSON.*position 8/);
});
