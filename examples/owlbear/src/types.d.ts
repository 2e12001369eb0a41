// The extension's types, for `make lint`. The API's are generated from the spec.

import type { Item, Player } from "@owlbear-rodeo/sdk";
import type { components } from "baraka-api";
import type { en } from "./locales/en.js";

type Schemas = components["schemas"];
type Either<Name extends "Fight" | "FightChoice" | "FightView" | "FightResult"> =
  Schemas[`Epsilon${Name}`] | Schemas[`EclipsePhase${Name}`];

declare global {
  /** JSON whose shape depends on the game, or that comes from a user. */
  // biome-ignore lint/suspicious/noExplicitAny: named once, so that its uses can be found
  type Unchecked = any;
  /** Fields as they were typed, which Baraka has yet to check. */
  type Draft = Record<string, Unchecked>;

  type Language = "en" | "fr";
  type Word = keyof typeof en;
  type Token = Item & { text?: { plainText: string } };
  type Member = Pick<Player, "id" | "role" | "selection">;

  type Combatant = Draft & { id: string };
  type Choice = Either<"FightChoice">;
  type Fight = Omit<Either<"Fight">, "combatants"> & { combatants: Combatant[] };
  type View = Omit<Either<"FightView">, "combatants"> & { combatants: Combatant[] };
  type Result = Pick<Either<"FightResult">, "turn" | "winner"> & { fight: Fight; views?: View[] };
  type Answer = { result: Result; summary: string };
  type Stranger = Schemas["OtherCombatant"];
  /** For each list of `/rules`, the label of each code. */
  type Labels = Record<string, Record<string, string> | undefined>;

  /** A fight after one call, with the seed of the next. `told` is by language, then by audience. */
  type Step = { fight: Fight; seed: string; told: Record<string, Record<string, string>> };
  type Saved = { version: 1; game: string; steps: Step[] };

  /** What a panel draws: one side's view, or the whole fight in the same shape. */
  type Board = Omit<View, "side" | "events" | "summary" | "choices"> & {
    choices?: Choice[];
    log: string[];
  };
  /** What the game master sends a player. */
  type News = { game: string; labels: Labels; side: string; isFighting: boolean; board?: Board };
  /** A choice's `action`, with the fields that were filled in, for the fight at `step`. */
  type Move = { step: number; action: Choice["action"]; values: Draft };

  type Keys = { publicKey: string; privateKey: CryptoKey };
  /** The sender's public key, with a word for everyone or a letter for each connection. */
  type Envelope = { key: string; word?: string; sealed?: Record<string, string> };
  /** As much of an envelope as one broadcast holds. */
  type Part = { index: number; count: number; text: string };

  interface Field {
    path: string;
    label: string;
    kind?: "flag" | "menu" | "several" | "spot" | "spots";
    /** Codes and their labels. */
    options?: Record<string, string>;
  }

  /** `list` names the list of `/rules` that gives its options. */
  type FieldPlan = Pick<Field, "kind"> & { list?: string };

  /** `outOf` is the path of its full value. At `unless`, it is not worth showing. */
  type FigurePlan = { outOf?: string; unless?: string | number };

  type Content = Node | string | false | null | undefined | Content[];
}
