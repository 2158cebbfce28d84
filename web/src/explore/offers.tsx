/** Other terms that the user may have meant. None is ever taken without a click. */

import type { VNode } from "preact";
import type { Query } from "../address.js";
import type { Info, Term } from "../answers.js";
import { LinkedConcepts } from "../components/linked-concepts.js";

export type LinkTo = (changes: Query) => string;

interface Offer {
  id: string;
  name: string;
}

export function Offers({ term, info, linkTo }: { term: Term; info: Info; linkTo: LinkTo }): VNode {
  const isUnlisted = info.concepts > 0 && (term.match === "unknown" || term.match === "parts");
  return (
    <>
      <OfferRow
        title="Did you mean"
        offers={term.suggestions?.map((name) => ({ id: name, name }))}
        linkTo={linkTo}
      />
      {isUnlisted && <LinkedConcepts phrase={term.input} hrefOf={({ id }) => linkTo({ term: id })} />}
      <OfferRow title="Other meanings" offers={term.alternatives} linkTo={linkTo} />
    </>
  );
}

function OfferRow({
  title,
  offers,
  linkTo,
}: {
  title: string;
  offers?: readonly Offer[];
  linkTo: LinkTo;
}): VNode | null {
  return !offers?.length ? null : (
    <p class="row">
      <span class="quiet">{title}</span>
      {offers.map(({ id, name }) => (
        <a key={id} class="chip" href={linkTo({ term: id })}>
          {name}
        </a>
      ))}
    </p>
  );
}
