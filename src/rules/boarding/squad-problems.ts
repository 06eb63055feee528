import type { Refusal } from "../core/protocol.ts";
import { fullSizeOf, isRecruitKind } from "./battle.ts";
import { problemIf } from "./problem-codes.ts";
import { faultsOf, type SquadData } from "./schema.ts";

/** What no sheet should hold. A host refuses an edit that adds one of these. */
export function squadProblems(squad: SquadData & { readonly name?: string }): Refusal[] {
  const { name = "", traits, models } = squad;
  return [
    ...models.flatMap((profile) =>
      faultsOf(profile).flatMap(({ problem }) => problemIf(true, problem, { name: profile.name || name })),
    ),
    ...problemIf(traits.recruit && fullSizeOf(squad) > 1, "recruitSize", { name }),
    ...problemIf(traits.recruit && !isRecruitKind(squad), "recruitKind", { name }),
  ];
}
