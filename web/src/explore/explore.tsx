import type { VNode } from "preact";
import { go, href, type Query, replace } from "../address.js";
import type { Info, Neighbours, Term } from "../answers.js";
import { Answered, Empty, Loading, Warnings } from "../components/states.js";
import { counted } from "../format.js";
import { useAnswer } from "../requests.js";
import { ComparisonPanel } from "./comparison.js";
import { DEFAULT_TOP, Filters } from "./filters.js";
import { NeighbourList } from "./neighbours.js";
import { SidesPlot } from "./plot.js";
import { handleOf, TermBox } from "./term-box.js";

const PATH = ["explore"];

export function Explore({ query, info }: { query: URLSearchParams; info: Info }): VNode {
  const { term, type, gamma, minDocuments, top, compare } = Object.fromEntries(query);
  const filters = { type, gamma, minDocuments, top };
  const asked = useAnswer<Neighbours>(term ? "similar" : undefined, {
    query: { term, types: type, gamma, minDocuments, top: top || DEFAULT_TOP },
  });
  const found = asked.answer?.term;
  const linkTo = (changes: Query): string => href(PATH, { term, ...filters, ...changes });
  return (
    <>
      <header class="intro">
        <h1>Explore</h1>
        <p>Look up a term to see which others this corpus uses with it, or in its place.</p>
      </header>
      <TermBox
        main
        label="Term"
        placeholder="A word, a phrase or a concept's id"
        action="Look up"
        value={found?.input === term && term === found?.id ? found?.name : term}
        onChoose={(chosen) => go(PATH, { ...filters, term: chosen })}
      />
      {!term ? (
        <Introduction />
      ) : asked.failure?.code === "unknown-term" ? (
        <UnknownTerm term={term} linkTo={linkTo} />
      ) : (
        <>
          <Filters
            filters={filters}
            types={info.types}
            ownGammas={asked.answer?.neighbours.map((neighbour) => neighbour.gamma ?? 0.5) ?? []}
            onChange={(changes) => replace(PATH, { term, ...filters, ...changes })}
          />
          <Answered asked={asked} waiting="Finding related terms…">
            {(answer) => <Result answer={answer} linkTo={linkTo} />}
          </Answered>
        </>
      )}
      {term && compare && (
        <ComparisonPanel
          a={term}
          b={compare}
          gamma={gamma}
          linkTo={linkTo}
          onClose={() => replace(PATH, { term, ...filters })}
        />
      )}
    </>
  );
}

type LinkTo = (changes: Query) => string;

function Result({ answer, linkTo }: { answer: Neighbours; linkTo: LinkTo }): VNode {
  const { term, neighbours, warnings, measure } = answer;
  const kind =
    term.match === "concept" ? `Concept ${term.id}` : term.match === "phrase" ? "Found in the text" : "";
  const compareLink = (neighbour: Neighbours["neighbours"][number]): string =>
    linkTo({ compare: handleOf(neighbour) });
  return (
    <>
      <div class="spread">
        <div>
          <h2 class="subject">{term.name}</h2>
          <p class="quiet">
            {kind || "Only its words were found"} · in {counted(term.documents, "document")} · measure:{" "}
            {measure}
          </p>
        </div>
        <TermBox
          label="Term to compare with"
          placeholder="Compare with any term"
          action="Compare"
          onChoose={(compare) => location.assign(linkTo({ compare }))}
        />
      </div>
      <Warnings warnings={warnings} />
      <Offers
        title="Did you mean"
        offers={term.suggestions?.map((name) => ({ id: name, name }))}
        linkTo={linkTo}
      />
      <Offers title="Other meanings" offers={term.alternatives} linkTo={linkTo} />
      {neighbours.length === 0 ? (
        <Empty title="No related terms">
          <p>Nothing passes these filters. Allow any type, or rarer terms.</p>
        </Empty>
      ) : (
        <div class="neighbours">
          <NeighbourList key={term.id} term={term} neighbours={neighbours} linkFor={compareLink} />
          <SidesPlot neighbours={neighbours} linkFor={compareLink} />
        </div>
      )}
    </>
  );
}

function Offers(props: { title: string; offers?: Term["alternatives"]; linkTo: LinkTo }): VNode | null {
  return !props.offers?.length ? null : (
    <p class="row">
      <span class="quiet">{props.title}</span>
      {props.offers.map(({ id, name }) => (
        <a key={id} class="chip" href={props.linkTo({ term: id })}>
          {name}
        </a>
      ))}
    </p>
  );
}

function UnknownTerm({ term, linkTo }: { term: string; linkTo: LinkTo }): VNode {
  const { answer, loading } = useAnswer<{ term: Term }>("term", { query: { term } });
  if (loading) return <Loading>Looking for near spellings…</Loading>;
  const { match, missingWords, suggestions } = answer?.term ?? {};
  return (
    <Empty title={`No document holds “${term}”`}>
      <p>
        {match === "concept" && "It is in the dictionary, but not in this corpus. "}
        {missingWords && `The corpus lacks “${missingWords.join("”, “")}”. `}
        With no evidence there is no score, which is not the same as being unrelated.
      </p>
      <Offers
        title="Did you mean"
        offers={suggestions?.map((name) => ({ id: name, name }))}
        linkTo={linkTo}
      />
    </Empty>
  );
}

function Introduction(): VNode {
  return (
    <div class="cards">
      <section class="card">
        <h2 class="key goes">Goes with</h2>
        <p>
          The two terms turn up in the same documents more often than by chance, as a disease does with its
          treatment.
        </p>
      </section>
      <section class="card">
        <h2 class="key stands">Can stand in for</h2>
        <p>The two terms keep the same company, even if they seldom meet, as two drugs of one class do.</p>
      </section>
      <section class="card">
        <h2>The evidence</h2>
        <p>
          A score mixes these two sides. Choose any related term to read the sentences that lie behind its
          score.
        </p>
      </section>
    </div>
  );
}
