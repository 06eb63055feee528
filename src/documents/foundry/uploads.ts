import { isRecord } from "../../rules/core/changes.ts";

export interface WorldFolder {
  /** From the root of Foundry's data folder. */
  readonly path: string;
  /** The address of the saved file, or undefined if Foundry refused it. */
  readonly upload: (file: File) => Promise<string | undefined>;
}

/** A folder inside the world's own, made if need be. */
export async function worldFolder(name: string): Promise<WorldFolder> {
  const picker = foundry.applications.apps.FilePicker.implementation;
  const path = `worlds/${game.world.id}/${name}`;
  // This fails if the folder exists. If it fails for any other reason, so will the upload.
  await picker.createDirectory("data", path).catch(() => undefined);
  async function upload(file: File): Promise<string | undefined> {
    const answer: unknown = await picker.upload("data", path, file, {}, { notify: false }).catch(() => undefined);
    return isRecord(answer) && typeof answer.path === "string" ? answer.path : undefined;
  }
  return { path, upload };
}
