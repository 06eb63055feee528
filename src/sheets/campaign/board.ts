import { hasMission } from "../../documents/boarding/scene.ts";
import { showToAll } from "../../documents/campaign/foundry.ts";
import { board, readyDeckOf, transfer } from "../../documents/campaign/orders.ts";
import { readCampaign } from "../../documents/campaign/reading.ts";
import { nameAt, postingOf } from "../../documents/mass/reading.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import { compartmentName, readableShip } from "../../documents/ship/reading.ts";
import { shipRefAt, shipRefOfToken } from "../../documents/ship/ship-refs.ts";
import { actorAt, thisViewer } from "../../documents/viewer.ts";
import { refusalText, text, written } from "../../documents/text.ts";
import { boardingsAmong, leadersIn, transfersFrom, type Names } from "../../presentation/campaign/board.ts";
import { commandSchema, type Campaign } from "../../rules/campaign/link-state.ts";
import { clearBonuses, crewWorld, TICK_ACTIONS } from "../crew/rolling.ts";
import { commandOf, isRepeat, presented } from "../forms/controls.ts";
import { fieldFor, type Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { inTurn } from "../shipyard/writing.ts";
import { templatePath } from "../templates.ts";
import { beginMuster, boardWith, musterView, tickSquad, type Muster } from "./muster.ts";

const NAMES: Names = {
  name: nameAt,
  label: (ship, part) => actorAt(ship.id)?.items.get(part)?.name ?? compartmentName(ship, part),
};

function fleetOn(scene: Scene.Implementation) {
  return scene.tokens.contents.flatMap((token) => {
    const ship = readableShip(shipRefOfToken(token));
    return ship ? [{ ship, side: token.disposition }] : [];
  });
}

/** The mass units that news can reach: those of the battles under way, or else all that the world has. */
function unitsInPlay(): string[] {
  const placed = game.scenes.contents.flatMap(({ tokens }) => tokens.contents.flatMap(({ actor }) => actor ?? []));
  const units = [...new Set([...placed, ...game.actors])].filter(({ type }) => type === "mass");
  const posted = units.flatMap((actor) => postingOf(actor)?.id ?? []);
  if (posted.length > 0) return posted;
  // An unlinked token fights for itself, and its actor is only its model.
  const isModel = (actor: Actor.Implementation) => units.some((other) => other.isToken && other.id === actor.id);
  return units.filter((actor) => actor.isToken || !isModel(actor)).map((actor) => actor.token?.uuid ?? actor.uuid);
}

/** The campaign around the boarding action in view, if there is one, or why it cannot be read. */
function campaignInView(): Campaign | Refused | undefined {
  const { scene } = canvas;
  return hasMission(scene) ? attempt(() => readCampaign(scene, game.user.isGM ? unitsInPlay() : [])) : undefined;
}

export function transferTitles(): string[] {
  const campaign = campaignInView();
  if (!campaign || campaign instanceof Refused) return [];
  return transfersFrom(campaign, thisViewer(), NAMES).map(({ title }) => written(title));
}

function leaderRows(campaign: Campaign) {
  const squads = [
    { value: "", label: text("campaign.noSquad") },
    ...campaign.action.squads.map(({ id, name }) => ({ value: id, label: name })),
  ];
  return leadersIn(campaign, thisViewer(), NAMES, crewWorld().ticked).map(
    ({ character, name, squad = "", ...row }) => ({
      ...row,
      field: game.user.isGM && { ...fieldFor(name, squad, squads), path: character },
    }),
  );
}

function spaceOf(campaign: Campaign | Refused | undefined): Scene.Implementation | undefined {
  if (!game.user.isGM || !campaign || campaign instanceof Refused || !campaign.links.target) return undefined;
  return shipRefAt(campaign.links.target)?.token?.parent ?? undefined;
}

async function accept(this: CampaignBoard, event: PointerEvent, button: HTMLElement): Promise<void> {
  const command = commandSchema.safeParse(commandOf(button)).data;
  if (isRepeat(event) || !command || !canvas.scene) return;
  if (command.type === "board") {
    if (readyDeckOf(command.target)) await board(command.boarder, command.target);
    else await this.showMuster(await beginMuster(command.boarder, command.target));
    return;
  }
  const isDone = await transfer(canvas.scene, command);
  if (isDone && command.type === "urge") clearBonuses(command.character);
}

async function backToSpace(): Promise<void> {
  const scene = spaceOf(campaignInView());
  if (scene) await showToAll(scene);
}

/** What can pass between the scene in view and the other scales. */
export class CampaignBoard extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-campaign",
    window: { title: "DEIMOS.campaign.title" },
    position: { width: 430 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      accept,
      backToSpace,
      tick: TICK_ACTIONS.tick,
      async boardWith(this: CampaignBoard, event: PointerEvent) {
        const muster = this.#muster;
        if (isRepeat(event) || !muster) return;
        await inTurn(async () => this.#muster && (await boardWith(muster)) && this.showMuster(undefined));
      },
      cancelMuster(this: CampaignBoard) {
        return this.showMuster(undefined);
      },
    },
  };

  /** The boarding whose squads the GM is choosing. */
  #muster: Muster | undefined;

  async showMuster(muster: Muster | undefined): Promise<void> {
    this.#muster = muster;
    await this.render();
  }

  static override PARTS = { body: { template: templatePath("campaign/board") } };

  protected describe(): object {
    const campaign = campaignInView();
    if (campaign instanceof Refused) return { hint: refusalText(campaign.refusal) };
    const { scene } = canvas;
    const boardings = game.user.isGM && scene && !campaign ? boardingsAmong(fleetOn(scene), NAMES) : [];
    // The ships may have drawn apart, or another scene be in view.
    const isOffered = ({ command }: (typeof boardings)[number]["buttons"][number]) =>
      command.type === "board" &&
      command.boarder === this.#muster?.attacker &&
      command.target === this.#muster.defender;
    const offer = boardings.find(({ buttons }) => buttons.some(isOffered));
    if (!offer) this.#muster = undefined;
    if (offer && this.#muster)
      return { muster: presented({ title: offer.title, lines: offer.lines, ...musterView(this.#muster) }) };
    const proposals = campaign ? transfersFrom(campaign, thisViewer(), NAMES) : boardings;
    const leaders = campaign ? leaderRows(campaign) : [];
    const hint = game.user.isGM
      ? proposals.length === 0 && text(`campaign.hint.${campaign ? "action" : "space"}`)
      : leaders.length === 0 && text("campaign.hint.player");
    const space = spaceOf(campaign);
    return {
      ...presented({ proposals, leaders }, { game: "campaign" }),
      hint,
      back: space && text("campaign.back", { name: space.name }),
    };
  }

  protected override async save(input: Input): Promise<void> {
    if (this.#muster) return tickSquad(this.#muster, input);
    const { dataset, value } = input;
    const character = dataset.field;
    if (canvas.scene && character)
      await transfer(canvas.scene, { type: "lead", character, ...(value && { squad: value }) });
  }

  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    this.#muster = undefined;
  }
}
