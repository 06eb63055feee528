import { Command } from "commander";
import { explain } from "../../src/cli/errors.ts";
import { addSimulateCommand } from "../../src/cli/simulate.ts";

const program = new Command("deimos");
addSimulateCommand(program);
await program.parseAsync().catch((error) => {
  console.error(`error: ${explain(error)}`);
  process.exitCode = 1;
});
