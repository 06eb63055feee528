const COLOURS = ["#ffb454", "#d79bff", "#9be564", "#ff8fb8", "#7cc4ff", "#f5f07a"];

/** The colour that ties a weapon's row on the helm to its arc on the map. */
export function weaponColour(index: number): string {
  return COLOURS[index % COLOURS.length] ?? "#f2f7fb";
}
