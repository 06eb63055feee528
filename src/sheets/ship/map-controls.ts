import { pointAtControl, startShipOverlay, type Shown } from "../../canvas/ship/overlay.ts";
import { target, targetOnClick } from "../../canvas/ship/targeting.ts";
import { currentIntent, order, selectShip, type View } from "../../documents/ship/controls.ts";
import { shipRefAt } from "../../documents/ship/ship-refs.ts";
import { warn } from "../../documents/text.ts";
import { joined, reasonOf, say } from "../../presentation/core/text.ts";
import { handlesView } from "../../presentation/ship/handles.ts";
import { isTargetedByClick, nextTarget, oddsView, stepsView } from "../../presentation/ship/targets.ts";
import { weaponColour } from "../../presentation/ship/weapon-colours.ts";
import { commandSchema } from "../../rules/ship/commands.ts";
import { commandOf, isRepeat, presented, press } from "../forms/controls.ts";
import { morphParts } from "../forms/editing.ts";
import { watchKeys } from "../forms/keyboard.ts";
import { renderElement } from "../templates.ts";
import { layOutControls } from "./map-layout.ts";

// The selected ship's handles, each enemy's odds, and the steps beside the target. They are HTML, so that they keep
// their size at any zoom, take the focus and can be read aloud.

const TEMPLATE = "ship/map-controls";

const root = Object.assign(document.createElement("div"), { id: "deimos-map" });
let shown: Shown | undefined;
let drawing = Promise.resolve();
let isLayoutDue = false;

function describeTarget(view: View) {
  const { viewer, ship } = view;
  if ("code" in view.target) return undefined;
  const { id } = view.target;
  const steps = stepsView(view).map(({ commands, refusal, label, name = label, ...step }) => ({
    ...step,
    label,
    spoken: joined([name, step.odds], " · "),
    commands: JSON.stringify(commands),
    reason: refusal && reasonOf(refusal),
    colour: step.weapon && weaponColour(ship.weapons.findIndex((weapon) => weapon.id === step.weapon)),
  }));
  return steps.length > 0 && { id, name: view.nameOf(id), steps, maySelect: viewer.owns(id) };
}

function describe({ view, ghost }: Shown) {
  const { id, placement } = view.ship;
  const controls = {
    ship: { id, facing: placement.facing, label: say("map.controls", { ship: view.nameOf(id) }) },
    // They would cover the squares that are there to be clicked.
    handles: !currentIntent().plotting && handlesView(view),
    target: describeTarget(view),
    enemies: oddsView(view, ghost),
    isGhost: !!ghost,
  };
  return presented(controls, { game: "ship" });
}

function layOut(): void {
  isLayoutDue = false;
  if (shown) layOutControls(root, shown.view.ship.id);
}

/** Once a frame, however many tokens are moving. */
function layOutSoon(): void {
  if (!isLayoutDue && shown) requestAnimationFrame(layOut);
  isLayoutDue = !!shown;
}

async function draw(wanted: Shown | undefined): Promise<void> {
  if (wanted !== shown) return;
  const body = wanted && (await renderElement(TEMPLATE, describe(wanted))).firstElementChild;
  if (!body) return root.replaceChildren();
  if (!morphParts({ body }, root)) root.append(body);
  layOut();
}

function show(next: Shown | undefined): void {
  shown = next;
  drawing = drawing.then(() => draw(next)).catch(reportError);
}

function targetShip(id: string): void {
  target(shipRefAt(id)?.token?.object);
}

async function onClick(event: MouseEvent): Promise<void> {
  const button = event.target instanceof Element && event.target.closest("button");
  if (!button || isRepeat(event)) return;
  // After a click of the mouse, the keys go back to the map.
  if (event.detail > 0) button.blur();
  const { commands, reason, aim, select } = button.dataset;
  const selected = select && shipRefAt(select);
  if (selected) return selectShip(selected);
  if (aim) return targetShip(aim);
  if (!commands) return press(event, button);
  const given = commandSchema.array().parse(JSON.parse(commands));
  if (given.length > 0) await order(...given);
  else warn(reason ?? "");
}

/** Shows the ghost of a manoeuvre, or the arc of a weapon, whether its control is on the map or on the helm. */
function pointFrom({ target: over }: Event): void {
  const element = over instanceof Element && over.closest("#deimos-helm, #deimos-map") ? over : undefined;
  const button = element?.closest<HTMLElement>("[data-command]");
  const command = button?.dataset.command ? commandSchema.safeParse(commandOf(button)).data : undefined;
  pointAtControl({
    command: command?.type === "manoeuvre" || command?.type === "place" ? command : undefined,
    weapon: element?.closest<HTMLElement>("[data-weapon]")?.dataset.weapon,
  });
}

/** Escape hands the keys back to the map, where it would close the helm. */
function leaveOnEscape(event: KeyboardEvent): void {
  if (event.key !== "Escape" || !(event.target instanceof HTMLElement)) return;
  event.stopPropagation();
  event.target.blur();
}

async function focusFirst(...selectors: string[]): Promise<void> {
  // A change is announced, and then drawn, only after the present task.
  await new Promise((resolve) => setTimeout(resolve));
  await drawing;
  selectors
    .map((selector) => root.querySelector<HTMLElement>(selector))
    .find(Boolean)
    ?.focus();
}

/** Also puts the focus on the next step against it, so that Enter takes that step. */
export async function targetNext(): Promise<void> {
  const next = shown && nextTarget(shown.view);
  if (!next) return;
  targetShip(next.id);
  await focusFirst(".steps .primary", ".steps button");
}

export function focusHandles(): Promise<void> {
  return focusFirst("button");
}

export function startMapControls(): void {
  document.body.prepend(root);
  watchKeys(root);
  root.addEventListener("keydown", leaveOnEscape);
  root.addEventListener("click", (event) => void onClick(event));
  targetOnClick((id) => !!shown && isTargetedByClick(shown.view, id));
  for (const type of ["pointerover", "focusin"]) document.addEventListener(type, pointFrom);
  for (const type of ["focusout", "click"]) document.addEventListener(type, () => pointAtControl({}));
  // A window may have been moved, or opened, over the target's steps.
  window.addEventListener("pointerup", layOutSoon);
  Hooks.on("renderApplicationV2", layOutSoon);
  Hooks.on("canvasPan", layOut);
  Hooks.on("refreshToken", layOutSoon);
  startShipOverlay(show);
}
