import type { ArchivedFight } from "../../rules/autopilot/archive.ts";
import { MOST_ENTRIES, type Deed, type Entry } from "../../rules/voyage/logbook.ts";
import { joined, listOf, say, sayUnder, type Text } from "../core/text.ts";
import type { Viewer } from "../core/viewer.ts";

const sayLog = sayUnder("voyage.log");

type Foes = Extract<Deed, { readonly kind: "fight" }>["foes"];

function foesText(foes: Foes): Text | undefined {
  const names = foes.map(({ name, fate }) =>
    fate === "fighting" ? name : sayLog("foe", { name, fate: sayLog(fate) }),
  );
  return names.length > 0 ? sayLog("foes", { foes: listOf(names) }) : undefined;
}

/** `secret` is for the GM alone. */
function toldOf(deed: Deed): { readonly text: Text; readonly secret?: Text | undefined; readonly author?: string } {
  switch (deed.kind) {
    case "note":
      return { text: deed.text, author: deed.author };
    case "milestone":
      return { text: say(`milestone.${deed.size}`) };
    case "boarding":
      return { text: sayLog("boarding", { place: deed.place, result: sayLog(deed.result) }) };
    case "fight": {
      const fight = sayLog("fight", { place: deed.place, count: deed.rounds, result: sayLog(deed.result) });
      return {
        text: joined([fight, foesText(deed.foes.filter(({ hidden }) => !hidden))]),
        secret: foesText(deed.foes.filter(({ hidden }) => hidden)),
      };
    }
    case "jump":
      return {
        text: sayLog("jump", { name: deed.name, result: say(`outcome.${deed.outcome}`) }),
        secret: deed.trouble && say(`voyage.trouble.${deed.trouble}`),
      };
  }
}

/** The latest line first. Of the `fights` that the reader may watch, one that wrote no line is given one. */
export function logbookView(
  { id: reader, isGm }: Viewer,
  entries: readonly Entry[],
  fights: readonly ArchivedFight[] = [],
) {
  const lines = entries
    .filter(({ audience }) => isGm || audience.length === 0 || audience.includes(reader))
    .map(({ id, time, audience, deed }) => {
      const { text, author, secret } = toldOf(deed);
      const replay = fights.find(({ endings }) => endings.some((ending) => id.split(" ")[0] === ending))?.id;
      return { id, time, text, author, secret: isGm ? secret : undefined, isPrivate: audience.length > 0, replay };
    });
  const unwritten = fights
    .filter(({ id }) => !lines.some(({ replay }) => replay === id))
    .map(({ id, time, name, isShared }) => ({
      time,
      text: say("archive.line", { name }),
      isPrivate: !isShared,
      replay: id,
    }));
  return {
    lines: [...lines, ...unwritten].sort((one, other) => one.time - other.time).reverse(),
    canStrike: isGm,
    limit: say("voyage.logLimit", { most: MOST_ENTRIES }),
  };
}
