import type { Zone } from "../../rules/ship/battlefield.ts";
import { isInPlay } from "../../rules/ship/standing.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "../../rules/ship/vocabulary.ts";
import { joined, signed, type Text } from "../core/text.ts";
import { sideText } from "../ship/side-names.ts";
import { isKnown, isToCome, NO_OBJECTIVES, say, shipsNamed, wavesToCome, type ObjectivesView } from "./view.ts";

export interface ShownZone {
  readonly zone: Zone;
  readonly side: string;
  readonly label: Text;
  readonly isEntry: boolean;
}

/** A ship that `side`'s objective names. */
export interface NamedShip {
  readonly ship: string;
  readonly side: string;
  readonly label: Text;
  readonly isTarget: boolean;
}

const level = (altitude: number) => (altitude === 0 ? "0" : signed(altitude));

function labelOf(title: Text, { bottom, top }: Zone): Text {
  const hasBand = bottom > LOWEST_ALTITUDE || top < HIGHEST_ALTITUDE;
  return joined([title, hasBand && say("zone.band", { bottom: level(bottom), top: level(top) })], "\n");
}

/** The GM also sees the entry of reinforcements that have no ship yet. */
export function zonesOf(view: ObjectivesView): ShownZone[] {
  const { objectives = NO_OBJECTIVES } = view.battle;
  const goals = objectives.sides.flatMap(({ side, objective }) => {
    if (!objective || !("zone" in objective)) return [];
    const { zone, kind } = objective;
    return {
      zone,
      side,
      label: labelOf(joined([sideText(side, objectives.sides), say(`zone.${kind}`)], "\n"), zone),
      isEntry: false,
    };
  });
  const empty = objectives.reinforcements.filter(({ ships }) => view.viewer.isGm && ships.length === 0);
  const entries = [...wavesToCome(view), ...empty.map((wave) => ({ ...wave, side: "" }))].map(
    ({ zone, side, round }) => ({
      zone,
      side,
      label: labelOf(say("wave", { round }), zone),
      isEntry: true,
    }),
  );
  return [...goals, ...entries];
}

export function namedShipsOf(view: ObjectivesView): NamedShip[] {
  return (view.battle.objectives?.sides ?? []).flatMap(({ side, objective }) => {
    if (!objective || !("ships" in objective)) return [];
    const { kind } = objective;
    return shipsNamed(view, objective.ships)
      .filter((ship) => isKnown(view, ship) && (isInPlay(view.battle, ship) || isToCome(view, ship)))
      .map(({ id }) => ({
        ship: id,
        side,
        label: say(`role.${kind}`),
        isTarget: kind === "destroy" || kind === "disable",
      }));
  });
}
