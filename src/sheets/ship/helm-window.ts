import { markerBadge } from "../../canvas/ship/markers.ts";
import { target as setTarget } from "../../canvas/ship/targeting.ts";
import { confirm, give } from "../../documents/orders.ts";
import { attempt, Refused } from "../../documents/refusals.ts";
import * as controls from "../../documents/ship/controls.ts";
import { hasOtherEnemy, nextEnemy } from "../../documents/ship/enemies.ts";
import { readableShip, readBattle, readShip } from "../../documents/ship/reading.ts";
import { isShip, nameOf, type ShipRef } from "../../documents/ship/ship-refs.ts";
import { text, warn } from "../../documents/text.ts";
import { reasonOf } from "../../presentation/core/text.ts";
import { fleetView, type Fleet } from "../../presentation/ship/fleet.ts";
import { helmView } from "../../presentation/ship/helm.ts";
import { facingsView } from "../../presentation/ship/pilot.ts";
import { markersView } from "../../presentation/ship/sheet.ts";
import { weaponColour } from "../../presentation/ship/weapon-colours.ts";
import { commandSchema } from "../../rules/ship/commands.ts";
import { commandOf, isRepeat, presented } from "../forms/controls.ts";
import type { Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { pairingNote } from "../pairings.ts";
import { templatePath } from "../templates.ts";
import { openedOnHelm, openOnHelm, type Opened } from "./helm-page.ts";
import { faultFields, weaponShortcut } from "./sheet-view.ts";
import { offerTour } from "./tour.ts";

/** A ship that cannot be read is left out, and holds up no other. */
function readFleet(selected: readonly ShipRef[]): Fleet {
  const shipRefs = selected.filter(readableShip);
  const aims = shipRefs.map((shipRef) => attempt(() => controls.targetOf(shipRef)));
  const aim = aims.find((each) => !(each instanceof Refused)) ?? aims[0] ?? new Refused("pickTarget");
  const battle = readBattle(aim instanceof Refused ? shipRefs : [...shipRefs, aim]);
  const shipOf = (shipRef: ShipRef) => battle.ships[shipRef.id] ?? readShip(shipRef);
  const target = aim instanceof Refused ? aim.refusal : shipOf(aim);
  return { battle, target, checkHost: controls.checkHost, ships: shipRefs.map(shipOf), nameOf: controls.nameAt };
}

function describeFleet(shipRefs: readonly ShipRef[]) {
  const view = attempt(() => fleetView(readFleet(shipRefs)));
  if (view instanceof Refused) return { title: shipRefs.map(nameOf).join(" · "), note: reasonOf(view.refusal) };
  const buttonOf = (choice: NonNullable<typeof view.fire>) => ({
    ...choice,
    commands: JSON.stringify(choice.commands),
  });
  return { ...view, speeds: view.speeds.map(buttonOf), fire: view.fire && buttonOf(view.fire) };
}

async function pressForFleet(event: PointerEvent, { dataset: { commands, reason } }: HTMLElement) {
  if (isRepeat(event) || commands === undefined) return;
  if (reason) warn(reason);
  else await give("ship", commandSchema.array().parse(JSON.parse(commands)));
}

async function surrender(event: PointerEvent, button: HTMLElement) {
  const shipRef = controls.selectedShip();
  // The button may stand for another command by the time that the question is answered.
  const command = commandSchema.safeParse(commandOf(button)).data;
  if (isRepeat(event) || !shipRef || !command) return;
  const question = text("situation.surrenderQuestion", { name: nameOf(shipRef) });
  if (await confirm(text("situation.surrender"), question)) await controls.order(command);
}

/** A button opens what it names, and shuts what it leaves out. Only a tab changes the station. */
function show(_event: PointerEvent, { dataset }: HTMLElement): void {
  const { station = openedOnHelm().station, page, subject } = dataset;
  openOnHelm({ station, page, subject });
}

/** A page of the whole ship's lies over the station's, and a second press takes it off. */
function showOver(_event: PointerEvent, { dataset: { over: page } }: HTMLElement): void {
  const [opened, ship] = [openedOnHelm(), controls.selectedShip()?.id];
  const isOpen = opened.over?.page === page && opened.over?.ship === ship;
  openOnHelm({ ...opened, over: page && ship && !isOpen ? { page, ship } : undefined });
}

/** The presentation's stations, with what only Foundry has: the map's colours, dragging and the hotbar. */
function consoleView(shipRef: ShipRef, { station: chosen, page, subject, over }: Opened) {
  const view = controls.viewOf(shipRef);
  const { pilot, guns, engineering, command, situation, scanned, tabs, firstTab, ...helm } = helmView(view);
  const { facing, plotting } = controls.currentIntent();
  const hasFaults = tabs.some(({ alarm }) => alarm);
  // Each is drawn by the partial of its name, and its tab bears the icon of its name.
  const stations = {
    pilot: pilot && { ...pilot, page, plotting, facings: facingsView(facing) },
    guns: guns && {
      ...guns,
      pairing: pairingNote("ship", ({ actor }) => isShip(actor)),
      isCrowded: guns.weapons.length > 2,
      weapons: guns.weapons.map((weapon, index) => ({
        ...weapon,
        isOpen: weapon.id === subject,
        colour: weaponColour(index),
        shortcut: weaponShortcut(shipRef, weapon.id),
      })),
    },
    engineering: engineering && {
      ...engineering,
      // With nothing to repair, the engineer's job is the power.
      page: page ?? (engineering.power && !hasFaults && !subject ? "power" : undefined),
      compartment: engineering.compartments.find(({ id }) => id === subject),
      faultFields: faultFields(view.ship),
    },
    command,
  };
  const hasSituation = !!situation && (situation.notices.length > 0 || !!situation.modifiers.composer);
  const pages = Object.entries({ ...stations, scanned, situation: hasSituation ? situation : undefined });
  const pageAt = (wanted: string | undefined) => pages.find(([id]) => id === wanted)?.[1];
  const isOver = over?.ship === shipRef.id && !!pageAt(over.page);
  const openId = isOver ? over.page : (tabs.find(({ id }) => id === chosen)?.id ?? firstTab);
  const open = pageAt(openId);
  return {
    ...helm,
    markers: markersView(view.ship)
      .filter(({ marker }) => marker === "altitude")
      .map(markerBadge),
    tabs: tabs.map((tab) => ({ ...tab, selected: tab.id === openId })),
    openId,
    hasOtherEnemy: (openId === "guns" || openId === "command") && hasOtherEnemy(shipRef),
    situation,
    scanned: scanned?.title,
    station: open && { ...open, partial: `deimos.${openId}` },
  };
}

/** The controls of the selected ship, or of the GM's selected fleet. */
export class Helm extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-helm",
    window: { title: "DEIMOS.helm.title" },
    position: { width: 744 },
    actions: {
      ...Panel.DEFAULT_OPTIONS.actions,
      chooseFacing(_event: PointerEvent, { dataset }: HTMLElement) {
        const facing = Number(dataset.facing);
        controls.intend({ facing: facing === controls.currentIntent().facing ? undefined : facing });
      },
      boost(_event: PointerEvent, { dataset: { officer } }: HTMLElement) {
        if (officer) controls.setBoost(officer, !controls.currentIntent().boosted.has(officer));
      },
      plot: () => controls.intend({ plotting: !controls.currentIntent().plotting }),
      nextTarget() {
        const shipRef = controls.selectedShip();
        if (shipRef) setTarget(nextEnemy(shipRef)?.token?.object);
      },
      pressForFleet,
      surrender,
      show,
      showOver,
    },
  };

  override readonly home = "hotbar";

  static override PARTS = { body: { template: templatePath("ship/helm") } };

  /** The helm's one field is the compartment of a called shot. */
  protected override save({ value: compartment, dataset: { target } }: Input): Promise<void> {
    controls.intend({ calledShot: compartment && target ? { target, compartment } : undefined });
    return Promise.resolve();
  }

  protected describe(): object {
    const shipRef = controls.selectedShip();
    if (!shipRef) return presented({ fleet: describeFleet(controls.selectedShips()) });
    const stations = attempt(() => consoleView(shipRef, openedOnHelm()));
    const view = stations instanceof Refused ? { status: reasonOf(stations.refusal) } : stations;
    return presented({ name: nameOf(shipRef), ...view }, { game: "ship" });
  }

  protected override async _onFirstRender(...args: Parameters<Panel["_onFirstRender"]>): Promise<void> {
    await super._onFirstRender(...args);
    offerTour(this.element);
  }

  /** A tick that can no longer be seen must not change the next drag, or a shot from the hotbar. */
  protected override _onClose(...args: Parameters<Panel["_onClose"]>): void {
    super._onClose(...args);
    openOnHelm({});
    controls.intend(controls.NO_INTENT);
  }
}
