import { compare, info, similar } from "../../src/index.js";
import { withModel } from "../../src/open-model.js";

/** What a model says to a spread of questions that between them read each kind of file. */
export function answersOf(folder, measures = [undefined, "te"], term = "asthma") {
  return withModel(folder, async (model) => {
    const { documents, tokens, words, concepts, scales } = info(model);
    const answers = [{ documents, tokens, words, concepts, scales }];
    for (const measure of measures) {
      answers.push(await compare(model, "heart attack", "chest pain", { measure }));
      answers.push(await compare(model, "wheeze and cough", "insulin", { measure }));
      answers.push(await similar(model, term, { measure }));
    }
    return answers;
  });
}
