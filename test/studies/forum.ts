import { startStudy } from "../../src/index.js";
import { seededRandom } from "../../src/numeric/random.js";
import { scratchFile, scratchPath } from "../support/files.js";
import { modelFolder } from "../support/models.js";

const TOPICS = {
  work: [
    ["lost", "quit", "left", "hated", "changed", "failed", "started", "missed"],
    ["job", "career", "position", "shift", "internship", "contract", "promotion", "interview"],
    ["at the office", "because of the boss", "after the layoffs", "at the company"],
  ],
  family: [
    ["lost", "buried", "visited", "missed", "called", "nursed", "blamed", "left"],
    ["mother", "father", "sister", "brother", "parents", "aunt", "uncle", "grandmother"],
    ["at the hospital", "after the funeral", "at home", "during the holidays"],
  ],
};

/** Seeded nonsense posts, each about one event at work or in the family. */
export function forumPosts(count = 600) {
  const random = seededRandom("forum");
  const pick = (items) => items[Math.floor(random() * items.length)];
  return Array.from({ length: count }, (_, at) => {
    const topic = pick(Object.keys(TOPICS));
    const [verb, noun, place] = TOPICS[topic].map(pick);
    return {
      id: `${topic}${at}`,
      text: `I ${verb} my ${noun} ${place}. It was ${pick(["hard", "sad", "sudden"])}.`,
    };
  });
}

export const SEEDS = [
  { seed: "lost job", category: "Work" },
  { seed: "lost parents", category: "Family" },
];

export const forumModel = (posts = forumPosts()) => modelFolder(posts, { vectors: false });

/** A study of a real model, with the first round of "lost job" open. */
export async function forumStudy(model, options = {}) {
  const path = scratchPath("events.study");
  const study = await startStudy(path, { model, seeds: SEEDS, lengths: [2], ...options });
  const { candidates } = await study.next("lost job");
  await study.close();
  return { path, candidates };
}

/** A verdict file that answers the candidates in turn, going round the given verdicts. */
export function verdictFile(candidates, ...verdicts) {
  const rows = candidates.map(({ id }, at) => `${id},${verdicts[at % verdicts.length]}\n`);
  return scratchFile("verdicts.csv", `id,verdict\n${rows.join("")}`);
}
