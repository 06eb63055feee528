/** One of our packs, in the user's language if we have it. */
export function ownPack(pack: string) {
  return game.packs.get(`deimos.${pack}-${game.i18n.lang === "fr" ? "fr" : "en"}`);
}

export async function packDocument(pack: string, id: string): Promise<unknown> {
  return ownPack(pack)?.getDocument(id);
}

/** Makes a scene the active one, which every user is taken to. */
export async function showToAll(scene: Scene.Implementation): Promise<void> {
  await scene.activate();
  if (!scene.isView) await scene.view();
}

type Imported = Partial<Record<string, readonly unknown[]>>;

interface Importable {
  import(options: { dialog: boolean }): Promise<Partial<Record<"created" | "updated", Imported>> | undefined>;
}

function isImportable(document: unknown): document is Importable {
  return typeof document === "object" && document !== null && "import" in document;
}

/** Imports one of our adventures, and gives its documents: none, if the GM declines to replace an earlier import. */
export async function importAdventure(id: string): Promise<unknown[]> {
  const adventure = await packDocument("adventure", id);
  if (!isImportable(adventure)) throw new Error(`The adventure ${id} is not in its compendium`);
  const result = await adventure.import({ dialog: true });
  return [result?.created, result?.updated].flatMap((lists) =>
    Object.values(lists ?? {}).flatMap((list) => list ?? []),
  );
}
