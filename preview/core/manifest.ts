/** The system under test, as its `system.json` describes it. */
import { fetchJson } from "./activity.ts";
import { dataListOf, dataOf, listOf, textListOf, textOf, type Data } from "./data.ts";

export const manifest: Data = {};

export const systemId = (): string => textOf(manifest.id);
const systemPath = (path: unknown): string => `systems/${systemId()}/${textOf(path)}`;
export const subtypesOf = (name: string): string[] => Object.keys(dataOf(dataOf(manifest.documentTypes)[name]));

/** Returns the names of the starting worlds that the site holds. */
export async function loadManifest(): Promise<string[]> {
  const site = dataOf(await fetchJson("site.json"));
  Object.assign(manifest, await fetchJson(`systems/${textOf(site.system)}/system.json`));
  return textListOf(site.worlds);
}

export async function loadSystemCode(): Promise<void> {
  const styles = listOf(manifest.styles).map(async (entry) => {
    const { src = entry, layer = "system" } = dataOf(entry);
    const style = document.createElement("style");
    style.textContent = `@import url("${systemPath(src)}") layer(${textOf(layer)});`;
    await new Promise((resolve, reject) => {
      style.onload = resolve;
      style.onerror = () => reject(new Error(`Cannot load ${systemPath(src)}`));
      document.head.append(style);
    });
  });
  await Promise.all(styles);
  for (const path of textListOf(manifest.esmodules)) {
    await import(/* @vite-ignore */ new URL(systemPath(path), document.baseURI).href);
  }
}

export const languageFiles = (lang: string): string[] =>
  dataListOf(manifest.languages)
    .filter((language) => language.lang === lang)
    .map((language) => systemPath(language.path));
