import { updateDocument } from "../../../documents/foundry/untyped.ts";
import { expectFound, expectSame, expectSoon, need } from "../expect.ts";
import type { Stage } from "../scratch.ts";

type Blank = Actor.Implementation | Item.Implementation;

async function withSheet({ sheet, type }: Blank, work: (element: HTMLElement) => Promise<void>): Promise<void> {
  const window = expectFound(`${type}: sheet`, sheet instanceof foundry.applications.api.ApplicationV2 && sheet);
  try {
    await window.render({ force: true });
    await work(window.element);
  } finally {
    await window.close({ animate: false });
  }
}

/** Each sheet opens with our styles and words, and shows a change in the very input that it had before. */
async function sheets(stage: Stage): Promise<void> {
  for (const blank of need(stage.blanks)) {
    await withSheet(blank, async (element) => {
      const { type } = blank;
      const input = expectFound(`${type}: name`, element.querySelector<HTMLInputElement>('[data-field="name"]'));
      expectFound(`${type}: styles`, getComputedStyle(input).getPropertyValue("--deimos-accent"));
      expectSame(`${type}: untranslated`, /DEIMOS\.[\w.]+/.exec(element.innerHTML)?.[0], undefined);
      await updateDocument(blank, { name: `${blank.name} 2` });
      await expectSoon(`${type}: name`, () => input.isConnected && input.value, blank.name);
    });
  }
}

/** Foundry's own sheet class takes an item that is dropped on a ship. */
async function drop(stage: Stage): Promise<void> {
  const [ship, weapon] = ["ship", "weapon"].map((wanted) => need(stage.blanks).find(({ type }) => type === wanted));
  const actor = expectFound("ship", ship instanceof Actor && ship);
  await withSheet(actor, async (element) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.setData("text/plain", JSON.stringify({ type: "Item", uuid: weapon?.uuid }));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    expectFound(".window-content", element.querySelector(".window-content")).dispatchEvent(event);
    await expectSoon("items", () => actor.items.size, 1);
  });
}

export const SHEET_STEPS = { sheets, drop };
