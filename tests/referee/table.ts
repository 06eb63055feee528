/** A simulated server, network and clock for the referee. Nothing happens but by the seed, so a run can be repeated. */
import { createReferee } from "../../src/documents/referee/core/referee.ts";
import { seededDice } from "../../src/rules/core/dice.ts";
import { groupedBy } from "../../src/rules/core/groups.ts";
import { FIRST_WORLD, judge, OWNERS, wholeOf } from "./purse-game.ts";

export const GMS = ["gm", "assistant"];
export const USERS = [...GMS, "player1", "player2", "player3"];

/** Time passes only from one planned step to the next. */
function createClock() {
  const heap = [];
  const isSooner = (one, other) => one.at < other.at || (one.at === other.at && one.serial < other.serial);
  let serial = 0;

  function pop() {
    const [first, last] = [heap[0], heap.pop()];
    let place = 0;
    for (let child = 1; child < heap.length; place = child, child = 2 * child + 1) {
      if (child + 1 < heap.length && isSooner(heap[child + 1], heap[child])) child++;
      if (!isSooner(heap[child], last)) break;
      heap[place] = heap[child];
    }
    if (heap.length > 0) heap[place] = last;
    return first;
  }

  const clock = {
    now: 0,
    after(delay, step) {
      const plan = { at: clock.now + delay, serial: serial++, step };
      let place = heap.length;
      for (; place > 0 && isSooner(plan, heap[(place - 1) >> 1]); place = (place - 1) >> 1) {
        heap[place] = heap[(place - 1) >> 1];
      }
      heap[place] = plan;
    },
    async run(duration, isOver = () => false) {
      const end = clock.now + duration;
      for (;;) {
        // A tick comes only once every promise that could go on has done so.
        await new Promise((resolve) => process.nextTick(resolve));
        if (isOver()) return;
        if (!(heap[0]?.at <= end)) return void (clock.now = end);
        const { at, step } = pop();
        clock.now = at;
        step();
      }
    },
  };
  return clock;
}

/** The reading half of the referee's storage. A document is a flat record by path, which a write replaces whole. */
export function readerOf(documents) {
  return {
    exists: (uuid) => documents.has(uuid),
    valueAt: ({ document, path }) => documents.get(document)?.[path],
    mayWrite(user, uuid) {
      if (GMS.includes(user) || !documents.has(uuid)) return true;
      return documents.get(uuid).card?.author === user || uuid === `User.${user}` || !!OWNERS[uuid]?.includes(user);
    },
    wholeOf,
    headings: () =>
      [...documents.values()]
        .filter(({ card }) => card)
        .map(({ id, card: { number, request }, "system.status": status }) => ({ id, number, request, status }))
        .sort((one, other) => (one.id < other.id ? -1 : 1)),
    cardAt: (id) => documents.get(`ChatMessage.${id}`)?.card,
  };
}

/**
 * `fateOf` says what befalls each write: nothing, `{ delay }`, "failed", "lost" on its way, "unanswered" although it
 * lands, or "held" until `release`. `alter` changes each tab's host, to break the referee.
 */
export function createTable({ seed = 1, alter = (host) => host } = {}) {
  const [clock, dice] = [createClock(), seededDice(seed)];
  const documents = new Map([...Object.entries(FIRST_WORLD), ...USERS.map((user) => [`User.${user}`, {}])]);
  const server = readerOf(documents);
  const held = [];
  let ids = 0;
  const newId = () => String(dice(1e6) * 1e9 + ++ids).padStart(16, "0");

  const table = {
    clock,
    dice,
    documents,
    server,
    tabs: [],
    /** Every write that the server has taken, in order. */
    writes: [],
    orders: [],
    bugs: [],
    fateOf: () => undefined,
    isMessageLost: () => false,
    onWrite: () => undefined,
    open,
    release: () => held.splice(0).forEach((land) => land()),
    /** Lets time pass until a promise is kept, for two minutes at most. */
    async until(promise) {
      const kept = [];
      void promise.then((value) => kept.push(value));
      await clock.run(120_000, () => kept.length > 0);
      return kept[0];
    },
  };

  const onlineUsers = () => new Set(table.tabs.map(({ user }) => user));

  function tellPresence(user, wasOnline) {
    const online = onlineUsers();
    if (online.has(user) !== wasOnline) for (const tab of table.tabs) tab.receive(() => tab.seeOnline(online));
  }

  /** Tells whether the server takes the write. As in Foundry, it checks rights, and never what was there before. */
  function store(write, user) {
    const { document, values, kind } = write;
    const before = documents.get(document);
    if (!server.mayWrite(user, document) || (kind === "create") === !!before) return false;
    const isRepeated = ([path, value]) => path.startsWith("+") && !value === !before[path];
    if (kind === "update" && Object.entries(values).some(isRepeated)) return false;
    const after = kind === "delete" ? undefined : { ...before, ...values };
    if (after?.card) after.card = { ...after.card, status: after["system.status"], settled: after["system.settled"] };
    if (after) documents.set(document, after);
    else documents.delete(document);
    const serial = table.writes.push(write) - 1;
    const heard = { document, stamp: write.stamp, sets: (path) => kind === "update" && path in values };
    table.onWrite(heard);
    for (const tab of table.tabs) tab.receive(() => tab.hear(heard, after, serial));
    return true;
  }

  function open(user) {
    const copy = new Map(documents);
    const reader = readerOf(copy);
    const listeners = { write: [], message: [], users: [] };
    const inbox = [];
    let online = onlineUsers();
    let inboxEnd = 0;

    /** A closed tab does nothing more, and a frozen one does it when it wakes, in no fixed order. */
    function inTab(delay, step) {
      clock.after(delay, () => {
        if (tab.frozenUntil > clock.now) inTab(tab.frozenUntil - clock.now + dice(20), step);
        else if (!tab.isClosed) step();
      });
    }

    function send(write) {
      const fate = table.fateOf(write, tab);
      return new Promise((resolve, reject) => {
        const land = () => {
          if (tab.isCutOff) return;
          const isTaken = fate !== "failed" && store(write, user);
          if (fate !== "unanswered") tab.receive(isTaken ? resolve : () => reject(new Error("Refused")));
        };
        if (fate === "held") held.push(land);
        else if (fate !== "lost") clock.after(fate?.delay ?? dice(30), land);
      });
    }

    /** Like Foundry, it sends only what differs from its own copy. */
    async function update(document, changes, stamp) {
      const values = {};
      for (const { path, after } of changes) if (copy.get(document)?.[path] !== after) values[path] = after;
      if (copy.has(document) && Object.keys(values).length > 0) await send({ kind: "update", document, values, stamp });
    }

    const host = {
      tab: newId(),
      storage: {
        ...reader,
        createCard(id, number, draft) {
          const { game, request, commands, events, refusals, changes } = draft;
          const values = {
            id,
            card: { game, request, commands, events, refusals, changes, number, author: user, status: "", settled: [] },
            "system.number": number,
            "system.request": request,
            "system.status": "applying",
            "system.settled": [],
          };
          return send({ kind: "create", document: `ChatMessage.${id}`, values });
        },
        deleteCard: (id) => send({ kind: "delete", document: `ChatMessage.${id}` }),
        async write(changes, stamp) {
          const byDocument = groupedBy(changes, ({ document }) => document);
          const writes = [...byDocument].map(([document, own]) => update(document, own, stamp));
          await Promise.allSettled(writes);
          await Promise.all(writes);
        },
        onWrite: (listener) => listeners.write.push(listener),
      },
      transport: {
        broadcast(message) {
          clock.after(dice(30), () => {
            for (const other of table.tabs) {
              if (other !== tab && !table.isMessageLost(message)) other.receive(() => other.hearMessage(message, user));
            }
          });
        },
        onMessage: (listener) => listeners.message.push(listener),
      },
      users: {
        self: () => user,
        activeGm: () => GMS.find((gm) => gm === user || online.has(gm)),
        isGm: (id) => GMS.includes(id),
        isOnline: (id) => id === user || online.has(id),
        electedTabOf: (id) => copy.get(`User.${id}`).tab,
        elect: (id) => update(`User.${user}`, [{ path: "tab", after: id }]),
        onChange: (listener) => listeners.users.push(listener),
      },
      games: {
        load: async () => false,
        judge: (_game, commands) => judge(commands, reader, user, dice),
        changesToUndo: ({ changes }) => changes,
      },
      sleep: (delay) => new Promise((resolve) => inTab(delay, resolve)),
      newId: () => (tab.lastId = newId()),
      tellLate: (outcome) => tab.lateNotices.push(outcome),
      logFailure: () => undefined,
      logBug: (error) => table.bugs.push(error),
    };

    const tab = {
      user,
      host,
      reader,
      inTab,
      frozenUntil: 0,
      isClosed: false,
      /** Whether what it has sent, and has not yet landed, is dropped. */
      isCutOff: false,
      lateNotices: [],
      /** The place in `table.writes` of the last that it has heard. */
      heardUpTo: table.writes.length - 1,
      /** What the server sends to one tab keeps its order. */
      receive(step) {
        inbox.push(step);
        inboxEnd = Math.max(inboxEnd, clock.now + dice(30));
        inTab(inboxEnd - clock.now, () => inbox.shift()());
      },
      hear(write, after, serial) {
        if (after) copy.set(write.document, after);
        else copy.delete(write.document);
        tab.heardUpTo = serial;
        for (const listener of write.document.startsWith("User.") ? listeners.users : listeners.write) listener(write);
      },
      hearMessage: (message, sender) => listeners.message.forEach((listener) => listener(message, sender)),
      seeOnline(users) {
        online = users;
        listeners.users.forEach((listener) => listener());
      },
      editByHand: (document, path, after) => update(document, [{ path, after }]).catch(() => undefined),
      freeze: (duration) => void (tab.frozenUntil = clock.now + duration),
      close() {
        tab.isClosed = true;
        table.tabs = table.tabs.filter((other) => other !== tab);
        tellPresence(user, true);
      },
      async submit(submission) {
        const answered = tab.referee.submit(submission);
        const order = { tab, submission, request: tab.lastId };
        table.orders.push(order);
        return (order.outcome = await answered);
      },
    };

    table.tabs = [...table.tabs, tab];
    tellPresence(user, online.has(user));
    tab.referee = createReferee(alter(host));
    void tab.referee.start();
    return tab;
  }

  return table;
}
