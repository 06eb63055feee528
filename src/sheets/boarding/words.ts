import { text, type Params } from "../../documents/text.ts";

export function say(key: string, params?: Params): string {
  return text(`boarding.${key}`, params);
}
