// A strict stand-in for MapTool, written from its source: a campaign, and a computer for each player.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { KIT } from "../../../scripts/paths.ts";
import * as maptool from "../../../src/maptool/format/index.ts";
import type { Dice } from "../../../src/rules/core/dice.ts";
import { createEngine } from "./engine.ts";
import { Aborted, runScript, type Scope, type Value } from "./macro-script.ts";

export function readKit<Kind extends maptool.FileKind>(name: string, kind: Kind) {
  const file = maptool.readMapToolFile(readFileSync(join(KIT, `${name}.${kind}`)), { name: `${name}.${kind}` });
  return file as Extract<maptool.MapToolFile, { kind: Kind }>;
}

type Handler = (values: unknown[]) => unknown;

/** A function that takes exactly these arguments. */
function takes<const Types extends readonly z.ZodType[]>(
  types: Types,
  work: (...values: { -readonly [Index in keyof Types]: z.output<Types[Index]> }) => unknown,
): Handler {
  return (values) => {
    if (values.length !== types.length) throw new Error(`Expected ${types.length} arguments, not ${values.length}`);
    return work(...(types.map((type, index) => type.parse(values[index])) as Parameters<typeof work>));
  };
}

const [text, whole, json] = [z.string(), z.int(), z.literal("json")];

export interface Computer {
  readonly chat: string[];
  panel: string | undefined;
  selected: maptool.Token[];
  /** Clicks a macro button of the campaign. */
  press(label: string): void;
  /** Clicks the link of the panel that has this name. */
  click(name: string): void;
  /** Calls the add-on as a macro of the user's own would. */
  order(order: string | object): void;
  select(...tokens: maptool.Token[]): void;
  /** Gives whether the move was allowed. */
  drag(token: maptool.Token, across: number, down: number): boolean;
  /** MapTool's own Next button. */
  next(): void;
  evaluate(script: string): unknown;
}

export const plain = (html: string) =>
  html
    .replace(/<style>.*<\/style>/s, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));

export function openCampaign(dice: Dice, { language = "en", mapIndex = 0 } = {}) {
  const { campaign, addOns } = readKit(`deimos-${language}`, "cmpgn");
  const [map, library] = [
    campaign.maps[mapIndex],
    addOns[0] && maptool.readMapToolFile(addOns[0].bytes, { name: "a.mtlib" }),
  ];
  if (!map || library?.kind !== "mtlib") throw new Error("The starter campaign lacks its map or its add-on");
  const { manifest, files, legacyEvents } = library.addOn;
  const { grid, initiative, tokens } = map;
  const computers = new Map<string, Computer & { follow: (link: string) => void }>();
  const deferred: string[] = [];
  /** All that the add-on has said happened. */
  const events: object[] = [];

  const sourceOf = (path: string) => new TextDecoder().decode(files.get(path) ?? fail(`No file ${path}`));
  const token = text.transform((id) => tokens.find((each) => each.id === id) ?? fail(`No token ${id}`));
  const named = (name: string) => tokens.find((each) => each.name === name) ?? fail(`No token named ${name}`);
  const oneOf = (overlays: { name: string }[]) => z.enum(overlays.map(({ name }) => name));
  const isGM = (name: string) => name === "GM";

  function connect(player: string): Computer {
    let [scope, callingArguments, inContext]: [Scope | undefined, Value[], string] = [undefined, [], ""];

    function newScope(): Scope {
      const made: Scope = {
        variables: new Map(),
        call(name, values) {
          if (name.startsWith("js.")) scope = made;
          return ((functions[name] ?? fail(`No function ${name}`))(values) ?? "") as Value;
        },
        runMacro: (name, argument) => void runMacro(name, argument),
        showFrame: (_name, html) => (computer.panel = html),
      };
      return made;
    }

    function runMacro(address: string, argument: string): Scope {
      const [name, place] = address.split("@");
      if (place !== `lib:${manifest.namespace}`) fail(`No library ${place}`);
      const own = newScope();
      own.variables.set("macro.args", argument);
      if (runScript(sourceOf(`mtscript/public/${name}.mts`), own) !== "") fail("The macro printed something");
      events.push(...(JSON.parse(String(own.variables.get("macro.return") ?? "[]")) as object[]));
      return own;
    }

    function raise(event: string, argument: unknown): Scope {
      const handler = legacyEvents.find(({ name }) => name === event) ?? fail(`No handler of ${event}`);
      return runMacro(`${handler.mts}@lib:${manifest.namespace}`, JSON.stringify(argument));
    }

    /** MapTool tells add-ons before it changes the list. */
    function nextInitiative(): void {
      const offset = (initiative.current + 1) % initiative.entries.length;
      const round = initiative.round < 0 ? 1 : initiative.round + Number(offset === 0);
      raise("onInitiativeChange", { new: { round, offset }, direction: "NEXT" });
      Object.assign(initiative, { round, current: offset });
    }

    const functions: Record<string, Handler> = {
      "js.evalURI": takes([text, text], (_, uri) => {
        if (!manifest.allowsUriAccess) fail("The add-on allows no URI access");
        run(sourceOf(uri.replace(`lib://${manifest.namespace}/`, "public/")));
      }),
      "js.evalNS": ([, script, ...values]) => {
        const outer = callingArguments;
        callingArguments = values as Value[];
        const result = run(text.parse(script));
        callingArguments = outer;
        return result;
      },
      addToInitiative: takes([z.literal(0), text, token], (_, value, { id }) =>
        initiative.entries.push({ tokenId: id, value, holding: false }),
      ),
      currentToken: takes([], () => inContext),
      execLink: takes([text, z.literal(1), z.literal("all")], (link) => void deferred.push(link)),
      getAllPlayerNames: takes([json], () => JSON.stringify([...computers.keys()])),
      getInfo: takes([z.literal("map")], () => {
        const offsets = { "x offset": grid.offsetX, "y offset": grid.offsetY, "units per cell": map?.unitsPerCell };
        const type = grid.type === "square" ? "Square" : "Vertical Hex";
        return JSON.stringify({ id: map?.id, grid: { type, size: grid.size, ...offsets } });
      }),
      getInitiativeList: takes([], () => JSON.stringify({ ...initiative, tokens: initiative.entries })),
      getLayer: takes([token], ({ layer }) => layer),
      getOwners: takes([json, token], (_, { owners }) => JSON.stringify(owners)),
      getPlayerName: takes([], () => player),
      getPropertyType: takes([token], ({ propertyType }) => propertyType),
      getTokenFacing: takes([token], ({ facing }) => facing ?? ""),
      getTokenHeight: takes([token], (each) => maptool.tokenBounds(each, grid).height),
      getTokenWidth: takes([token], (each) => maptool.tokenBounds(each, grid).width),
      getVisible: takes([token], ({ visible }) => Number(visible)),
      isFrameVisible: takes([text], () => Number(computer.panel !== undefined)),
      isGM: takes([text], (name) => Number(isGM(name))),
      isOwnedByAll: takes([token], ({ ownedByAll }) => Number(ownedByAll)),
      nextInitiative: takes([], nextInitiative),
      removeAllFromInitiative: takes([], () => void Object.assign(initiative, { entries: [], round: -1, current: -1 })),
      roll: takes([z.literal(1), whole.min(2)], (_, sides) => dice(sides)),
      setCurrentInitiative: takes([whole], (current) => (initiative.current = current)),
      setInitiativeRound: takes([whole], (round) => (initiative.round = round)),
      setTokenFacing: takes([whole.min(-179).max(180), token], (facing, each) => void (each.facing = facing)),
    };

    const api: Record<string, Handler> = {
      "MTScript.setVariable": takes(
        [text, z.union([text, whole])],
        (name, value) => void scope?.variables.set(name, value),
      ),
      "MTScript.evalMacro": takes([text], (script) => {
        if (/[^\w\s[\]{}():,"=+]|\dd\d/.test(script)) fail(`Data was written into a script: ${script}`);
        const output = runScript(script, scope ?? fail("No js function has run"));
        // A number comes back as a Java object that scripts cannot open.
        return /^-?\d+$/.test(output) ? {} : output;
      }),
      "MTScript.getMTScriptCallingArgs": takes([], () => callingArguments),
      "chat.broadcastTo": takes([z.array(text), text], (names, html) =>
        names.forEach((name) => computers.get(name)?.chat.push(html)),
      ),
      "clientInfo.userLanguage": takes([], () => language),
      "tokens.getMapTokens": takes([], () => tokens.map(({ id }) => id)),
      "tokens.getSelectedTokens": takes([], () => computer.selected.map(({ id }) => id)),
      "token.getId": takes([token], ({ id }) => id),
      "token.getName": takes([token], ({ name }) => name),
      "token.getX": takes([token], ({ x }) => x),
      "token.getY": takes([token], ({ y }) => y),
      "token.setX": takes([token, whole], (each, x) => void (each.x = x)),
      "token.setY": takes([token, whole], (each, y) => void (each.y = y)),
      "token.getRawProperty": takes([token, text], (each, name) => maptool.getProperty(each, name) ?? null),
      "token.setProperty": takes([token, text, text], maptool.setProperty),
      "token.getActiveStates": takes([token], statesOf),
      "token.setState": takes(
        [token, oneOf(campaign.properties.states), z.boolean()],
        ({ states }, name, isOn) => void states.set(name, isOn),
      ),
      "token.setBar": takes(
        [token, oneOf(campaign.properties.bars), z.number().min(0).max(1)],
        ({ bars }, name, share) => void bars.set(name, share),
      ),
      "token.isOwner": takes([token, text], ({ ownedByAll, owners }, name) => ownedByAll || owners.includes(name)),
      "token.isPC": takes([token], ({ type }) => type === "PC"),
    };

    /** The add-on catches its errors, so a wrong call is kept here to fail the test. */
    const faults: unknown[] = [];
    const run = createEngine((path, values) => {
      try {
        return (api[path] ?? fail(`MapTool has no ${path}`))(values);
      } catch (error) {
        faults.push(error);
        throw error;
      }
    });

    function act<Result>(work: () => Result): Result {
      const result = work();
      for (const link of new Set(deferred.splice(0))) computers.forEach((each) => each.follow(link));
      if (faults.length > 0) throw faults[0];
      return result;
    }

    function follow(link: string): void {
      const [, address = "", argument = ""] =
        /^macro:\/\/([^/]*)\/none\/Impersonated\?(.*)$/.exec(link) ?? fail(`Bad link ${link}`);
      runMacro(address, decodeURIComponent(argument));
    }

    const computer: Computer = {
      chat: [],
      panel: undefined,
      selected: [],
      press: (label) =>
        act(() => {
          const buttons = [...campaign.macros, ...(isGM(player) ? campaign.gmMacros : [])];
          try {
            runScript((buttons.find((each) => each.label === label) ?? fail(`No macro ${label}`)).command, newScope());
          } catch (error) {
            if (!(error instanceof Aborted)) throw error;
          }
        }),
      click(name) {
        const links = [...(computer.panel ?? "").matchAll(/aria-label="([^"]*)"[^>]*href="([^"]*)"/g)];
        const link = links.find(([, label = ""]) => plain(label).startsWith(name))?.[2];
        act(() => follow(plain(link ?? fail(`No "${name}" among ${links.map(([, label]) => label).join("; ")}`))));
      },
      order: (order) =>
        void act(() =>
          runMacro(`run@lib:${manifest.namespace}`, typeof order === "string" ? order : JSON.stringify(order)),
        ),
      select(...selected) {
        computer.selected = selected;
        const link = /<link rel="onChangeSelection" type="macro" href="([^"]*)"/.exec(computer.panel ?? "")?.[1];
        if (link) act(() => follow(link));
      },
      // MapTool moves the token first, and puts it back if the add-on objects.
      drag: (dragged, across, down) =>
        act(() => {
          const from = { x: dragged.x, y: dragged.y };
          const to = { x: from.x + across * grid.size, y: from.y + down * grid.size };
          Object.assign(dragged, to);
          inContext = dragged.id;
          const isDenied = raise("onTokenMove", [from, to]).variables.get("tokens.denyMove") === 1;
          if (isDenied) Object.assign(dragged, from);
          return !isDenied;
        }),
      next: () => act(nextInitiative),
      evaluate: run,
    };
    computers.set(player, Object.assign(computer, { follow }));
    return computer;
  }

  return { map, events, named, gm: connect("GM"), ada: connect("Ada"), connect };
}

export const statesOf = ({ states }: maptool.Token) =>
  [...states].flatMap(([name, isOn]) => (isOn ? [name] : [])).sort();

function fail(message: string): never {
  throw new Error(message);
}
