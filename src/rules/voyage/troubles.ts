/** What a jump brings with it, a d6 for each outcome. The language files tell them. */
export const TROUBLES = {
  cost: ["adrift", "seen", "late", "spent", "echo", "door"],
  miss: ["lost", "war", "stowaway", "falling", "open", "twin"],
} as const;

export type Trouble = (typeof TROUBLES)[keyof typeof TROUBLES][number];
