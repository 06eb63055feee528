// Uses the built library by its name, as a dependent project does.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/paths.ts";

test("plain Node imports deimos-vtt/maptool", () => {
  const source = `import * as maptool from "deimos-vtt/maptool";
    const bytes = maptool.writeMapToolFile(maptool.createTokenFile(maptool.createToken({ name: "Rat" })));
    console.log(maptool.readMapToolFile(bytes).token.name);`;
  const result = spawnSync(process.execPath, ["--input-type=module", "--eval", source], {
    cwd: ROOT,
    encoding: "utf8",
  });
  expect(result).toMatchObject({ stderr: "", stdout: "Rat\n" });
});
