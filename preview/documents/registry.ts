/** The classes and data models that the system configures, and the cleaning that follows from them. */
import { dataOf, required, textOf, type Data } from "../core/data.ts";
import { subtypesOf } from "../core/manifest.ts";
import { deepClone } from "../core/utils.ts";
import type { Classes } from "../core/world.ts";
import type { TypeDataModel } from "../data/model.ts";
import { withLevel } from "./levels.ts";
import { SCHEMAS } from "./schemas.ts";

type DocumentClass = Classes["DocumentClass"];

export interface DocumentConfig {
  documentClass: DocumentClass;
  dataModels: Record<string, typeof TypeDataModel>;
}

/** The same objects as `CONFIG.Actor` and its kin. */
export const documentConfigs = new Map<string, DocumentConfig>();

const configOf = (name: string): DocumentConfig => required(documentConfigs.get(name), `CONFIG.${name}`);

export const classOf = (documentName: string): DocumentClass => configOf(documentName).documentClass;

export const modelOf = (documentName: string, type: unknown): typeof TypeDataModel | undefined =>
  configOf(documentName).dataModels[textOf(type)];

function checkSubtype(documentName: string, type: string): void {
  const hasBaseType = documentName !== "Actor" && documentName !== "Item";
  if (subtypesOf(documentName).includes(type) || (hasBaseType && type === "base")) return;
  throw new Error(`Invalid data: "${type}" is not among the manifest's ${documentName} types`);
}

function isVisibleDrawing({ text, fillType, fillAlpha, strokeWidth, strokeAlpha }: Data): boolean {
  return text !== "" || (fillType !== 0 && fillAlpha !== 0) || (strokeWidth !== 0 && strokeAlpha !== 0);
}

/** Migrates, cleans and validates a document's own fields. */
export function cleanSource(documentName: string, data: Data): Data {
  const migrated = documentName === "Scene" ? withLevel(data) : data;
  const source = dataOf(required(SCHEMAS.get(documentName), documentName).clean(migrated, documentName));
  if (documentName === "Drawing" && !isVisibleDrawing(source)) throw new Error("Invalid data: an invisible drawing");
  if (!("system" in source)) return source;
  checkSubtype(documentName, textOf(source.type));
  const model = modelOf(documentName, source.type);
  if (model) source.system = model.cleanData(model.migrateDataSafe(deepClone(dataOf(source.system))));
  return source;
}
