/** What this tab plays, read once from its address. */

export const CHOICES = {
  user: ["gm", "assistant", "player1", "player2", "player3", "player4"],
  version: ["13", "14"],
  lang: ["en", "fr"],
  theme: ["dark", "light"],
  appTheme: ["dark", "light"],
};

const parameters = new URLSearchParams(location.search);

/** Values in the address that are not on offer. Start-up reports them, once there is a page to report on. */
export const addressProblems: string[] = [];

function choose(name: keyof typeof CHOICES, fallback: string): string {
  const value = parameters.get(name) ?? fallback;
  if (CHOICES[name].includes(value)) return value;
  addressProblems.push(`${name}=${value} (${CHOICES[name].join(", ")})`);
  return fallback;
}

function match(name: string, pattern: RegExp, fallback: string): string {
  const value = parameters.get(name) ?? fallback;
  if (pattern.test(value)) return value;
  addressProblems.push(`${name}=${value}`);
  return fallback;
}

const theme = choose("theme", "dark");

export const session = {
  user: choose("user", "gm"),
  version: choose("version", "13"),
  lang: choose("lang", navigator.language.startsWith("fr") ? "fr" : "en"),
  theme,
  appTheme: choose("appTheme", theme),
  world: match("world", /^[\w-]+$/, "adventure"),
  delay: match("delay", /^\d+$/, "0"),
  dice3d: match("dice3d", /^\d+$/, "0"),
  antialias: match("antialias", /^[01]$/, "1"),
};

export const generation = Number(session.version);

/** Turns a readable name into a valid document id. */
export const idFromName = (name: string): string => name.padEnd(16, "0");

export const ownUserId = idFromName(session.user);

export function addressWith(name: string, value: string): string {
  const next = new URLSearchParams(parameters);
  next.set(name, value);
  return `?${next}`;
}
