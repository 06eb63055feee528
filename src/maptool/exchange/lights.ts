import type { ScenarioToken } from "../../rules/campaign/scenario.ts";
import { createId, createLight, createLightSource, type LightSource, type Token } from "../format/index.ts";
import type { Lose } from "./losses.ts";

export type Glow = NonNullable<ScenarioToken["light"]>;

const [BRIGHT_LUMENS, DIM_LUMENS] = [100, 50];

/** All of a token's lights as one. `shared` are the campaign's sources. */
export function glowOf(token: Token, shared: readonly LightSource[], lose: Lose): Glow | null {
  const lights = token.lights.flatMap((lit) => {
    const source = [...token.lightSources, ...shared].find(({ id }) => id === lit);
    const shining = source?.type === "NORMAL" ? source.lights.filter(({ lumens }) => lumens >= 0) : [];
    if (shining.length !== source?.lights.length) lose("lights", token.name);
    return shining;
  });
  if (lights.length === 0) return null;
  if (lights.some(({ shape }) => shape !== "CIRCLE")) lose("lightShapes", token.name);
  const radii = lights.map(({ radius }) => Math.max(0, radius));
  const [colour = null] = lights.flatMap(({ paint }) => (paint && "colour" in paint ? paint.colour.slice(0, 7) : []));
  return { bright: Math.min(...radii), dim: Math.max(...radii), colour };
}

export function lit(token: Token, glow: Glow | null): Token {
  if (!glow) return token;
  const paint = glow.colour ? { colour: glow.colour } : null;
  const lights = [
    createLight({ radius: glow.bright, lumens: BRIGHT_LUMENS, paint }),
    ...(glow.dim > glow.bright ? [createLight({ radius: glow.dim, lumens: DIM_LUMENS, paint })] : []),
  ];
  const source = createLightSource({ id: createId(`light ${token.id}`), name: "Light", lights });
  return { ...token, lights: [source.id], lightSources: [source] };
}
