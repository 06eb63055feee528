import { drawScene } from "../canvas/scene-view.ts";
import type { Collection } from "../core/collection.ts";
import { viewed } from "../core/world.ts";
import { ClientDocument } from "./document.ts";
import type { WallDocument } from "./plain.ts";
import type { TokenDocument } from "./token.ts";

export class Scene extends ClientDocument {
  static override documentName = "Scene";
  declare name: string;
  declare active: boolean;
  declare width: number;
  declare height: number;
  declare padding: number;
  declare initial: { x: number | null; y: number | null; scale: number | null };
  declare tokenVision: boolean;
  declare backgroundColor: string;
  declare background: { src: string | null };
  declare grid: { type: number; size: number; distance: number; units: string; color: string; alpha: number };
  declare walls: Collection<WallDocument>;
  declare tokens: Collection<TokenDocument>;

  get isView(): boolean {
    return viewed.scene === this;
  }

  /** The padding is rounded up to whole squares, and token coordinates include it. */
  get dimensions() {
    const { size, distance } = this.grid;
    const sceneX = Math.ceil((this.width * this.padding) / size) * size;
    const sceneY = Math.ceil((this.height * this.padding) / size) * size;
    const [width, height] = [this.width + 2 * sceneX, this.height + 2 * sceneY];
    return { width, height, size, distance, sceneX, sceneY, sceneWidth: this.width, sceneHeight: this.height };
  }

  async view(): Promise<this> {
    if (!this.isView) await drawScene(this);
    return this;
  }
}
