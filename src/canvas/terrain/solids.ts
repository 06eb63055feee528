import type { Patch } from "../../presentation/terrain/patches.ts";
import { toward, TURN } from "../effects/motion.ts";
import { PALETTE } from "../palette.ts";
import { disc, eachSquare, exactEdge, fill, near, pathThrough, rim, roughEdge, stroke } from "./pen.ts";
import type { Art, Pen } from "./pen.ts";

/** An opaque body with a dark outline. `decorate` cannot draw outside it. */
function body(pen: Pen, edge: Path2D, colour: string, decorate: () => void): void {
  fill(pen, edge, colour);
  pen.save();
  pen.clip(edge);
  decorate();
  pen.restore();
  stroke(pen, edge, PALETTE.ink, 0.06);
}

function bevel(pen: Pen, patch: Patch, edge: Path2D, depth: number): void {
  rim(pen, patch, edge, -depth, "#08111c80");
  rim(pen, patch, edge, depth, "#ffffff59");
}

const asteroid: Art = (pen, patch, squares) => {
  const edge = roughEdge(patch);
  const depth = Math.min(1.3, 0.3 * Math.min(patch.bounds.width, patch.bounds.height));
  body(pen, edge, "#857a6e", () => {
    eachSquare(squares, (centre, chance) => {
      const facet = [1, 2, 3, 4].map((corner) =>
        toward(centre, (TURN * (corner + chance())) / 4, 0.4 + 0.5 * chance()),
      );
      fill(pen, pathThrough(facet), chance() < 0.5 ? "#ffeed514" : "#1a120c1c");
    });
    eachSquare(
      squares,
      (centre, chance) => {
        for (let pit = 0; pit < 3; pit++) disc(pen, near(centre, 0.45, chance), 0.02 + 0.03 * chance(), "#2a221c70");
        if (chance() > 0.42 && patch.squares.length > 2) return;
        const [at, radius] = [near(centre, 0.16, chance), 0.12 + Math.min(depth / 2, 0.26) * chance()];
        const moved = (share: number) => ({ x: at.x + share * radius, y: at.y + share * radius });
        disc(pen, moved(0.1), 1.1 * radius, "#b7ab9b");
        disc(pen, at, radius, "#3d352f");
        disc(pen, moved(0.17), 0.76 * radius, "#6a6056");
      },
      1,
    );
    for (const share of [1, 0.6, 0.28]) rim(pen, patch, edge, -share * depth, "#0b0d1c47");
    for (const share of [0.45, 0.16]) rim(pen, patch, edge, share * depth, "#fff0d83d");
  });
};

const ridge: Art = (pen, patch, squares) => {
  const edge = roughEdge(patch);
  body(pen, edge, "#c08f5a", () => {
    // Each line's inner half is a terrace, and the thin one left beside it a contour.
    for (const [width, colour] of [
      [1.1, "#a5733f"],
      [0.45, "#835630"],
    ] as const) {
      stroke(pen, edge, "#4a2e18", width + 0.06);
      stroke(pen, edge, colour, width);
    }
    const fromTheBack = squares.toSorted((one, other) => one.y - other.y || one.x - other.x);
    eachSquare(fromTheBack, (centre, chance) => {
      const [{ x, y }, size] = [near(centre, 0.12, chance), 0.26 + 0.16 * chance()];
      const peak = { x: x + 0.1 * (chance() - 0.5), y: y - size };
      const foot = { x: x + 0.06, y: y + 0.75 * size };
      fill(pen, pathThrough([peak, foot, { x: x - 1.1 * size, y: y + 0.55 * size }]), "#ebc793");
      fill(pen, pathThrough([peak, foot, { x: x + 1.1 * size, y: y + 0.55 * size }]), "#5b391e");
    });
    rim(pen, patch, edge, -0.18, "#1a0e0655");
  });
};

const PLATES = ["#66788a", "#5b6c7e", "#718496", "#53626f"];

const station: Art = (pen, patch, squares) => {
  const edge = exactEdge(patch);
  body(pen, edge, "#222d39", () => {
    eachSquare(squares, ({ x, y }, chance) => {
      pen.save();
      pen.translate(x, y);
      pen.rotate((Math.floor(4 * chance()) * TURN) / 4);
      const seam = 0.3 + 0.2 * chance();
      for (const [from, height] of [
        [-0.48, seam - 0.04],
        [seam - 0.48, 0.96 - seam],
      ] as const) {
        pen.fillStyle = PLATES[Math.floor(PLATES.length * chance())] ?? "";
        pen.fillRect(-0.48, from, 0.96, height);
      }
      const fitting = chance();
      pen.fillStyle = fitting < 0.35 ? "#a8ecff" : "#2b3744";
      if (fitting < 0.35) for (const left of [-0.3, -0.07, 0.16]) pen.fillRect(left, 0.12, 0.14, 0.1);
      else if (fitting < 0.55) for (const top of [0.06, 0.16, 0.26]) pen.fillRect(-0.26, top, 0.52, 0.05);
      else if (fitting < 0.7) {
        disc(pen, { x: 0, y: 0.18 }, 0.2, "#2b3744");
        disc(pen, { x: 0, y: 0.18 }, 0.13, "#93a6b8");
      }
      pen.restore();
    });
    bevel(pen, patch, edge, 0.1);
  });
};

const tower: Art = (pen, patch, squares) => {
  const edge = exactEdge(patch);
  body(pen, edge, "#39424f", () => {
    eachSquare(squares, (centre) => {
      const corner = (index: number, radius: number) => toward(centre, (TURN * (index + 0.5)) / 8, radius);
      // The eight slopes of a roof, from the one that faces the bottom right.
      ["#4c5666", "#5e6979", "#8994a3", "#c2cad4", "#e3e8ee", "#c2cad4", "#8994a3", "#5e6979"].forEach((colour, side) =>
        fill(pen, pathThrough([centre, corner(side, 0.45), corner(side + 1, 0.45)]), colour),
      );
      disc(pen, centre, 0.17, PALETTE.ink);
      disc(pen, centre, 0.1, PALETTE.harm);
    });
    bevel(pen, patch, edge, 0.07);
  });
};

export const SOLID_ART = { asteroid, ridge, station, tower };
