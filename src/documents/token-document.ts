import { say } from "../presentation/core/text.ts";
import { isRefereed, isUndo, lastWaypointAsked, type Waypoint } from "./foundry/untyped.ts";
import { undoCard } from "./orders.ts";
import { cardOf, UNDO } from "./referee/cards.ts";
import { warn } from "./text.ts";
import { barLabel, isOurBar, readBar } from "./token-bars.ts";

// What a user does to a token by hand becomes a command, and the referee moves the token.

export interface HandMove {
  /** The corners of the path, where the token's top left would be. */
  readonly path: readonly Waypoint[];
  /** The GM has put the token there in one step, as by cutting and pasting it. */
  readonly isJump: boolean;
}

/** How a rule set takes over the tokens of an actor type. */
export interface HandRules {
  readonly isRuled: (token: TokenDocument.Implementation) => boolean;
  /** Whether this user may select and drag the token without owning it. */
  readonly isCrewed?: (token: TokenDocument.Implementation) => boolean;
  /** Gives the command that a move stands for. Tells whether it did, in which case the move itself is refused. */
  readonly move: (token: TokenDocument.Implementation, move: HandMove) => boolean;
  /** The rotation to store for a turn, or undefined if a command stands for it. */
  readonly turn?: (token: TokenDocument.Implementation, rotation: number) => number | undefined;
}

const rulesByType = new Map<string, HandRules[]>();

/** Of the rule sets that move one type of actor, the one that holds the token now. */
function rulesOf(token: TokenDocument.Implementation): HandRules | undefined {
  const [first, ...others] = rulesByType.get(token.actor?.type ?? "") ?? [];
  return others.find(({ isRuled }) => isRuled(token)) ?? first;
}

/** Whether this user handles the token only through a character aboard. */
export function isCrewOnly(token: TokenDocument.Implementation): boolean {
  return !token.isOwner && !token.hidden && !!rulesOf(token)?.isCrewed?.(token);
}

/** Whether this user's moves of the token are commands, for the rules to judge. */
export function isRuled(token: TokenDocument.Implementation): boolean {
  return isCrewOnly(token) || !!rulesOf(token)?.isRuled(token);
}

/** On a grid, Foundry also lists each space between two waypoints. */
export function cornersOf(waypoints: readonly Waypoint[]): Waypoint[] {
  return waypoints.filter(({ intermediate }) => !intermediate);
}

/** Ctrl+Z undoes the token's last move whole, with what it cost and what it set off. */
function undoLastMove({ uuid }: TokenDocument.Implementation): void {
  if (!game.user.isGM) return warn(say("token.undoIsGms"));
  const message = game.messages.contents.findLast((each) => {
    const card = cardOf(each);
    return card?.status === "applied" && card.game !== UNDO && card.changes.some(({ document }) => document === uuid);
  });
  if (message?.id) void undoCard(message.id);
  else warn(say("token.noMoveToUndo"));
}

/** The tokens whose last change, in this tab, was a turn with no card. Foundry's own undo suits those. */
const turnedFreely = new WeakSet<TokenDocument.Implementation>();

class RuledTokenDocument extends TokenDocument {
  protected override async _preUpdate(...args: Parameters<TokenDocument["_preUpdate"]>): Promise<boolean | void> {
    const [changed, options] = args;
    if (isCrewOnly(this)) return this.#orderAsCrew(...args);
    const [rules, { rotation }] = [rulesOf(this), changed];
    const isTurned = typeof rotation === "number" && rotation !== this._source.rotation;
    if (isRefereed(options)) turnedFreely.delete(this);
    else if (isTurned && rules?.turn && rules.isRuled(this)) {
      if (isUndo(options) && !turnedFreely.has(this)) {
        undoLastMove(this);
        return false;
      }
      changed.rotation = rules.turn(this, rotation);
      if (changed.rotation === undefined) delete changed.rotation;
      else turnedFreely.add(this);
    }
    return super._preUpdate(...args);
  }

  /** The server would refuse anything from a user who is not an owner, so none of the update is sent. */
  async #orderAsCrew(...args: Parameters<TokenDocument["_preUpdate"]>): Promise<false> {
    const [changed, options] = args;
    const asked = lastWaypointAsked(this, options);
    if ((await super._preUpdate(...args)) === false) return false;
    const { x, y, elevation, rotation } = this._source;
    const to = { x: changed.x ?? x, y: changed.y ?? y, elevation: changed.elevation ?? elevation, ...asked };
    const [rules, turnedTo] = [rulesOf(this), changed.rotation ?? rotation];
    if (!rules?.move(this, { path: [to], isJump: false }) && turnedTo !== rotation) rules?.turn?.(this, turnedTo);
    return false;
  }

  protected override async _preUpdateMovement(
    ...args: Parameters<TokenDocument["_preUpdateMovement"]>
  ): Promise<boolean | void> {
    if ((await super._preUpdateMovement(...args)) === false) return false;
    const [movement, operation] = args;
    const [rules, { method, passed, pending }] = [rulesOf(this), movement];
    if (!rules) return;
    // A drag must never leave a ship between two facings, in a fight or out of one.
    movement.autoRotate = false;
    if (isRefereed(operation) || !rules.isRuled(this) || (game.user.isGM && method === "config")) return;
    if (method === "undo") {
      undoLastMove(this);
      return false;
    }
    const path = cornersOf([...passed.waypoints, ...pending.waypoints]);
    const isJump = game.user.isGM && (method === "paste" || path.at(-1)?.action === "displace");
    if (rules.move(this, { path, isJump })) return false;
  }

  /** The rules count each move. Foundry's own record would be shown by its ruler, and a squad's never cleared. */
  protected override _shouldRecordMovementHistory(): boolean {
    return !rulesOf(this) && super._shouldRecordMovementHistory();
  }

  override getBarAttribute(...[barName, options]: Parameters<TokenDocument["getBarAttribute"]>) {
    const attribute = options?.alternative || String(foundry.utils.getProperty(this, `${barName}.attribute`));
    return isOurBar(attribute) ? readBar(this.actor, attribute) : super.getBarAttribute(barName, options);
  }

  static override getTrackedAttributeChoices(...args: Parameters<typeof TokenDocument.getTrackedAttributeChoices>) {
    const choices = super.getTrackedAttributeChoices(...args);
    return choices.map((choice) => ({ ...choice, label: barLabel(choice.value) ?? choice.label }));
  }

  protected override _onRelatedUpdate(...args: Parameters<TokenDocument["_onRelatedUpdate"]>): void {
    super._onRelatedUpdate(...args);
    if (this.rendered) this.object?.renderFlags.set({ refreshEffects: true });
  }
}

export function registerHandRules(actorType: string, rules: HandRules): void {
  CONFIG.Token.documentClass = RuledTokenDocument;
  rulesByType.set(actorType, [...(rulesByType.get(actorType) ?? []), rules]);
}

/** Tokens that are dragged together arrive one by one. This hands their commands on as one list, for one card. */
export function gathering<Command>(): (command: Command, send: (commands: Command[]) => unknown) => void {
  const gathered: Command[] = [];
  return (command, send) => {
    if (gathered.push(command) === 1) setTimeout(() => send(gathered.splice(0)));
  };
}
