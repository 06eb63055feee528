/** `ui.notifications`. A message is HTML, so its caller must escape names. */
import { isData, type Data } from "../core/data.ts";
import { i18n } from "../core/i18n.ts";
import { escapeHTML } from "../core/utils.ts";
import { byId, element, safeHtml } from "./dom.ts";

const LIFETIME_MS = 6000;
const MOST_SHOWN = 4;

export const notificationLog: { type: string; text: string }[] = [];

function notify(type: string, message: string, { localize, format, permanent }: Data = {}): void {
  const text = localize ? i18n.localize(message) : message;
  const row = element(`li.notification.${type}`, {}, safeHtml(isData(format) ? i18n.format(message, format) : text));
  notificationLog.push({ type, text: row.textContent });
  const list = byId("notifications");
  list.append(row);
  if (list.children.length > MOST_SHOWN) list.firstElementChild?.remove();
  if (!permanent) setTimeout(() => row.remove(), LIFETIME_MS);
}

export const notifications = {
  info: (message: string, options?: Data) => notify("info", message, options),
  warn: (message: string, options?: Data) => notify("warning", message, options),
  error: (message: string, options?: Data) => notify("error", message, options),
};

/** Someone trying the table has no console open, so uncaught errors are shown too. */
export function showUncaughtErrors(): void {
  const show = (error: unknown): void => notify("error", escapeHTML(error instanceof Error ? error.message : error));
  addEventListener("error", (event) => show(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => show(event.reason));
}
