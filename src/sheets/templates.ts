const loading: Promise<unknown>[] = [];

export function templatePath(name: string): string {
  return `systems/deimos/templates/${name}.hbs`;
}

/** Loads some of a folder's templates as partials, each under the name `deimos.<file>`. */
export function loadPartials(folder: string, names: readonly string[]): void {
  const paths = names.map((name) => [`deimos.${name}`, templatePath(`${folder}/${name}`)] as const);
  loading.push(foundry.applications.handlebars.loadTemplates(Object.fromEntries(paths)));
}

async function renderTemplate(name: string, context: Record<string, unknown>): Promise<string> {
  await Promise.all(loading);
  return foundry.applications.handlebars.renderTemplate(templatePath(name), context);
}

export async function renderElement(name: string, context: Record<string, unknown>): Promise<DocumentFragment> {
  return Object.assign(document.createElement("template"), { innerHTML: await renderTemplate(name, context) }).content;
}
