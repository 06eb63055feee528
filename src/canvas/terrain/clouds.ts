import type { Point } from "../../rules/core/geometry.ts";
import { disc, eachSquare, near, type Art, type Pen } from "./pen.ts";

const PUFF_PIXELS = 64;
const puffs = new Map<string, HTMLCanvasElement>();

/** Copying a picture costs far less than a gradient for each square. */
function puffOf(colour: string): HTMLCanvasElement {
  const picture = Object.assign(document.createElement("canvas"), { width: PUFF_PIXELS, height: PUFF_PIXELS });
  const [pen, half] = [picture.getContext("2d", { willReadFrequently: true }), PUFF_PIXELS / 2];
  puffs.set(colour, picture);
  if (!pen) return picture;
  const glow = pen.createRadialGradient(half, half, 0, half, half, half);
  ["ff", "d0", "70", "20", "00"].forEach((alpha, stop) => glow.addColorStop(stop / 4, colour + alpha));
  pen.fillStyle = glow;
  pen.fillRect(0, 0, PUFF_PIXELS, PUFF_PIXELS);
  return picture;
}

function puff(pen: Pen, { x, y }: Point, radius: number, colour: string, alpha: number): void {
  pen.globalAlpha = alpha;
  pen.drawImage(puffs.get(colour) ?? puffOf(colour), x - radius, y - radius, 2 * radius, 2 * radius);
  pen.globalAlpha = 1;
}

/** From −1 to 1, in swells several squares wide. */
const swellAt = ({ x, y }: Point) =>
  Math.sin(0.55 * x + 1.7 * Math.sin(0.4 * y)) * Math.cos(0.5 * y + Math.sin(0.3 * x));

const nebula: Art = (pen, _patch, squares) => {
  eachSquare(squares, (centre, chance) => puff(pen, near(centre, 0.15, chance), 1.25, "#5a2fb0", 0.42));
  eachSquare(
    squares,
    (centre, chance) => {
      const swell = swellAt(centre);
      puff(pen, near(centre, 0.3, chance), 1.15, swell > 0 ? "#ff6fc8" : "#4fb8ff", 0.5 * Math.abs(swell));
      if (chance() > 0.16) return;
      const star = near(centre, 0.35, chance);
      puff(pen, star, 0.2, "#ffffff", 0.45);
      disc(pen, star, 0.03, "#ffffff");
    },
    1,
  );
};

const dust: Art = (pen, _patch, squares) => {
  eachSquare(squares, (centre, chance) =>
    puff(pen, near(centre, 0.15, chance), 1.15, "#c0903f", 0.3 + 0.12 * swellAt(centre)),
  );
  eachSquare(
    squares,
    (centre, chance) => {
      for (let grain = 0; grain < 12; grain++) {
        const [{ x, y }, size] = [near(centre, 0.5, chance), 0.025 + 0.035 * chance()];
        pen.fillStyle = grain % 3 ? "#ffe6b0b0" : "#4a3210b0";
        pen.fillRect(x, y, size, size);
      }
    },
    1,
  );
};

const smoke: Art = (pen, _patch, squares) => {
  eachSquare(squares, (centre, chance) => puff(pen, near(centre, 0.15, chance), 1.15, "#363b44", 0.6));
  eachSquare(
    squares,
    (centre, chance) => {
      const [{ x, y }, radius] = [near(centre, 0.3, chance), 0.6 + 0.4 * chance()];
      puff(pen, { x: x + 0.15, y: y + 0.15 }, radius, "#14171c", 0.3);
      puff(pen, { x: x - 0.1, y: y - 0.1 }, radius, "#c4cad3", 0.26 + 0.14 * swellAt(centre));
    },
    1,
  );
};

export const CLOUD_ART = { nebula, dust, smoke };
