import { cardOf } from "../../documents/referee/cards.ts";
import { referee } from "../../documents/referee/foundry.ts";
import { registerGame, registerLazyGame } from "../../documents/referee/games.ts";
import { linesOf } from "../../presentation/core/cards.ts";
import { registerLazyNarrator } from "../cards/card-message.ts";
import { registerPartials } from "../templates.ts";

const LOGGED: readonly unknown[] = ["fightDecided", "verdict", "milestoneDeclared", "noted", "jumped"];

const logbook = () => import("../../documents/voyage/logbook.ts");

function keepLogs(): void {
  referee.onStatus((id) => {
    const message = referee.isReferee() ? game.messages.get(id) : undefined;
    const card = cardOf(message);
    if (message && card?.events.some(({ type }) => LOGGED.includes(type)))
      void logbook().then(({ logCard }) => logCard(message, card));
  });
  Hooks.on("deleteCombat", (combat) => {
    if (combat.round > 0 && referee.isReferee()) void logbook().then(({ logEndedFight }) => logEndedFight(combat));
  });
}

export function registerVoyage(): void {
  const loadNarrator = registerLazyNarrator("voyage", async () => {
    const [{ voyageNarrator }, { crewWorld }] = await Promise.all([
      import("../../presentation/voyage/narrator.ts"),
      import("../crew/rolling.ts"),
    ]);
    return (card, viewer) => linesOf(card, viewer, voyageNarrator(crewWorld()));
  });
  registerLazyGame("voyage", async () => {
    const [{ voyageGame }] = await Promise.all([import("../../documents/voyage/game.ts"), loadNarrator()]);
    registerGame("voyage", voyageGame);
  });
  registerPartials("voyage", ["belongings", "hold", "logbook", "strength"]);
  keepLogs();
}
