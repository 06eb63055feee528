import { recruits, startBattle } from "../../documents/mass/new-battle.ts";
import { battleItems, nameAt, readCombinedBattle } from "../../documents/mass/reading.ts";
import { give } from "../../documents/orders.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { actorAt, thisViewer } from "../../documents/viewer.ts";
import { storedAt } from "../../documents/stored.ts";
import { refusalText, text } from "../../documents/text.ts";
import { boardView } from "../../presentation/mass/board.ts";
import { viewOf } from "../../presentation/mass/orders.ts";
import { SIDES, type Side } from "../../rules/mass/vocabulary.ts";
import { ARCHIVE_ACTIONS, offerOfBattle } from "../autopilot/archive-offer.ts";
import { clearBonuses, crewWorld, TICK_ACTIONS } from "../crew/rolling.ts";
import { choice, commandOf, isRepeat, presented } from "../forms/controls.ts";
import { fieldFor, optionsOf, partField, valueOf, type Input } from "../forms/fields.ts";
import { showTokensBeside } from "../forms/placing.ts";
import { Panel } from "../forms/windows.ts";
import { pairingNote } from "../pairings.ts";
import { templatePath } from "../templates.ts";
import { lastTurnFields } from "./last-turn.ts";

let chosen: string | undefined;

export function chooseBattle(uuid: string | undefined): void {
  chosen = uuid;
}

function shownBattles(): Item.Implementation[] {
  return battleItems().filter((item) => item.testUserPermission(game.user, "LIMITED"));
}

/** The battle that this user chose, or else one that is under way. */
function battleInHand(): Item.Implementation | undefined {
  const items = shownBattles();
  const item =
    items.find(({ uuid }) => uuid === chosen) ?? items.findLast((each) => storedAt(each, "system.phase") !== "over");
  return item ?? items.at(-1);
}

function rosterOf(battle: string) {
  const options = recruits().map((each) => ({
    value: each.uuid,
    label: each instanceof Actor ? each.name : text("mass.board.onMap", { name: each.name }),
  }));
  return {
    fields: options.length > 0 && [
      partField("unit", text("mass.board.unit"), "", options),
      partField("side", text("mass.board.side"), "blue", optionsOf(SIDES, "mass.side")),
    ],
    enlist: choice("mass", { type: "enlist", battle }, undefined, text("mass.board.enlist")),
  };
}

function settingFields(unit: string, { side, player, nearLand }: { side: Side; player: string; nearLand?: boolean }) {
  const players = game.users.filter(({ isGM }) => !isGM).map(({ id, name }) => ({ value: id, label: name }));
  const fields = [
    { ...fieldFor(text("mass.board.side"), side, optionsOf(SIDES, "mass.side")), path: "side" },
    { ...fieldFor(text("mass.board.player"), player, [{ value: "", label: "—" }, ...players]), path: "player" },
    ...(nearLand === undefined ? [] : [{ ...fieldFor(text("mass.board.nearLand"), nearLand), path: "nearLand" }]),
  ];
  return fields.map((field) => ({ ...field, document: unit }));
}

/** The presentation's board, with Foundry's pictures and the GM's form fields. */
function boardOf(item: Item.Implementation): object {
  const view = viewOf(readCombinedBattle(item), thisViewer(), { nameOf: nameAt, ticked: crewWorld().ticked });
  const [board, { phase, forces }] = [boardView(view), view.field];
  const sides = board.sides.map((side) => ({
    ...side,
    forces: side.forces.map(({ settings, ...force }) => ({
      ...force,
      img: actorAt(force.id)?.img,
      settings: settings && { ...settings, fields: settingFields(force.id, settings.values) },
    })),
  }));
  return {
    ...presented({ ...board, sides }, { game: "mass", with: { battle: item.uuid } }),
    pairing: phase === "orders" && pairingNote("mass", ({ actor }) => forces.some(({ id }) => actorAt(id) === actor)),
    toPutAway: offerOfBattle(item),
    roster: game.user.isGM && phase !== "over" && rosterOf(item.uuid),
    lastTurn: game.user.isGM && phase !== "over" && lastTurnFields(item),
  };
}

/** Where a mass battle is played, with a map or without. */
export class BattleBoard extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-battle",
    window: { title: "DEIMOS.mass.board.title", resizable: true },
    position: { width: 400 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      ...ARCHIVE_ACTIONS,
      tick: TICK_ACTIONS.tick,
      async moveHero(event: PointerEvent, button: HTMLElement) {
        const command = { type: "", hero: "", ...commandOf(button) };
        if (!isRepeat(event) && (await give("mass", [command]))) clearBonuses(command.hero);
      },
      async muster(this: BattleBoard, event: PointerEvent) {
        if (isRepeat(event)) return;
        chooseBattle(await startBattle());
        await this.render();
      },
    },
  };

  override readonly home = "sidebar";

  /** The battle whose units were last brought into view. */
  #framed: Item.Implementation | undefined;

  static override PARTS = { body: { template: templatePath("mass/board") } };

  protected describe(): object {
    const item = battleInHand();
    const options = shownBattles().map(({ uuid, name }) => ({ value: uuid, label: name }));
    const top = {
      isGm: game.user.isGM,
      battles: item && { ...fieldFor(text("mass.board.battle"), item.uuid, options), path: "battle" },
    };
    const view = item && attempt(() => boardOf(item));
    return view instanceof Refused ? { ...top, problem: refusalText(view.refusal) } : { ...top, ...view };
  }

  protected override async _onRender(...args: Parameters<Panel["_onRender"]>): Promise<void> {
    await super._onRender(...args);
    const item = battleInHand();
    const hasUnits = canvas.scene?.tokens.some(({ actor }) => actor?.type === "mass");
    if (hasUnits && item && (item !== this.#framed || args[1].isFirstRender)) void showTokensBeside(this);
    this.#framed = item;
  }

  protected override async save(input: Input): Promise<void> {
    const { field = "", document: unit } = input.dataset;
    if (field === "battle") return chooseBattle(input.value);
    if (field.startsWith("system.")) return super.save(input);
    const typed = valueOf(input);
    const command = { type: "arrange", battle: battleInHand()?.uuid, unit, [field]: "value" in typed && typed.value };
    await give("mass", [command]);
  }
}
