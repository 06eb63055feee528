/** The map's colours. They are the same in both themes, as the map is. */
export const PALETTE = {
  ink: "#08111c",
  paper: "#f2f7fb",
  course: "#5fe0d0",
  refused: "#ff7a70",
  altitude: "#dfe9f2",
  damage: "#ff8a7a",
  shield: "#7cc4ff",
  faults: "#ffd166",
  harm: "#ff5a48",
  hollow: "#17222f",
  spent: "#8793a1",
  deep: "#b9a3ff",
} as const;
