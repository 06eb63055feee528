import { pictureOf } from "../../documents/decks/picture.ts";
import { Refused } from "../../documents/refusals.ts";
import { missionStage } from "../../presentation/autopilot/boarding-replay.ts";
import { boardingTrack } from "../../rules/autopilot/boarding-replay.ts";
import { replayOf } from "../../rules/autopilot/replay.ts";
import type { Deck } from "../../rules/boarding/deck.ts";
import { presented } from "../forms/controls.ts";
import { replayViewer } from "./replay-viewer.ts";

/** Paints a deck once for each state of its holes and rubble. Doors are drawn over the picture. */
function painter(): (deck: Deck) => string {
  const pictures = new Map<string, string>();
  return (deck) => {
    const key = JSON.stringify([deck.openings, deck.rubble]);
    const picture = pictures.get(key) ?? `data:image/svg+xml,${encodeURIComponent(pictureOf(deck))}`;
    pictures.set(key, picture);
    return picture;
  };
}

/** A boarding mission's replay. Throws a refusal that says what is wrong with a bad recording. */
export function deckReplayView(given: unknown) {
  const replay = replayOf(boardingTrack, given);
  if ("code" in replay) throw new Refused(replay);
  const [describeStep, addressOf] = [missionStage(replay, replayViewer()), painter()];
  const steps = replay.frames.map((frame, step) => {
    try {
      const { round, deck, map, roster, absent, lines, cues } = describeStep(frame, step);
      const { doors, goals, ...rest } = map;
      const size = { width: deck.width, height: deck.height };
      return {
        round,
        cues,
        ...presented({ lines: lines.filter((line) => line.text) }),
        map: { ...rest, deck: { ...size, picture: addressOf(deck), doors, goals } },
        roster: roster.map(({ state, gauges, ...figure }) => ({ ...figure, ...presented({ state, gauges }) })),
        scenery: { size, layers: [], zones: [], absent },
      };
    } catch {
      // The rules need only a part of each event, so a damaged one may show only when it is told.
      throw new Refused({ code: "replayStep", params: { step } });
    }
  });
  return { recording: replay.recording, steps };
}
