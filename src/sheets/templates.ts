const PARTS = ["field", "choice", "badge", "pips", "gauge", "sheet-top"];
const SHIP_PARTS = ["pilot", "guns", "damage-control", "figures", "gear", "layout"];

export function templatePath(name: string): string {
  return `systems/deimos/templates/${name}.hbs`;
}

/** Every partial is loaded at start, under the name `deimos.<file>`. */
export async function loadPartials(): Promise<void> {
  const named = (folder: string) => (name: string) => [`deimos.${name}`, templatePath(`${folder}/${name}`)] as const;
  const partials = [...PARTS.map(named("parts")), ...SHIP_PARTS.map(named("ship"))];
  await foundry.applications.handlebars.loadTemplates(Object.fromEntries(partials));
}

export function renderTemplate(name: string, context: Record<string, unknown>): Promise<string> {
  return foundry.applications.handlebars.renderTemplate(templatePath(name), context);
}

export async function renderElement(name: string, context: Record<string, unknown>): Promise<DocumentFragment> {
  return Object.assign(document.createElement("template"), { innerHTML: await renderTemplate(name, context) }).content;
}
