import type { ComponentChildren, VNode } from "preact";
import type { Example } from "../answers.js";
import { DocumentLink, type Marking } from "./document.js";

export function Highlighted({ sentence, highlights }: Omit<Example, "document">): VNode {
  const parts: ComponentChildren[] = [];
  let done = 0;
  for (const [start, end] of highlights.toSorted((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    parts.push(sentence.slice(done, from), <mark>{sentence.slice(from, end)}</mark>);
    done = end;
  }
  return (
    <span dir="auto">
      {parts}
      {sentence.slice(done)}
    </span>
  );
}

export function Sentences({ examples, ...marking }: { examples: readonly Example[] } & Marking): VNode {
  return (
    <ul class="sentences">
      {examples.map((example, at) => (
        <li key={at}>
          <Highlighted {...example} />{" "}
          <cite>
            <DocumentLink id={example.document} example={example} {...marking} />
          </cite>
        </li>
      ))}
    </ul>
  );
}
