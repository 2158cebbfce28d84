import { extname } from "node:path";
import { Argument, type Command } from "commander";
import { MedsemError } from "../../../errors.js";
import { toCsv, toXlsx } from "../../../formats/table/write.js";
import { STARTERS, type StarterName, starterList, starterRows } from "../../../lists/starters.js";
import { writeOutput } from "../../../storage/output.js";
import { counted } from "../../../wording.js";
import { defineCommand } from "../../options.js";
import { checkOut, type OutFlags, withOutFlags } from "../../out-flags.js";
import { type JsonFlag, print, table } from "../../output.js";

export function register(parent: Command): void {
  const command = defineCommand(
    parent,
    "starter",
    "write a model-written list of patterns, to apply as it is or to start a study from",
    "medsem patterns starter life-events --out events.csv",
    "medsem patterns match events.csv posts.csv --by document --out table.csv",
  ).addArgument(new Argument("<name>", "which list").choices(STARTERS));
  withOutFlags(command, "write to this .csv, .tsv or .xlsx file, not to standard output").action(
    async (name: StarterName, flags: OutFlags & JsonFlag) => {
      const { out } = flags;
      checkOut(flags);
      const rows = starterRows(name);
      if (out !== undefined) await writeOutput(out, await encode(rows, out), flags);
      else if (!flags.json) return void process.stdout.write(toCsv(rows));
      const patterns = starterList(name);
      print(flags, { name, modelWritten: true, patterns }, () => {
        const categories = [...new Map(patterns.map((entry) => [entry.category, entry])).values()];
        const sizeOf = (category: string): string =>
          String(patterns.filter((entry) => entry.category === category).length);
        return [
          ...table(
            ["Category", "Area", "Whose events", "Patterns"],
            categories.map(({ category, area, whose }) => [category, area, whose, sizeOf(category)]),
          ),
          "",
          `Wrote ${counted(patterns.length, "pattern")} to ${out}. A language model wrote them, and no person has judged them.`,
          "Check them on your own text before you publish a count.",
        ];
      });
    },
  );
}

async function encode(rows: string[][], file: string): Promise<string | Buffer> {
  const ending = extname(file).toLowerCase();
  if (ending === ".csv") return toCsv(rows);
  if (ending === ".tsv") return rows.map((row) => `${row.join("\t")}\n`).join("");
  if (ending === ".xlsx") return toXlsx(rows, { widths: [18, 80, 10, 10, 16] });
  throw new MedsemError("bad-option", "The list's name must end in .csv, .tsv or .xlsx.", { file });
}
