// Foundry's tokens have no notes, so those of a scene's tokens go in a journal entry, which only the GM sees.
import type { Scenario, ScenarioScene, ScenarioToken } from "../../rules/campaign/scenario.ts";
import { text } from "../text.ts";
import { inlineHtml, paragraph } from "./markup.ts";

interface Page {
  readonly name: string;
  readonly content: string;
}

const picture = (path: string) => path && `<img src="${foundry.utils.escapeHTML(path)}" alt="" width="300">`;

const propertiesOf = ({ foreign }: ScenarioToken) => foreign.properties.filter(({ value }) => value.trim());

export const notedOn = ({ tokens }: ScenarioScene): ScenarioToken[] =>
  tokens.filter((token) => {
    const { notes, gmNotes, gmName, label, portrait, handout, foreign } = token;
    const lists = [propertiesOf(token), foreign.states, foreign.bars];
    return [notes, gmNotes, gmName, label, portrait, handout, ...lists].some(({ length }) => length > 0);
  });

function pageOf(token: ScenarioToken): Page {
  const line = (what: "gmName" | "label" | "states" | "bars", said: string) =>
    paragraph(said && text(`exchange.journal.${what}`, { text: said }));
  const percent = new Intl.NumberFormat(game.i18n.lang, { style: "percent" });
  const bars = token.foreign.bars.map(({ name, value }) => `${name} ${percent.format(value)}`);
  const rows = propertiesOf(token).map(
    ({ name, value }) => `<tr><th>${inlineHtml(name)}</th><td>${inlineHtml(value)}</td></tr>`,
  );
  const table = rows.length > 0 ? `<table><tbody>${rows.join("")}</tbody></table>` : "";
  // The GM may show the page to the players, and MapTool keeps some properties from them.
  const secret = line("gmName", token.gmName) + paragraph(token.gmNotes) + table;
  const parts = [
    picture(token.portrait),
    line("label", token.label),
    paragraph(token.notes),
    picture(token.handout),
    line("states", token.foreign.states.join(", ")),
    line("bars", bars.join(", ")),
    secret && `<section class="secret">${secret}</section>`,
  ];
  return { name: token.name, content: parts.join("") };
}

function entryData(title: string, pages: readonly Page[]): object[] {
  const data = pages.map(({ name, content }, sort) => ({
    name: name.trim() || "?",
    type: "text",
    sort,
    text: { content },
  }));
  const name = text("exchange.notesOf", { name: title });
  return data.length > 0 ? [{ _id: foundry.utils.randomID(), name, pages: data }] : [];
}

export function journalData({ name, notes, scenes }: Scenario): object[] {
  return [
    ...entryData(name, notes ? [{ name, content: paragraph(notes) }] : []),
    ...scenes.flatMap((scene) => entryData(scene.name, notedOn(scene).map(pageOf))),
  ];
}
