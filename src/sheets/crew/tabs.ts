export const ROLLS_TAB = "play";
export const CREW_TABS = [ROLLS_TAB, "companions", "traits", "carried"] as const;
