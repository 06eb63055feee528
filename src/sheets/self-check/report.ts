import { text } from "../../documents/text.ts";

export interface Result {
  readonly step: string;
  readonly verdict: "passed" | "failed" | "skipped";
  /** Why it failed or was skipped. */
  readonly cause?: string;
}

export function summaryOf(results: readonly Result[]): string {
  const countOf = (wanted: Result["verdict"]) => results.filter(({ verdict }) => verdict === wanted).length;
  return text("selfCheck.summary", {
    passed: countOf("passed"),
    failed: countOf("failed"),
    skipped: countOf("skipped"),
  });
}

/** Plain text. It names no user, and no document of the world. */
export function reportOf(results: readonly Result[]): string {
  const modules = game.modules.filter(({ active }) => active).map(({ id, version }) => `${id} ${version}`);
  const lines = results.flatMap(({ step, verdict, cause }) => [
    `[${text(`selfCheck.verdict.${verdict}`)}] ${step} · ${text(`selfCheck.step.${step}`)}`,
    ...(cause?.split("\n").map((line) => `    ${line}`) ?? []),
  ]);
  return [
    text("selfCheck.head.versions", { system: game.system.version, foundry: game.version }),
    text("selfCheck.head.language", { language: game.i18n.lang }),
    text("selfCheck.head.browser", { browser: navigator.userAgent }),
    text("selfCheck.head.modules", { list: modules.join(", ") || text("selfCheck.head.noModule") }),
    summaryOf(results),
    "",
    ...lines,
  ].join("\n");
}
