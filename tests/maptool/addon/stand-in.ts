// A strict stand-in for MapTool, written from its source: a campaign, and a computer for each player.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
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

const inert = text.regex(/^[^[\]{}]+$/);
const newTokenSchema = z.strictObject({
  ...{ name: inert, tokenImage: inert, size: inert, x: whole, y: whole },
  layer: z.enum(["GM", "OBJECT", "BACKGROUND"]),
  forceShape: z.literal(0),
});

export interface Computer {
  readonly chat: string[];
  /** The pages of the open frames, by name. */
  readonly frames: Map<string, string>;
  /** Set it to undefined to close the panel. */
  panel: string | undefined;
  /** The calls into MapTool so far: to its JavaScript API, and to its macro functions, whether or not in one script. */
  readonly calls: { readonly api: string[]; readonly macro: string[] };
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
  /** Turns a token on the spot, to MapTool's degrees. */
  turn(token: maptool.Token, degrees: number): void;
  /** Types a property in the token's own window. */
  edit(token: maptool.Token, name: string, text: string): void;
  /** Brings another map into view, on this computer only. */
  goTo(mapIndex: number): void;
  /** MapTool's own Next button. */
  next(): void;
  evaluate(script: string): unknown;
}

export const plain = (html: string) =>
  html
    .replace(/<style>.*<\/style>/s, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code)));

export interface Options {
  readonly language?: string;
  readonly mapIndex?: number;
  /** In place of the starter campaign. */
  readonly file?: maptool.CampaignFile;
  /** A build from source calls itself "DEVELOPMENT", whatever it has. */
  readonly version?: "1.15.2" | "1.16.0";
  readonly isNumbered?: boolean;
  /** By default, MapTool lets every player move every token. */
  readonly isStrict?: boolean;
  /** A frame hears nothing while its page loads, which usually takes longer than all else that is waiting. */
  readonly loadsAtOnce?: boolean;
  /** The other computers answer each write before the next one reaches them. */
  readonly isSlowLine?: boolean;
}

const PANEL = "Déimos";
const SINCE_1_16 = ["token.getRawProperty", "token.setBar"];
const MOST_TASKS = 5000;

/** A computer, as the others and the test's own changes reach it. */
interface Peer extends Computer {
  readonly isGm: boolean;
  /** What waits for its window's thread. */
  readonly tasks: (() => void)[];
  follow(link: string): void;
  hear(changed: maptool.Token): void;
}

const lookOf = (token: maptool.Token) =>
  JSON.stringify([token.name, token.x, token.y, token.facing, token.visible, token.layer, token.type, token.owners]) +
  JSON.stringify([token.ownedByAll, token.propertyType, ...token.properties, ...token.states, ...token.bars]);

/** MapTool 1.15 does not give a grid its map when it reads a file. */
function gridsHaveZones(name: string): boolean {
  const xml = strFromU8(unzipSync(readFileSync(join(KIT, name)))["content.xml"] ?? fail("No content"));
  return (xml.match(/<grid class.*?<\/grid>/gs) ?? []).every((grid) => grid.includes('<zone reference="../.."'));
}

export function openCampaign(dice: Dice, options: Options = {}) {
  const { language = "en", mapIndex = 0, version = "1.16.0", isNumbered = true } = options;
  const { campaign, addOns } = options.file ?? readKit(`deimos-${language}`, "cmpgn");
  const [firstMap, library] = [
    campaign.maps[mapIndex],
    addOns[0] && maptool.readMapToolFile(addOns[0].bytes, { name: "a.mtlib" }),
  ];
  if (!firstMap || library?.kind !== "mtlib") throw new Error("The starter campaign lacks its map or its add-on");
  const { manifest, files, legacyEvents } = library.addOn;
  const opened = firstMap;
  const computers = new Map<string, Peer>();
  /** The add-on catches its errors, so a wrong call is kept here to fail the test. */
  const faults: unknown[] = [];
  /** All that the add-on has said happened. */
  const events: object[] = [];

  const sourceOf = (path: string) => new TextDecoder().decode(files.get(path) ?? fail(`No file ${path}`));
  const named = (name: string) => opened.tokens.find((each) => each.name === name) ?? fail(`No token named ${name}`);
  const oneOf = (overlays: { name: string }[]) => z.enum(overlays.map(({ name }) => name));
  const isGM = (name: string) => computers.get(name)?.isGm ?? false;

  /** What add-ons keep with the campaign. */
  const libraryData = new Map<string, string>();
  const ours = z.literal(manifest.namespace);
  let created = 0;
  const looks = new WeakMap<maptool.Token, string>();

  /** Tells the frames of each token that differs from when they last heard, be it by a test's own hand. */
  function announce(): void {
    for (const each of campaign.maps.flatMap(({ tokens }) => tokens)) {
      if ((looks.get(each) ?? lookOf(each)) !== lookOf(each)) computers.forEach((peer) => peer.hear(each));
      looks.set(each, lookOf(each));
    }
  }

  function runTasks(peers: readonly Peer[]): void {
    for (let count = 0; peers.some(({ tasks }) => tasks.length > 0); count++) {
      if (count > MOST_TASKS) fail("The computers keep each other busy for ever");
      for (const { tasks } of peers) tasks.shift()?.();
      announce();
    }
  }

  function act<Result>(work: () => Result): Result {
    const finish = () => (announce(), runTasks([...computers.values()]));
    finish();
    const result = work();
    finish();
    if (faults.length > 0) throw faults[0];
    return result;
  }

  /** What MapTool does to a map that it imports. Gives its index. */
  function importMap(original: maptool.GameMap): number {
    const renewed = (id: string) => maptool.createId(`${id} ${campaign.maps.length}`);
    const propertyType = campaign.properties.defaultPropertyType;
    const tokens = original.tokens.map((each) => ({
      ...structuredClone(each),
      ...{ id: renewed(each.id), owners: [], propertyType },
    }));
    const initiative = { ...original.initiative, entries: [], round: -1, current: -1 };
    return campaign.maps.push({ ...original, id: renewed(original.id), tokens, initiative }) - 1;
  }

  function connect(player: string, { isGm = false } = {}): Computer {
    let [scope, callingArguments, inContext]: [Scope | undefined, Value[], string] = [undefined, [], ""];
    let map = opened;
    let { grid, initiative, tokens } = map;
    const token = text.transform((id) => tokens.find((each) => each.id === id) ?? fail(`No token ${id}`));
    const currentMap = text.refine((id) => id === map.id);
    const tasks: (() => void)[] = [];
    /** The pages that have loaded, and so have subscribed to events. */
    const loaded = new Map<string, string>();

    function showFrame(name: string, html: string): void {
      computer.calls.macro.push("frame5");
      computer.frames.set(name, html);
      loaded.delete(name);
      if (options.loadsAtOnce) loaded.set(name, html);
      else tasks.push(() => loaded.set(name, html));
    }

    /** MapTool looks the link up twice: at once, and when its turn comes. */
    function fire(event: string, suffix = ""): void {
      const pattern = new RegExp(`<link rel="${event}" type="macro" href="([^"]*)"`);
      for (const name of computer.frames.keys()) {
        const linkOf = () => pattern.exec(loaded.get(name) ?? "")?.[1];
        const runLink = (link = linkOf()) => link && follow(plain(link) + suffix);
        if (linkOf()) tasks.push(() => runLink());
      }
    }

    /** A write is announced even when it changes nothing. */
    function noteWrite(name: string, values: unknown[]): void {
      const changed = /^(token\.)?set/.test(name) && tokens.find(({ id }) => values.includes(id));
      if (!changed) return;
      looks.set(changed, lookOf(changed));
      computers.forEach((peer) => peer.hear(changed));
      if (options.isSlowLine && player !== "GM") runTasks([...computers.values()].filter((peer) => peer !== computer));
    }

    /** Those whom a whisper or a link is for. */
    function addressed(target: string): Peer[] {
      const groups: Record<string, (peer: Peer) => boolean> = {
        all: () => true,
        none: () => false,
        gm: (peer) => peer.isGm,
        self: (peer) => peer === computer,
      };
      const name = target.toLowerCase();
      return [...computers]
        .filter(([own, peer]) => groups[name]?.(peer) ?? own.toLowerCase() === name)
        .map(([, peer]) => peer);
    }

    function requireRightToMove({ ownedByAll, owners }: maptool.Token): void {
      if (options.isStrict && !isGm && !ownedByAll && !owners.includes(player)) fail("MapTool forbids the move");
    }

    function newScope(): Scope {
      const made: Scope = {
        variables: new Map(),
        call(name, values) {
          if (name.startsWith("js.")) scope = made;
          computer.calls.macro.push(name);
          const answer = (functions[name] ?? fail(`No function ${name}`))(values);
          noteWrite(name, values);
          return (answer ?? "") as Value;
        },
        runMacro: (name, argument) => void runMacro(name, argument),
        showFrame,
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
      return runMacro(
        `${handler.mts}@lib:${manifest.namespace}`,
        typeof argument === "string" ? argument : JSON.stringify(argument),
      );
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
      addToInitiative: takes([z.literal([0, 1]), text, token], (_, value, { id }) =>
        initiative.entries.push({ tokenId: id, value, holding: false }),
      ),
      // It runs each value as macro text, and a new token has no width of its own to be scaled.
      createToken: takes([text], (values) => {
        const { name, tokenImage, layer, size, x, y } = newTokenSchema.parse(JSON.parse(values));
        sourceOf(tokenImage.replace(`lib://${manifest.namespace}/`, "public/"));
        const footprint =
          maptool.footprintsFor(grid.type).find((each) => each.name === size) ?? fail(`No size ${size}`);
        const id = maptool.createId(`created ${created++}`);
        const footprints = new Map([[grid.type, footprint.id]]);
        tokens.push(maptool.createToken({ id, name, layer, footprints, ...maptool.positionInCell(grid, { x, y }) }));
        return id;
      }),
      currentToken: takes([], () => inContext),
      execLink: takes([text, z.literal(1), text], (link, _, target) => {
        tasks.push(() => {
          for (const peer of addressed(target)) {
            if (peer === computer) follow(link);
            else peer.tasks.push(() => peer.follow(link));
          }
        });
      }),
      findDrawings: takes([currentMap, text, json], (_, name) =>
        JSON.stringify(
          Object.values(map.drawings).flatMap((layer) => layer.flatMap((each) => (each.name === name ? each.id : []))),
        ),
      ),
      getAllPlayerNames: takes([json], () => JSON.stringify([...computers.keys()])),
      getBar: takes([oneOf(campaign.properties.bars), token], (name, { bars }) => bars.get(name)),
      getDefaultPropertyType: takes([], () => campaign.properties.defaultPropertyType),
      getInfo: takes([z.enum(["map", "campaign"])], (topic) => {
        if (topic === "campaign")
          return JSON.stringify({ "token types": [...campaign.properties.propertyTypes.keys()] });
        const offsets = { "x offset": grid.offsetX, "y offset": grid.offsetY, "units per cell": map.unitsPerCell };
        const type = grid.type === "square" ? "Square" : "Vertical Hex";
        return JSON.stringify({ id: map.id, grid: { type, size: grid.size, ...offsets } });
      }),
      getInitiativeList: takes([], () =>
        JSON.stringify({
          ...initiative,
          tokens: initiative.entries.map(({ value, ...entry }) => ({ ...entry, initiative: value })),
        }),
      ),
      getLayer: takes([token], ({ layer }) => layer),
      getLibProperty: takes([text, ours], (name) => libraryData.get(name)),
      getOwners: takes([json, token], (_, { owners }) => JSON.stringify(owners)),
      getPlayerName: takes([], () => player),
      getPropertyType: takes([token], ({ propertyType }) => propertyType),
      getTokenFacing: takes([token], ({ facing }) => facing ?? ""),
      getTokenHeight: takes([token], (each) => maptool.tokenBounds(each, grid).height),
      getTokenWidth: takes([token], (each) => maptool.tokenBounds(each, grid).width),
      getVisible: takes([token], ({ visible }) => Number(visible)),
      isFrameVisible: takes([text], (name) => Number(computer.frames.has(name))),
      isGM: takes([text], (name) => Number(isGM(name))),
      isOwnedByAll: takes([token], ({ ownedByAll }) => Number(ownedByAll)),
      nextInitiative: takes([], nextInitiative),
      removeAllFromInitiative: takes([], () => void Object.assign(initiative, { entries: [], round: -1, current: -1 })),
      removeDrawing: takes([currentMap, text], (_, id) => {
        const layer =
          Object.values(map.drawings).find((drawings) => drawings.some((each) => each.id === id)) ??
          fail(`No drawing ${id}`);
        layer.splice(
          layer.findIndex((each) => each.id === id),
          1,
        );
      }),
      removeFromInitiative: takes([token], ({ id }) => {
        const place = initiative.entries.findIndex(({ tokenId }) => tokenId === id);
        initiative.entries = initiative.entries.filter(({ tokenId }) => tokenId !== id);
        if (place >= 0 && place < initiative.current) initiative.current--;
      }),
      removeToken: takes([token], (each) => void tokens.splice(tokens.indexOf(each), 1)),
      roll: takes([z.literal(1), whole.min(2)], (_, sides) => dice(sides)),
      setCurrentInitiative: takes([whole], (current) => (initiative.current = current)),
      setInitiativeRound: takes([whole], (round) => (initiative.round = round)),
      setLayer: takes([z.enum(["TOKEN", "GM"]), token, z.literal(0)], (layer, each) => void (each.layer = layer)),
      // It parses a value that looks like JSON, and stores it on another thread.
      setLibProperty: takes([text, text.regex(/^[^[{]/), ours], (name, value) => {
        tasks.push(() => libraryData.set(name, value));
      }),
      setVisible: takes([z.literal([0, 1]), token], (isVisible, each) => void (each.visible = isVisible === 1)),
      setPropertyType: takes([text, token], (type, each) => void (each.propertyType = type)),
      setTokenFacing: takes([whole.min(-179).max(180), token], (facing, each) => void (each.facing = facing)),
    };

    const api: Record<string, Handler> = {
      "MTScript.setVariable": takes(
        [text, z.union([text, whole])],
        (name, value) => void scope?.variables.set(name, value),
      ),
      "MTScript.evalMacro": takes([text], (script) => {
        if (/[^\w\s[\]{}():,=+~|-]|\dd\d/.test(script.replace(/"[\w=;. ]*"/g, "")))
          fail(`Data was written into a script: ${script}`);
        const output = runScript(script, scope ?? fail("No js function has run"));
        // A number comes back as a Java object that scripts cannot open.
        return /^-?\d+$/.test(output) ? {} : output;
      }),
      "MTScript.getMTScriptCallingArgs": takes([], () => callingArguments),
      "chat.broadcastTo": takes([z.array(text), text], (names, html) =>
        names.flatMap(addressed).forEach(({ chat }) => chat.push(html)),
      ),
      "clientInfo.userLanguage": takes([], () => language),
      "clientInfo.version": takes([], () => (isNumbered ? version : "DEVELOPMENT")),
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

    const paths = Object.keys(api).filter((path) => version !== "1.15.2" || !SINCE_1_16.includes(path));
    const run = createEngine(paths, (path, values) => {
      try {
        computer.calls.api.push(path);
        const answer = (api[path] ?? fail(`MapTool has no ${path}`))(values);
        noteWrite(path, values);
        return answer;
      } catch (error) {
        faults.push(error);
        throw error;
      }
    });

    function follow(link: string): void {
      const [, address = "", argument = ""] =
        /^macro:\/\/([^/]*)\/none\/Impersonated\?(.*)$/.exec(link) ?? fail(`Bad link ${link}`);
      runMacro(address, decodeURIComponent(argument));
    }

    const computer: Peer = {
      isGm,
      tasks,
      follow,
      hear: (changed) => void (tokens.includes(changed) && fire("onChangeToken", changed.id)),
      chat: [],
      frames: new Map(),
      get panel() {
        return computer.frames.get(PANEL);
      },
      set panel(html) {
        if (html === undefined) computer.frames.delete(PANEL);
        else computer.frames.set(PANEL, html);
      },
      calls: { api: [], macro: [] },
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
      // The old selection is cleared first, which is reported too.
      select: (...selected) =>
        act(() => {
          if (computer.selected.length > 0) fire("onChangeSelection");
          computer.selected = selected;
          fire("onChangeSelection");
        }),
      turn: (turned, facing) => act(() => (requireRightToMove(turned), void (turned.facing = facing))),
      edit: (edited, name, value) => act(() => maptool.setProperty(edited, name, value)),
      // Frames stay as they are, and are told nothing.
      goTo: (index) =>
        act(() => {
          map = campaign.maps[index] ?? fail(`No map ${index}`);
          ({ grid, initiative, tokens } = map);
          computer.selected = [];
          raise("onChangeMap", map.id);
        }),
      // MapTool moves the token first, and puts it back if the add-on objects.
      drag: (dragged, across, down) =>
        act(() => {
          requireRightToMove(dragged);
          if (version === "1.15.2" && !gridsHaveZones(`deimos-${language}.cmpgn`)) fail("The grid has no zone");
          const from = { x: dragged.x, y: dragged.y };
          const to = { x: from.x + across * grid.size, y: from.y + down * grid.size };
          Object.assign(dragged, to);
          announce();
          inContext = dragged.id;
          const isDenied = raise("onTokenMove", [from, to]).variables.get("tokens.denyMove") === 1;
          if (isDenied) Object.assign(dragged, from);
          return !isDenied;
        }),
      next: () => act(nextInitiative),
      evaluate: run,
    };
    computers.set(player, computer);
    return computer;
  }

  return {
    campaign,
    map: opened,
    events,
    named,
    gm: connect("GM", { isGm: true }),
    ada: connect("Ada"),
    connect,
    importMap,
    libraryData,
  };
}

export const statesOf = ({ states }: maptool.Token) =>
  [...states].flatMap(([name, isOn]) => (isOn ? [name] : [])).sort();

function fail(message: string): never {
  throw new Error(message);
}
