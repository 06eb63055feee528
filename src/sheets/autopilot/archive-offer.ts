import { sceneOfCard } from "../../documents/boarding/orders.ts";
import { stageOf } from "../../documents/boarding/secrecy.ts";
import { cardOf, type Card } from "../../documents/referee/cards.ts";
import { referee } from "../../documents/referee/foundry.ts";
import { isFightOver } from "../../documents/ship/fight-end.ts";
import { storedAt } from "../../documents/stored.ts";
import { text } from "../../documents/text.ts";
import { isRepeat } from "../forms/controls.ts";
import { decorateTracker } from "../tracker.ts";

// Where a fight ends, the GM is offered to put it away. Each offer is the uuid of the fight's place.

/** An offer is asked for at every change, so it reads only this many cards. The replay window lists every fight. */
const RECENT = 30;
const IN_TRACKER = "deimos-put-away";

function offer(place: string, isOver: boolean, isOfFight: (card: Card) => boolean): string | undefined {
  const isFound = (id: string) => {
    const card = cardOf(game.messages.get(id));
    return card?.status === "applied" && isOfFight(card);
  };
  return game.user.isGM && isOver && referee.cardIds().slice(-RECENT).findLast(isFound) ? place : undefined;
}

export function offerOfMission(scene: Scene.Implementation): string | undefined {
  return offer(
    scene.uuid,
    stageOf(scene) === "over",
    (card) => sceneOfCard(card) === scene && card.events.some(({ type }) => type === "verdict"),
  );
}

export function offerOfBattle(item: Item.Implementation): string | undefined {
  const isOfBattle = (card: Card) =>
    card.game === "mass" && card.changes.some(({ document }) => document === item.uuid);
  return offer(item.uuid, storedAt(item, "system.phase") === "over", isOfBattle);
}

function offerOfShipFight(scene: Scene.Implementation): string | undefined {
  const joined = scene.tokens.map(({ actor }) => actor && storedAt(actor, "system.turn.fight"));
  const fights = joined.filter((fight) => typeof fight === "string").filter(Boolean);
  const isOver = fights.length > 0 && fights.every((fight) => isFightOver(scene, fight));
  return offer(scene.uuid, isOver, ({ events }) =>
    events.some(({ type, ship }) => type === "turnStarted" && String(ship).startsWith(scene.uuid)),
  );
}

async function putAway(event: MouseEvent, { dataset }: HTMLElement): Promise<void> {
  if (!isRepeat(event)) await (await import("./archiving.ts")).askToPutAway(({ place }) => place === dataset.place);
}

/** The actions of a board that has the `put-away` partial. */
export const ARCHIVE_ACTIONS = { putAway };

export function offerInTracker(): void {
  decorateTracker((tracker) => {
    const place = game.user.isGM && canvas.scene ? offerOfShipFight(canvas.scene) : undefined;
    const old = tracker.querySelector(`.${IN_TRACKER}`);
    if (old?.querySelector("button")?.dataset.place === place) return;
    old?.remove();
    if (!place) return;
    const box = Object.assign(document.createElement("div"), { className: `deimos deimos-boards ${IN_TRACKER}` });
    const button = box.appendChild(Object.assign(document.createElement("button"), { type: "button" }));
    button.append(text("archive.putAway"));
    Object.assign(button.dataset, { place, tooltipText: text("archive.hint") });
    button.addEventListener("click", (event) => void putAway(event, button));
    const header = tracker.querySelector(".combat-tracker-header");
    if (header) header.after(box);
    else tracker.prepend(box);
  });
}
