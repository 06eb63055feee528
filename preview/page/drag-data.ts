/** Dragging documents around the page, with Foundry's `{type, uuid}` payload. */
import { track } from "../core/activity.ts";
import { dataOf, textOf, type Data } from "../core/data.ts";
import type { ClientDocument } from "../documents/document.ts";
import { fromUuid } from "../documents/uuid.ts";

export function makeDraggable(row: HTMLElement, type: string, uuid: string): HTMLElement {
  row.draggable = true;
  row.ondragstart = (event) => event.dataTransfer?.setData("text/plain", JSON.stringify({ type, uuid }));
  return row;
}

export function dragDataOf(event: DragEvent): Data {
  try {
    return dataOf(JSON.parse(event.dataTransfer?.getData("text/plain") ?? ""));
  } catch {
    // Ordinary text can be dropped too.
    return {};
  }
}

export function acceptDrops(zone: HTMLElement, onDrop: (event: DragEvent, dropped: ClientDocument) => unknown): void {
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", async (event) => {
    event.preventDefault();
    const dropped = await track(fromUuid(textOf(dragDataOf(event).uuid)));
    if (dropped) await onDrop(event, dropped);
  });
}
