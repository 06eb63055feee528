import { DOCUMENT_OWNERSHIP_LEVELS as LEVELS } from "../core/constants.ts";
import { dataOf, listOf, textOf, type Data } from "../core/data.ts";
import { Hooks } from "../core/hooks.ts";
import { ownUserId, session } from "../core/session.ts";
import { world } from "../core/world.ts";
import { Roll } from "../dice/roll.ts";
import { element, safeHtml } from "../page/dom.ts";
import { words } from "../page/words.ts";
import type { Context } from "./document-data.ts";
import { ClientDocument, type Action } from "./document.ts";
import type { User } from "./plain.ts";

export class ChatMessage extends ClientDocument {
  static override documentName = "ChatMessage";
  declare content: string;
  declare flavor: string;
  declare timestamp: number;
  declare speaker: { alias?: string };
  declare whisper: string[];
  declare blind: boolean;
  declare rolls: Roll[];

  constructor(data: Data = {}, context: Context = {}) {
    const rolls = listOf(data.rolls).map((roll) => (typeof roll === "string" ? roll : JSON.stringify(roll)));
    super({ author: ownUserId, ...data, rolls }, context);
  }

  get author(): User | null {
    return world.users.get(textOf(this._source.author)) ?? null;
  }

  get alias(): string {
    return this.speaker.alias ?? this.author?.name ?? "";
  }

  get isAuthor(): boolean {
    return this._source.author === ownUserId;
  }

  get isRoll(): boolean {
    return this.rolls.length > 0;
  }

  /** Everyone sees that a private roll was made, though not what it says. */
  override get visible(): boolean {
    return this.whisper.length === 0 || this.isRoll || this.isAuthor || this.whisper.includes(ownUserId);
  }

  get isContentVisible(): boolean {
    return this.whisper.length === 0 || this.whisper.includes(ownUserId) || (this.isAuthor && !this.blind);
  }

  override prepareData(): void {
    const revive = (roll: unknown): Roll => Roll.fromData(dataOf(typeof roll === "string" ? JSON.parse(roll) : roll));
    this.rolls = listOf(this._source.rolls).map(revive);
    if (this.rolls.some((roll) => !roll._evaluated)) throw new Error("A message's rolls must be evaluated");
    super.prepareData();
  }

  override getUserLevel(user: User): number {
    return user.id === this._source.author ? LEVELS.OWNER : LEVELS.NONE;
  }

  override canUserModify(user: User, _action: Action, changes: Data = {}): boolean {
    return user.isGM || (user.id === this._source.author && !("author" in changes));
  }

  #body(): Node[] {
    if (!this.isContentVisible) return [element("p.private-roll", {}, words.privateRoll)];
    if (this.content) return [safeHtml(this.content)];
    return this.rolls.map(({ formula, total }) =>
      element("div.dice-roll", {}, element("span.dice-formula", {}, formula), element("b.dice-total", {}, `${total}`)),
    );
  }

  async renderHTML(_options: Data = {}): Promise<HTMLElement> {
    const shown = this.isContentVisible;
    const time = new Date(this.timestamp).toLocaleTimeString(session.lang, { timeStyle: "short" });
    const header = element(
      "header.message-header.flexrow",
      {},
      element("h4.message-sender", {}, shown ? this.alias : (this.author?.name ?? "")),
      element("span.message-metadata", {}, element("time.message-timestamp", {}, time)),
      shown && this.flavor !== "" && element("span.flavor-text", {}, safeHtml(this.flavor)),
    );
    const content = element("div.message-content", {}, ...this.#body());
    const row = element("li.chat-message.message.flexcol", { "data-message-id": this.id }, header, content);
    row.classList.toggle("whisper", this.whisper.length > 0);
    row.classList.toggle("blind", this.blind);
    Hooks.callAll("renderChatMessageHTML", this, row, { message: this.toObject() });
    return row;
  }
}
