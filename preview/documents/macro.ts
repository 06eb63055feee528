import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../core/constants.ts";
import { invoke, type Data } from "../core/data.ts";
import { ownUserId } from "../core/session.ts";
import type { Context } from "./document-data.ts";
import { ClientDocument } from "./document.ts";
import type { User } from "./plain.ts";

/** Script macros only. */
export class Macro extends ClientDocument {
  static override documentName = "Macro";
  declare name: string;
  declare img: string;
  declare command: string;

  constructor(data: Data = {}, context: Context = {}) {
    super({ author: ownUserId, ...data }, context);
  }

  get isAuthor(): boolean {
    return this._source.author === ownUserId;
  }

  override getUserLevel(user: User): number {
    return user.id === this._source.author ? LEVELS.OWNER : LEVELS.NONE;
  }

  override canUserModify(user: User): boolean {
    return this.testUserPermission(user, "OWNER");
  }

  async execute(): Promise<unknown> {
    const AsyncFunction: unknown = Reflect.get(async () => undefined, "constructor");
    return invoke(invoke(AsyncFunction, undefined, this.command), this);
  }
}
