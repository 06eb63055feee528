import type { VoyageEvent } from "../../rules/voyage/state.ts";
import { diceOf, isToldBy, tell, type Narrator, type Reader, type Tellers } from "../core/cards.ts";
import { say, sayUnder, type KeyUnder, type Params, type Text } from "../core/text.ts";
import { crewNarrator } from "../crew/narrator.ts";
import type { CrewWorld } from "../crew/world.ts";

interface Telling {
  readonly reader: Reader;
  /** Says one of the sentences about an event, which all know the holder's name. */
  readonly told: (key: KeyUnder<"voyage.event">, params?: Params) => Text;
}

const sayEvent = sayUnder("voyage.event");

function counted(item: Text, count: number): Text {
  return say("voyage.counted", { item, count: Math.abs(count) });
}

const changeLine = (item: Text, by: number, { told }: Telling) => ({
  text: told(by > 0 ? "gained" : "used", { item: counted(item, by) }),
});

const handedLine = (item: Text, { holder, to }: { holder: string; to: string }, { reader, told }: Telling) => ({
  text: told("handed", { item, from: reader.name(holder), to: reader.name(to) }),
});

const TELLERS: Tellers<VoyageEvent, Telling> = {
  goodsChanged: ({ name, by }, telling) => changeLine(name, by, telling),
  suppliesChanged: ({ by }, telling) => changeLine(say("voyage.supplies"), by, telling),
  goodsHanded: (event, telling) => handedLine(counted(event.good.name, event.good.count), event, telling),
  gearHanded: (event, telling) => handedLine(telling.reader.label(event.holder, event.gear), event, telling),
  gearDiscarded: ({ holder, gear }, { reader, told }) => ({
    text: told("discarded", { item: reader.label(holder, gear) }),
  }),
  gearStowed: ({ holder, gear, stowed }, { reader, told }) => ({
    text: told(stowed ? "stowed" : "fitted", { item: reader.label(holder, gear) }),
  }),
  noted: ({ text }, { told }) => ({ text: told("noted", { text }) }),
  jumped: (_event, { told }) => ({ tone: "title", text: told("jumped") }),
  troubleDrawn: ({ roll, trouble }, { reader, told }) =>
    reader.isGm && {
      tone: "bad",
      text: told("trouble", { trouble: say(`voyage.trouble.${trouble}`) }),
      rolls: [diceOf(say("voyage.gmOnly"), roll)],
    },
};

/** A jump's card also holds a crew roll. Its cost is the trouble, which another approach would leave wrongly drawn. */
export function voyageNarrator(world: CrewWorld): Narrator {
  const crew = crewNarrator(world, { isSettled: true, changeApproach: () => undefined });
  return (event, reader, place) => {
    if (!isToldBy(TELLERS, event)) return crew(event, reader, place);
    if (!reader.sees(event.holder) && !("to" in event && reader.sees(event.to))) return [];
    const told: Telling["told"] = (key, params) => sayEvent(key, { name: reader.name(event.holder), ...params });
    return tell(TELLERS, event, { reader, told });
  };
}
