import { freeHand } from "../../documents/boarding/orders.ts";
import {
  isConcealed,
  isFighter,
  isFighting,
  isOffDeck,
  squadDataOf,
  stageOf,
} from "../../documents/boarding/secrecy.ts";
import { isNpc } from "../../documents/crew/npcs.ts";
import { onChange } from "../../documents/refresh.ts";
import { countMarker, isLost, LOST, stateMarkers, type Marker } from "../../presentation/boarding/markers.ts";
import { CRESCENT, crewBadges, npcBadges } from "../crew/markers.ts";
import { areMarkersHeld } from "../held-markers.ts";
import { registerBadges } from "../marked-token.ts";
import { CROSS, type Art, type Badges } from "../marker-art.ts";
import { PALETTE } from "../palette.ts";
import { SHAPES } from "../shapes.ts";

/** The GM's free hand can bring on a squad that is off the deck. */
function isPutAway({ document }: Token.Implementation): boolean {
  return isOffDeck(document) && !freeHand.isOn;
}

export const SIDE_COLOURS = { attacker: PALETTE.course, defender: "#ffb454" } as const;

/** Each marker has its own shape, so colour is never needed. */
const ART: Readonly<Record<Marker["kind"], Art>> = {
  attacker: { path: SHAPES.disc, colour: SIDE_COLOURS.attacker },
  defender: { path: SHAPES.level, colour: SIDE_COLOURS.defender },
  reserve: { path: "M18 8H82L56 50L82 92H18L44 50Z", colour: PALETTE.altitude },
  hidden: CRESCENT,
  detected: { path: "M50 6L96 90H4Z", colour: PALETTE.faults, numeral: "!" },
  fleeing: { path: "M5 50L48 10V34H94V66H48V90Z", colour: PALETTE.paper },
  engaged: { path: "M50 3L61 33L92 22L74 50L92 78L61 67L50 97L39 67L8 78L26 50L8 22L39 33Z", colour: PALETTE.damage },
  ambushing: { path: "M50 3L66 56H82V70H58V96H42V70H18V56H34Z", colour: "#d79bff" },
  watching: { path: "M4 50Q50 0 96 50Q50 100 4 50ZM50 36A14 14 0 1 0 50.1 36Z", colour: "#9be564" },
  grounded: { path: "M6 20H94L50 66ZM6 76H94V92H6Z", colour: PALETTE.altitude },
  stunned: { path: "M60 3L14 58H44L36 97L86 40H54Z", colour: PALETTE.faults },
  shaken: { path: "M5 40L28 20L50 40L72 20L95 40V76L72 56L50 76L28 56L5 76Z", colour: PALETTE.faults },
  immobilised: { path: SHAPES.hexagon, colour: PALETTE.damage, numeral: "–" },
};

/** A marker with its picture, for a token or for the `badge` partial. */
export function badgeOf({ kind, ...marker }: Marker) {
  return { ...ART[kind], ...marker };
}

function squadBadges(token: TokenDocument.Implementation): Badges {
  const [{ actor }, squad] = [token, squadDataOf(token)];
  const isDeployed = isFighter(token) && stageOf(token.parent) !== "setup";
  if (actor && isNpc(actor) && !isDeployed && !(squad && isLost(squad))) return npcBadges(actor);
  if (!squad) return {};
  if (isLost(squad)) return { middle: { ...CROSS, label: LOST } };
  const [topLeft, topRight, bottomLeft] = stateMarkers(squad).map(badgeOf);
  return { bottomRight: badgeOf(countMarker(squad)), topLeft, topRight, bottomLeft };
}

/** A character in a mission keeps their own markers, beside their squad's states. */
function characterBadges(token: TokenDocument.Implementation): Badges {
  const squad = isFighting(token) && squadDataOf(token);
  const [topLeft, topRight] = squad ? stateMarkers(squad).map(badgeOf) : [];
  return { ...crewBadges(token), ...(topLeft && { topLeft }), ...(topRight && { topRight }) };
}

/** Gives squads their badges, and hides one that has not been found, or that is in reserve or lost. */
export function registerSquadTokens(): void {
  registerBadges("squad", squadBadges);
  registerBadges("crew", characterBadges);
  const Base: typeof foundry.canvas.placeables.Token = CONFIG.Token.objectClass;
  CONFIG.Token.objectClass = class SquadToken extends Base {
    override get isVisible(): boolean {
      // A squad that is lost stays until the shots that kill it are seen to land.
      const lingers = this.visible && areMarkersHeld(this.document);
      return !isConcealed(this.document) && (lingers || !isPutAway(this)) && super.isVisible;
    }

    protected override _isVisionSource(): boolean {
      return !isOffDeck(this.document) && super._isVisionSource();
    }
  };
  onChange(() => {
    for (const token of canvas.ready ? (canvas.tokens?.placeables ?? []) : []) {
      if (["squad", "crew"].includes(token.actor?.type ?? ""))
        token.renderFlags.set({ refreshVisibility: true, refreshEffects: true });
      // The keyboard would still move it, and so would a drag of the others.
      if (token.controlled && isPutAway(token)) token.release();
    }
  });
}
