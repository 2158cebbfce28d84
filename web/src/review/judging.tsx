import type { VNode } from "preact";
import type { Round, SeedStatus } from "../answers.js";
import { studyRoute } from "../api.js";
import { Command, flag } from "../components/command.js";
import { DocumentLink } from "../components/document.js";
import { Highlighted, Sentences } from "../components/sentences.js";
import { Empty, Loading, Problem, Warnings } from "../components/states.js";
import { counted, formatCount } from "../format.js";
import { useAnswer } from "../requests.js";
import { Closing } from "./closing.js";
import type { StudyContext } from "./context.js";
import { JudgingPanel, NextStep } from "./judging-panel.js";
import { describeAwaited, describeRound, kindOf, PLATEAU, RELATION_MEANINGS, textOf } from "./words.js";

type Candidate = Round["candidates"][number];

/** The first seed in which the judge has something to do. */
export function seedWithWork({ status, judge }: StudyContext, but?: string): SeedStatus | undefined {
  const seeds = status.seeds.filter(({ seed, done }) => !done && seed !== but);
  return (
    seeds.find(({ open }) => open?.awaited.some((one) => one.judge === judge)) ??
    seeds.find(({ open }) => !open)
  );
}

export function Judging({ study, judge, seed }: { study: StudyContext; judge: string; seed: string }): VNode {
  const { name, status } = study;
  const kind = kindOf(status);
  const several = status.settings.judges.length > 1;
  const asked = useAnswer<Round>(studyRoute(name, "next"), { body: { seed, judge } });
  const round = asked.loading ? undefined : asked.answer;
  return (
    <>
      <div class="spread">
        <div>
          <h2 class="subject">{round && !round.done ? describeRound(round) : "Judge"}</h2>
          <p class="quiet">
            {kind.roundsOf === "seed" ? "From the seed" : "For the category"} “{seed}”.{" "}
            {several && "No other judge sees your verdicts until the round closes."}
          </p>
        </div>
        {status.seeds.length > 1 && <a href={study.linkTo("progress")}>Choose another {kind.roundsOf}</a>}
      </div>
      <Problem failure={asked.failure} retry={asked.reload} />
      {asked.loading && <Loading>Finding candidates. The first round can take a minute.</Loading>}
      <Warnings warnings={round && [...round.warnings, ...(round.plateau ? [PLATEAU] : [])]} />
      {round?.done === false && isPast(study, round) && (
        <div class="notice caution" role="status">
          <p>
            This round is over. A verdict that you give or change now still counts, and the report lists it as
            late.
          </p>
          <button type="button" onClick={asked.reload}>
            Go on
          </button>
        </div>
      )}
      {round?.done && (
        <Empty title={`This ${kind.roundsOf} has no more rounds`}>
          <Onward study={study} seed={seed} />
        </Empty>
      )}
      {round?.done === false && (
        <JudgingPanel<Candidate>
          key={`${judge} ${seed} ${round.length} ${round.round}`}
          study={study}
          judge={judge}
          questions={round.candidates}
          choices={kind.choices}
          canWithdraw={several ? !closedRound(study, round) : !isPast(study, round)}
          labelOf={textOf}
          ask={(candidate) => <Asking candidate={candidate} round={round} />}
          evidence={(candidate) => <Evidence candidate={candidate} study={name} />}
          onSaved={study.refresh}
        >
          {study.refreshing ? (
            <Loading>Checking the round…</Loading>
          ) : (
            <Ending study={study} round={round} next={asked.reload} />
          )}
        </JudgingPanel>
      )}
      <Command
        words={[
          "patterns",
          "next",
          { study: name },
          "--seed",
          seed,
          flag("--judge", several && judge),
          "--out",
          "round.xlsx",
        ]}
      />
    </>
  );
}

function closedRound(
  { status }: StudyContext,
  { seed, length, round }: Round,
): SeedStatus["rounds"][number] | undefined {
  return status.seeds
    .find((one) => one.seed === seed)
    ?.rounds.find((one) => one.length === length && one.round === round);
}

/** Whether the round has closed for good: without waiting, or with the next one begun. */
function isPast(study: StudyContext, round: Round): boolean {
  const { rounds = [], open } = study.status.seeds.find((one) => one.seed === round.seed) ?? {};
  const closed = closedRound(study, round);
  return (
    closed !== undefined && (closed.state === "closed-early" || Boolean(open) || closed !== rounds.at(-1))
  );
}

function Asking({ candidate, round }: { candidate: Candidate; round: Round }): VNode {
  const { words, relation, sentence, examples } = candidate;
  // Marks would sway the judge towards the classifier's own reading.
  if (sentence !== undefined) {
    return (
      <>
        <p>{round.question}</p>
        <h3 class="candidate sentence" dir="auto">
          {examples[0].sentence}
        </h3>
      </>
    );
  }
  return (
    <>
      <h3 class="candidate">{words.join(" ")}</h3>
      {relation ? (
        <p>
          Proposed: it <b>{RELATION_MEANINGS[relation]}</b> “{round.seed}”. Say yes to agree.
          <small class="below">
            Or choose: “same” means the same, “narrower” is a kind of it, and “suggests” points to it, as a
            drug or a sign does.
          </small>
        </p>
      ) : (
        <p>{round.question}</p>
      )}
    </>
  );
}

function Evidence({ candidate, study }: { candidate: Candidate; study: string }): VNode {
  const { count, newDocuments, estimated, examples, sentence, reason } = candidate;
  if (sentence !== undefined) {
    return (
      <>
        <small>
          From <DocumentLink id={examples[0].document} example={examples[0]} />
        </small>
        {reason && (
          <details key={candidate.id}>
            <summary>Why it is asked</summary>
            <p>
              <Highlighted {...examples[0]} />
              <small class="below">{reason}</small>
            </p>
          </details>
        )}
      </>
    );
  }
  return (
    <>
      <small>
        {count === 0 ? "No sentence of the corpus has it." : `Found in ${counted(count, "sentence")}.`}
        {newDocuments !== undefined && (
          <b>
            {" "}
            It would add {estimated && "about "}
            {counted(newDocuments, "document")} to the table.
          </b>
        )}
        {count > examples.length &&
          examples.length > 0 &&
          ` Here ${examples.length === 1 ? "is" : "are"} ${examples.length}, drawn at random.`}
      </small>
      <Sentences examples={examples} study={study} />
    </>
  );
}

function Ending({ study, round, next }: { study: StudyContext; round: Round; next(): void }): VNode {
  const { status } = study;
  const kind = kindOf(status);
  const seed = status.seeds.find((one) => one.seed === round.seed) as SeedStatus;
  const closed = closedRound(study, round);
  if (!closed) {
    return (
      <div class="stack" role="status">
        <h3 class="candidate">You have finished this round</h3>
        <p>
          {describeAwaited(seed.open?.awaited ?? [], status)}. This page will tell you when the round closes.
        </p>
        <Onward study={study} seed={round.seed} />
      </div>
    );
  }
  return (
    <div class="stack" role="status">
      <h3 class="candidate">The round has closed</h3>
      <p>
        <b>
          {formatCount(closed.accepted)} of {counted(closed.asked, kind.noun)}
        </b>{" "}
        joined “{round.category}”.{" "}
        {seed.done
          ? `That was this ${kind.roundsOf}'s last round.`
          : "The next round learns from what was accepted and what was turned down."}
      </p>
      {seed.done ? (
        <Onward study={study} seed={round.seed} />
      ) : (
        <div class="stack">
          <div>
            <NextStep onClick={next}>Go to the next round</NextStep>
          </div>
          <Closing study={study} seed={seed} onClosed={next} />
        </div>
      )}
    </div>
  );
}

function Onward({ study, seed }: { study: StudyContext; seed: string }): VNode {
  const other = seedWithWork(study, seed);
  return other ? (
    <div>
      <NextStep onClick={() => location.assign(study.linkTo("judge", { seed: other.seed }))}>
        Go on with “{other.seed}”
      </NextStep>
    </div>
  ) : (
    <a href={study.linkTo("progress")}>See the study's progress</a>
  );
}
