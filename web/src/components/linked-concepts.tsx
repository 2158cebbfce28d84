import type { VNode } from "preact";
import type { Linked } from "../answers.js";
import { counted } from "../format.js";
import { useAnswer } from "../requests.js";

type Concept = Linked["candidates"][number];

/** For a phrase that the model does not know: the dictionary's concepts that it may mean, if the documents have any. */
export function LinkedConcepts({
  phrase,
  hrefOf,
}: {
  phrase: string;
  hrefOf(concept: Concept): string;
}): VNode | null {
  const { answer, loading } = useAnswer<Linked>("link", { query: { phrase } });
  const concepts = loading ? [] : (answer?.candidates.filter(({ documents }) => documents > 0) ?? []);
  return concepts.length === 0 ? null : (
    <div class="linked">
      <h3>“{phrase}” may mean</h3>
      <ul>
        {concepts.map((concept) => (
          <li key={concept.id}>
            <a href={hrefOf(concept)}>{concept.name}</a>{" "}
            <small>
              {counted(concept.documents, "document")} · {concept.reason}
            </small>
          </li>
        ))}
      </ul>
    </div>
  );
}
