import { groundOf } from "../../documents/ship/grid.ts";
import { altitudeText, text } from "../../documents/text.ts";
import { range } from "../../rules/core/numbers.ts";
import { HIGHEST_ALTITUDE, LOWEST_ALTITUDE } from "../../rules/ship/vocabulary.ts";
import { fieldFor, type Input } from "../forms/fields.ts";
import { Panel } from "../forms/windows.ts";
import { templatePath } from "../templates.ts";

/** Sets the altitude of the viewed scene's ground, for a planetary battle (S19). */
export class GroundPage extends Panel {
  static override DEFAULT_OPTIONS = {
    ...Panel.DEFAULT_OPTIONS,
    id: "deimos-ground",
    window: { title: "DEIMOS.ground.title" },
    position: { width: 340 },
  };

  static override PARTS = { body: { template: templatePath("ship/ground") } };

  protected describe(): object {
    const levels = range(LOWEST_ALTITUDE, HIGHEST_ALTITUDE).map((level) => ({
      value: String(level),
      label: altitudeText(level),
    }));
    const options = [{ value: "", label: text("ground.none") }, ...levels];
    const ground = canvas.scene ? groundOf(canvas.scene) : null;
    return { ground: { ...fieldFor(text("ground.altitude"), String(ground ?? ""), options), path: "ground" } };
  }

  protected override async save({ value }: Input): Promise<void> {
    await canvas.scene?.setFlag("deimos", "ground", value === "" ? null : Number(value));
  }
}
