import type { Command } from "commander";
import { type BuildOptions, buildModel } from "../../indexing/build.js";
import { commaList, defineCommand, repeated, withInputFlags, withThreadsFlag } from "../options.js";
import { type JsonFlag, print, showProgress, warn } from "../output.js";
import { summaryLines } from "../write-summary.js";

interface Flags extends BuildOptions, JsonFlag {
  out: string;
  dictionary?: string[];
  dictionaryLanguage?: string[];
  dictionarySource?: string[];
  dictionaryType?: string[];
}

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "index <inputs...>",
    "build a model from files or folders of documents; - is standard input",
    "medsem index notes.csv --dictionary MRCONSO.RRF --out notes.model",
  )
    .requiredOption("--out <model>", "the folder for the model")
    .option("--force", "replace the model that is there")
    .option(
      "--dictionary <file>",
      "a table of id, term and type, or UMLS, MeSH or OBO; may be repeated",
      repeated,
    )
    .option("--dictionary-language <codes>", "UMLS languages to keep (default: ENG)", commaList)
    .option("--dictionary-source <codes>", "UMLS source vocabularies to keep, such as MSH", commaList)
    .option("--dictionary-type <type>", "keep only concepts of this type; may be repeated", repeated)
    .option("--dictionary-types-file <file>", "MRSTY.RRF, if it is not beside MRCONSO.RRF")
    .option("--cluster <config>", "keep the documents on the ClickHouse shards that this JSON file lists")
    .option("--no-vectors", "build the counts alone: enough for ppmi, para and te")
    .option("--skip-negated", "leave negated mentions out of the counts");
  withThreadsFlag(withInputFlags(command)).action(async (inputs: string[], flags: Flags) => {
    const summary = await buildModel(flags.out, inputs, {
      ...flags,
      dictionaries: flags.dictionary,
      dictionaryLanguages: flags.dictionaryLanguage,
      dictionarySources: flags.dictionarySource,
      dictionaryTypes: flags.dictionaryType,
      onWarning: warn,
      onProgress: showProgress,
    });
    print(flags, summary, () => summaryLines(flags.out, summary, false));
  });
}
