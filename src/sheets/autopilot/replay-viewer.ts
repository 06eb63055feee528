import { thisViewer } from "../../documents/viewer.ts";
import type { Viewer } from "../../presentation/core/viewer.ts";

/** A replay is told as to the GM, whatever is in sight today. A player watches only one that the GM has shown. */
export function replayViewer(): Viewer {
  return { ...thisViewer(), isGm: true, sees: () => true };
}
