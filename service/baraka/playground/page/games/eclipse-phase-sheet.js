// The sheet of an Eclipse Phase combatant. Figures may be typed as the book prints them: the
// service reads them, and the sheet then shows what it understood.

import { at, choice, count, flag, optional, present, score, several, text } from "../fields.js";
import { choicesOf, t } from "../language.js";
import { cellsOf } from "./eclipse-phase-row.js";

/** @typedef {Required<EclipsePhase["Rules"]>} Rulebook */

const RANGES = ["short", "medium", "long", "extreme"];

/** @type {(rules: Rulebook, draft: Draft, others: Option[]) => Group[]} */
export function sheet(rules, draft, others) {
  const zero = { placeholder: "0" };
  const derived = { placeholder: t("derived") };
  /** @type {(armor: Draft) => string} */
  const show = ({ energy = 0, kinetic = 0 }) => `${energy}/${kinetic}`;
  const spares = (draft.other_weapons ?? []).map(
    (/** @type {Draft} */ _, /** @type {number} */ index) => `other_weapons/${index}`,
  );
  const held = draft.weapon ? ["weapon"] : [];
  return [
    {
      title: t("group.scores"),
      fields: [
        ...["skill", "fray", "parry", "somatics", "intuition", "reflexes"].map((key) => score(key)),
        score("initiative_score", derived),
        count("speed", { placeholder: "1" }),
      ],
      more: [
        ...["freerunning", "unarmed", "medicine"].map((key) => score(key)),
        ...["action_modifier", "shock_modifier"].map((key) => score(key, zero)),
        ...["ignored_wounds", "ignored_traumas"].map((key) => count(key, zero)),
      ],
    },
    {
      title: t("group.body"),
      fields: [
        count("durability", { placeholder: t("untracked") }),
        count("wound_threshold", derived),
        text("armor", { label: t("field.armor_pair"), placeholder: "6/8", show, wide: true }),
        choice("morph", choicesOf(rules.morphs), { wide: true }),
        count("moxie", { placeholder: t("untracked") }),
      ],
    },
    {
      title: t("group.state"),
      fields: [
        ...["damage_taken", "wounds", "traumas"].map((key) => count(key, zero)),
        choice("cover", optional(t("none"), choicesOf(rules.covers))),
        choice("status", choicesOf(rules.statuses), {
          whole: true,
          hint: (draft.status ?? "active") === "active" ? undefined : t("status.hint"),
          objection: (kept, { status }, before) =>
            status !== before.status && status !== kept.status && t("status.overruled"),
        }),
        ...["full_defense", "defenseless", "surprised", "prone"].map((key) => flag(key)),
        flag("ambushed", { whole: true }),
      ],
      tools: [{ id: "add-condition", label: t("editor.add_condition"), apply: addCondition }],
    },
    ...(draft.conditions ?? []).map((/** @type {Draft} */ one, /** @type {number} */ index) =>
      conditionGroup(rules, one, index, others),
    ),
    ...[...held, ...spares].map((path) => weaponGroup(rules, at(draft, path), path)),
    { fields: [], tools: [{ id: "add-weapon", label: t("editor.add_weapon"), apply: addWeapon }] },
  ];
}

/** @type {(rules: Rulebook, weapon: Draft, path: string) => Group} */
function weaponGroup(rules, weapon, path) {
  const of = (/** @type {string} */ key) => `${path}/${key}`;
  // A melee weapon has no use for some fields. One that is filled in stays in sight all the same.
  const isRanged = weapon.kind === "ranged";
  const shows = (/** @type {string} */ key) =>
    isRanged || Boolean(weapon[key]) || weapon[key] === 0;
  const hasModes = isRanged || [weapon.modes ?? []].flat().some((mode) => mode !== "single_shot");
  const kinds = choicesOf(rules.weapon_kinds);
  /** @type {(ranges: Draft) => string} */
  const show = (ranges) =>
    (ranges.minimum ? `${ranges.minimum}-` : "") + RANGES.map((band) => ranges[band]).join("/");
  const index = Number(path.split("/")[1] ?? -1);
  const modes = several(of("modes"), choicesOf(rules.modes), {
    implies: () => weapon.printed_modes && { [of("printed_modes")]: undefined },
  });
  const printed = text(of("printed_modes"), {
    placeholder: "SA, BF, FA",
    pointer: of("modes"),
    wide: true,
    implies: () => weapon.modes && { [of("modes")]: undefined },
  });
  const row = text(of("row"), {
    placeholder: t("row.example"),
    whole: true,
    implies(line) {
      const cells = Object.entries(cellsOf(line) ?? {});
      return Object.fromEntries(cells.map(([key, cell]) => [of(key), cell]));
    },
  });
  return {
    title: t(index < 0 ? "group.weapon_held" : "group.weapon_spare"),
    fields: present([
      (!weapon.name || weapon.row) && row,
      text(of("name"), { wide: true }),
      choice(of("kind"), kinds, {
        implies: (kind) => kind === "melee" && { [of("modes")]: undefined },
      }),
      choice(of("damage_type"), choicesOf(rules.damage_types)),
      text(of("damage"), { placeholder: "2d10 + 2", wide: true }),
      score(of("armor_penetration"), { placeholder: "0" }),
      score(of("skill"), { placeholder: t("as_above") }),
      hasModes && modes,
      hasModes && printed,
      shows("ranges") && text(of("ranges"), { placeholder: "10/30/50/70", show, wide: true }),
      shows("ammo") && count(of("ammo"), { placeholder: t("untracked") }),
      shows("capacity") && count(of("capacity")),
      shows("reloads") && count(of("reloads"), { placeholder: t("unlimited") }),
    ]),
    more: present([
      ...["smartlink", "thrown", "beam", "cone"].map((key) => shows(key) && flag(of(key))),
      ...["shock", "harmless", "disabled"].map((key) => flag(of(key))),
      text(of("ignites"), { placeholder: "1d10" }),
      shows("blast") && count(of("blast/radius"), { placeholder: t("blast.none"), wide: true }),
      shows("blast") && count(of("blast/falloff"), { placeholder: "2", wide: true }),
      shows("ammunition") && several(of("ammunition"), choicesOf(rules.ammunition)),
    ]),
    tools: [
      index >= 0 && {
        id: `hold-${index}`,
        label: t("editor.hold"),
        apply: (draft) => hold(draft, index),
      },
      {
        id: `remove-${index}`,
        label: t("editor.remove_weapon"),
        apply: (draft) => drop(draft, index),
      },
    ],
  };
}

/** @type {(rules: Rulebook, condition: Draft, index: number, others: Option[]) => Group} */
function conditionGroup(rules, condition, index, others) {
  const of = (/** @type {string} */ key) => `conditions/${index}/${key}`;
  const used = rules.conditions.find(({ code }) => code === condition.code)?.fields ?? [];
  const all = {
    rounds: count(of("rounds")),
    modifier: score(of("modifier")),
    eases_every: count(of("eases_every")),
    damage: text(of("damage"), { placeholder: "1d10" }),
    other: choice(of("other"), optional(t("target.none"), others), { wide: true }),
  };
  const implies = () => Object.fromEntries(Object.keys(all).map((key) => [of(key), undefined]));
  /** @param {Draft} draft */
  const end = (draft) => {
    draft.conditions.splice(index, 1);
    return undefined;
  };
  return {
    title: t("field.code"),
    fields: [
      choice(of("code"), choicesOf(rules.conditions), { wide: true, implies }),
      ...Object.entries(all).flatMap(([key, field]) => (used.includes(key) ? field : [])),
    ],
    tools: [{ id: `end-${index}`, label: t("editor.end_condition"), apply: end }],
  };
}

/** @param {Draft} draft */
function addCondition(draft) {
  draft.conditions = [...(draft.conditions ?? []), { code: "impaired" }];
  return `conditions/${draft.conditions.length - 1}/code`;
}

/** @param {Draft} draft */
function addWeapon(draft) {
  if (!draft.weapon) {
    draft.weapon = { kind: "ranged" };
    return "weapon/row";
  }
  draft.other_weapons = [...(draft.other_weapons ?? []), { kind: "ranged" }];
  return `other_weapons/${draft.other_weapons.length - 1}/row`;
}

/** @type {(draft: Draft, index: number) => string} */
function hold(draft, index) {
  [draft.weapon] = draft.other_weapons.splice(index, 1, ...present([draft.weapon]));
  return "weapon/name";
}

/** @type {(draft: Draft, index: number) => undefined} */
function drop(draft, index) {
  if (index < 0) draft.weapon = draft.other_weapons?.shift();
  else draft.other_weapons.splice(index, 1);
  return undefined;
}

/**
 * Whoever has several weapons needs an id for each, which the sheet never shows.
 * @type {(sheet: Draft) => any}
 */
export function fromSheet({ weapon, other_weapons: spares = [], ...rest }) {
  const all = present([weapon, ...spares]);
  const taken = new Set(all.map(({ id }) => id));
  const freeId = () => {
    let number = 1;
    while (taken.has(`weapon-${number}`)) number += 1;
    taken.add(`weapon-${number}`);
    return `weapon-${number}`;
  };
  /** @param {Draft} one */
  const read = ({ printed_modes, row: _row, ...one }) => {
    const id = one.id ?? (spares.length > 0 ? freeId() : undefined);
    // With no name, its buttons would show its id.
    const name = one.name ?? id?.replace(/^weapon-/, `${t("group.weapon")} `);
    return { ...one, id, name, modes: printed_modes ?? one.modes };
  };
  const others = spares.length > 0 ? spares.map(read) : undefined;
  return { ...rest, weapon: weapon && read(weapon), other_weapons: others };
}
