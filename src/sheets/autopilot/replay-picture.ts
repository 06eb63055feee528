import type { Attitude } from "../../canvas/effects/effect.ts";
import { paint } from "../../canvas/effects/plain-canvas.ts";
import { effectsLevel } from "../../canvas/effects/settings.ts";
import { createPlayer } from "../../canvas/effects/stage.ts";
import type { Cue, Pose } from "../../presentation/core/cues.ts";

// The replay's picture as a stage for effects. Its template draws the end of a step. While the step plays, styles hold
// the figures where they are on the way, and a canvas lies over them.

/** A ship or a unit, as the picture draws it. */
export interface Figure extends Pose {
  readonly id: string;
  /** In squares. */
  readonly size: number;
  readonly isWreck: boolean;
}

/** The picture is a small map, so what is sized in pixels shrinks with it. */
const LABEL_SCALE = 0.7;

/** The scale and the corner that fit the picture's squares into its frame, as the browser does for the figures. */
function fitOf({ clientWidth, clientHeight, viewBox }: SVGSVGElement) {
  const { x, y, width, height } = viewBox.baseVal;
  const scale = Math.min(clientWidth / width, clientHeight / height);
  return {
    scale,
    left: (clientWidth - scale * width) / 2 - scale * x,
    top: (clientHeight - scale * height) / 2 - scale * y,
  };
}

function poseFigure(group: SVGGElement, figure: Figure, attitude: Attitude | undefined): void {
  const [outline, [width, length]] = [group.querySelector("path"), attitude?.stretch ?? [1, 1]];
  group.style.transform = attitude ? `translate(${attitude.x}px, ${attitude.y}px) scale(${figure.size})` : "";
  if (outline) outline.style.transform = attitude ? `rotate(${attitude.heading}deg) scale(${width}, ${length})` : "";
}

export function createPicture() {
  const [layer, ticker, sheet] = [new PIXI.Container(), new PIXI.Ticker(), document.createElement("canvas")];
  const flying = new Map<string, Attitude>();
  /** Those that the step wrecks. They stay whole until they are seen to be hit. */
  const doomed = new Set<string>();
  let svg: SVGSVGElement | null = null;
  let figures: readonly Figure[] = [];
  let onEnd: ((isComplete: boolean) => void) | undefined;

  const figureOf = (id: string | undefined) => figures.find((figure) => figure.id === id);

  function showFigures(): void {
    for (const group of svg?.querySelectorAll<SVGGElement>("[data-figure]") ?? []) {
      const figure = figureOf(group.dataset.figure);
      if (!figure) continue;
      poseFigure(group, figure, flying.get(figure.id));
      group.classList.toggle("wreck", figure.isWreck && !doomed.has(figure.id));
    }
  }

  function redraw(): void {
    showFigures();
    const context = sheet.getContext("2d");
    if (!svg || !context || player.isIdle || effectsLevel() === "off") return sheet.remove();
    // Drawing the window again takes the canvas out of it.
    if (!sheet.isConnected) svg.after(sheet);
    const [{ scale, left, top }, density] = [fitOf(svg), devicePixelRatio];
    // Sizing it also clears it.
    [sheet.width, sheet.height] = [density * svg.clientWidth, density * svg.clientHeight];
    context.setTransform(density * scale, 0, 0, density * scale, density * left, density * top);
    paint(context, layer);
  }

  const player = createPlayer({
    layer,
    ticker,
    squareSize: () => ((svg && fitOf(svg).scale) || 1) / LABEL_SCALE,
    middle() {
      const { x = 0, y = 0, width = 0, height = 0 } = svg?.viewBox.baseVal ?? {};
      return { x: x + width / 2, y: y + height / 2 };
    },
    bodyOf(id) {
      const figure = figureOf(id);
      const { x, y, heading } = flying.get(id) ?? figure ?? { x: 0, y: 0, heading: 0 };
      return figure && { x, y, heading, radius: figure.size / 2 };
    },
    show: (id, attitude) => void flying.set(id, attitude),
    onIdle() {
      ticker.stop();
      flying.clear();
      doomed.clear();
      redraw();
      figures = [];
      onEnd?.(true);
    },
  });
  ticker.add(redraw, undefined, PIXI.UPDATE_PRIORITY.LOW);

  return {
    /** To be called each time that the window is drawn. */
    showOver(drawn: SVGSVGElement | null): void {
      svg = drawn;
      redraw();
    },

    /** Plays one step. It resolves at the end, to false if it was stopped before. */
    play(cues: readonly Cue[], before: readonly Figure[], after: readonly Figure[]): Promise<boolean> {
      const level = effectsLevel();
      figures = after;
      for (const figure of before) {
        const flies = cues.some((cue) => cue.kind === "flight" && cue.token === figure.id);
        if (flies && level === "full") flying.set(figure.id, figure);
        if (!figure.isWreck && level !== "off") doomed.add(figure.id);
      }
      return new Promise((resolve) => {
        onEnd = resolve;
        ticker.start();
        void player.play(cues);
      });
    },

    /** Leaves the picture as its template drew it. */
    stop(): void {
      onEnd?.(false);
      player.stop();
    },
  };
}
