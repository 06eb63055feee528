import { drawScene } from "../canvas/scene-view.ts";
import type { Collection } from "../core/collection.ts";
import { GRID_TYPES } from "../core/constants.ts";
import type { Data, Point } from "../core/data.ts";
import { generation } from "../core/session.ts";
import { viewed, world } from "../core/world.ts";
import { ClientDocument } from "./document.ts";
import type { DrawingDocument, TileDocument, WallDocument } from "./plain.ts";
import type { RegionDocument } from "./region.ts";
import type { TokenDocument } from "./token.ts";

export class Scene extends ClientDocument {
  static override documentName = "Scene";
  declare name: string;
  declare active: boolean;
  declare width: number;
  declare height: number;
  declare padding: number;
  declare initial: { x: number | null; y: number | null; scale: number | null };
  declare navName: string;
  declare tokenVision: boolean;
  declare backgroundColor: string;
  declare background: { src: string | null };
  declare grid: { type: number; size: number; distance: number; units: string; color: string; alpha: number };
  declare walls: Collection<WallDocument>;
  declare regions: Collection<RegionDocument>;
  declare tiles: Collection<TileDocument>;
  declare drawings: Collection<DrawingDocument>;
  declare environment: { darknessLevel: number; globalLight: { enabled: boolean } };
  declare levels: { _id: string; background: { src: string | null; color: string } }[];
  declare tokens: Collection<TokenDocument>;

  get isView(): boolean {
    return viewed.scene === this;
  }

  get _levelId(): string | undefined {
    return this.levels[0]?._id;
  }

  get _background(): { src: string | null; color: string } {
    const level = generation >= 14 ? this.levels[0] : undefined;
    return level?.background ?? { ...this.background, color: this.backgroundColor };
  }

  /** The padding is rounded up to whole squares, and token coordinates include it. */
  get dimensions() {
    const { size, distance } = this.grid;
    const sceneX = Math.ceil((this.width * this.padding) / size) * size;
    const sceneY = Math.ceil((this.height * this.padding) / size) * size;
    const [width, height] = [this.width + 2 * sceneX, this.height + 2 * sceneY];
    return { width, height, size, distance, sceneX, sceneY, sceneWidth: this.width, sceneHeight: this.height };
  }

  /** Of the geometry of hexagons, the table knows only the first cell of an even grid: it is whole. */
  override prepareBaseData(): void {
    const { type, size } = this.grid;
    const getCenterPoint = ({ i, j }: Data): Point => {
      const [short, long] = [size / 2, size / Math.sqrt(3)];
      if (i === 0 && j === 0 && type === GRID_TYPES.HEXEVENR) return { x: short, y: long };
      if (i === 0 && j === 0 && type === GRID_TYPES.HEXEVENQ) return { x: long, y: short };
      throw new Error("The centre of this cell is not part of the preview table's API");
    };
    Object.defineProperty(this.grid, "getCenterPoint", { value: getCenterPoint, configurable: true });
  }

  /** Foundry's server deactivates the others. */
  async activate(): Promise<this> {
    const others = world.scenes.filter((scene) => scene.active && scene !== this);
    await Scene.updateDocuments([...others, this].map((scene) => ({ _id: scene.id, active: scene === this })));
    return this;
  }

  async view(): Promise<this> {
    if (!this.isView) await drawScene(this);
    return this;
  }
}
