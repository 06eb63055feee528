/** The markers' outlines, as SVG paths in a square of 100. Each meaning has its own, so colour is never needed. */
export const SHAPES = {
  level: "M12 14H88V86H12Z",
  above: "M50 5L94 28V80H6V28Z",
  below: "M50 95L94 72V20H6V72Z",
  hexagon: "M27 9H73L95 50L73 91H27L5 50Z",
  shield: "M12 9H88V52Q88 80 50 95Q12 80 12 52Z",
  diamond: "M50 4L96 50L50 96L4 50Z",
  disc: "M50 6A44 44 0 1 0 50.1 6Z",
  cross: "M18 8L50 40L82 8L92 18L60 50L92 82L82 92L50 60L18 92L8 82L40 50L8 18Z",
} as const;

/** One to three chevrons pointing down, or a bar with a notch of a nose for none. */
export function chevrons(count: number): string {
  if (count === 0) return "M12 10H88V30H64L50 48L36 30H12Z";
  const chevron = (top: number) => `M12 ${top}L50 ${top + 20}L88 ${top}v17L50 ${top + 37}L12 ${top + 17}Z`;
  return Array.from({ length: count }, (_, index) => chevron(6 + 26 * index)).join("");
}
