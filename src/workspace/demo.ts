/** The demo's two models, from files that come with the package. */

import { builtFile } from "../package.js";
import { startStudy } from "../studies/study.js";
import type { Job } from "./jobs.js";
import type { Workspace } from "./workspace.js";

const inDemo = (name: string): string => builtFile(`demo/${name}`);

/** Model-written forum posts with a study of life events, and WordNet's medical glosses with their terms. */
export function buildDemo(workspace: Workspace): Job[] {
  const study = workspace.studies.pathForNew("Demo life events");
  const posts = { files: [inDemo("posts.jsonl")], dictionaries: [], options: {} };
  const glossary = { files: [inDemo("glosses.csv")], dictionaries: [inDemo("terms.csv")], options: {} };
  const startDemoStudy = async (model: string): Promise<void> =>
    (await startStudy(study, { model, seeds: inDemo("seeds.tsv"), roundSize: 8, rounds: 1 })).close();
  return [
    workspace.buildFrom("Demo posts", posts, undefined, startDemoStudy),
    workspace.buildFrom("Demo glossary", glossary),
  ];
}
