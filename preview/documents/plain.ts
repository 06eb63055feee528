/** The documents that add little to the common base. */
import type { Collection } from "../core/collection.ts";
import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS, USER_ROLES } from "../core/constants.ts";
import type { Data } from "../core/data.ts";
import { ownUserId } from "../core/session.ts";
import { world, type Classes } from "../core/world.ts";
import { isConnected } from "../server/presence.ts";
import { ClientDocument, type Action } from "./document.ts";

type Token = Classes["Placeable"];

export class Item extends ClientDocument {
  static override documentName = "Item";
  declare name: string;
  declare img: string;

  get actor(): ClientDocument | null {
    return this.parent;
  }

  get isEmbedded(): boolean {
    return this.parent !== null;
  }
}

export class JournalEntryPage extends ClientDocument {
  static override documentName = "JournalEntryPage";
  declare name: string;
  declare sort: number;
  declare text: { content: string };
}

export class JournalEntry extends ClientDocument {
  static override documentName = "JournalEntry";
  declare name: string;
  declare pages: Collection<JournalEntryPage>;
}

export class TableResult extends ClientDocument {
  static override documentName = "TableResult";
}

/** It is stored and read, but never rolled. */
export class RollTable extends ClientDocument {
  static override documentName = "RollTable";
  declare name: string;
  declare results: Collection<TableResult>;
}

export class WallDocument extends ClientDocument {
  static override documentName = "Wall";
  declare c: [number, number, number, number];
  declare move: number;
  declare sight: number;
  declare door: number;
  declare ds: number;
  /** Walls are not drawn, so none has a placeable. */
  readonly object = null;
}

export class AmbientLightDocument extends ClientDocument {
  static override documentName = "AmbientLight";
}

export class TileDocument extends ClientDocument {
  static override documentName = "Tile";
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;
  declare rotation: number;
  declare hidden: boolean;
  declare elevation: number;
  declare sort: number;
  declare alpha: number;
  declare texture: { src: string | null; scaleX: number; scaleY: number };
}

export class DrawingDocument extends ClientDocument {
  static override documentName = "Drawing";
  declare shape: { type: string; width: number; height: number; points: number[] };
  declare x: number;
  declare y: number;
  declare elevation: number;
  declare sort: number;
  declare rotation: number;
  declare fillType: number;
  declare fillColor: string;
  declare fillAlpha: number;
  declare strokeWidth: number;
  declare strokeColor: string;
  declare strokeAlpha: number;
  declare texture: string | null;
  declare text: string;
  declare fontSize: number;
  declare textColor: string;
  declare hidden: boolean;
}

export class Setting extends ClientDocument {
  static override documentName = "Setting";
  declare key: string;
}

export class User extends ClientDocument {
  static override documentName = "User";
  declare name: string;
  declare role: number;
  readonly targets = new Set<Token>();
  readonly character = null;

  get isGM(): boolean {
    return this.role >= USER_ROLES.ASSISTANT;
  }

  get isSelf(): boolean {
    return this.id === ownUserId;
  }

  get isActiveGM(): boolean {
    return world.users.activeGM === this;
  }

  get active(): boolean {
    return isConnected(this.id);
  }

  assignHotbarMacro(macro: ClientDocument, slot: number): Promise<unknown> {
    return this.update({ [`hotbar.${slot}`]: macro.id });
  }

  override getUserLevel(user: User): number {
    return user === this ? LEVELS.OWNER : LEVELS.NONE;
  }

  override canUserModify(user: User, action: Action, changes: Data = {}): boolean {
    return super.canUserModify(user, action, changes) && (user.isGM || !("role" in changes));
  }
}
