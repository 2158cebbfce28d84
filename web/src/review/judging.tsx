import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Round, SeedStatus } from "../answers.js";
import { Sentences } from "../components/sentences.js";
import { Empty, Loading, Problem, Warnings } from "../components/states.js";
import { counted, formatCount } from "../format.js";
import { useAnswer } from "../requests.js";
import { routeOf, type StudyContext } from "./context.js";
import { Desk } from "./desk.js";
import {
  describeAwaited,
  describeRound,
  judgedRounds,
  nounOf,
  RELATION_MEANINGS,
  RELATIONS,
} from "./words.js";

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
  const asked = useAnswer<Round>(routeOf(name, "next"), { body: { seed, judge } });
  const round = asked.loading ? undefined : asked.answer;
  return (
    <>
      <div class="spread">
        <div>
          <h2 class="subject">{round && !round.done ? describeRound(round) : "Judge"}</h2>
          <p class="quiet">
            From the seed “{seed}”.{" "}
            {status.settings.judges.length > 1 && "No other judge sees your verdicts until the round closes."}
          </p>
        </div>
        {status.seeds.length > 1 && <a href={study.linkTo("progress")}>Choose another seed</a>}
      </div>
      <Problem failure={asked.failure} retry={asked.reload} />
      {asked.loading && <Loading>Finding candidates. A seed's first round can take a minute.</Loading>}
      <Warnings warnings={round?.warnings} />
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
        <Empty title="This seed has no more rounds">
          <Onward study={study} seed={seed} />
        </Empty>
      )}
      {round?.done === false && (
        <Desk
          study={name}
          judge={judge}
          questions={round.candidates}
          verdicts={["yes", "no", "unsure", ...(status.settings.kind === "terms" ? RELATIONS : [])]}
          labelOf={({ words }) => words.join(" ")}
          ask={(candidate) => <Asking candidate={candidate} round={round} />}
          evidence={(candidate) => <Evidence candidate={candidate} />}
          onSettled={study.refresh}
        >
          {study.refreshing ? (
            <Loading>Checking the round…</Loading>
          ) : (
            <Ending study={study} round={round} next={asked.reload} />
          )}
        </Desk>
      )}
    </>
  );
}

/** Whether the round has closed for good: without waiting, or with the next one begun. */
function isPast({ status }: StudyContext, { seed, length, round }: Round): boolean {
  const { rounds = [], open } = status.seeds.find((one) => one.seed === seed) ?? {};
  const closed = rounds.find((one) => one.length === length && one.round === round);
  return (
    closed !== undefined && (closed.state === "closed-early" || Boolean(open) || closed !== rounds.at(-1))
  );
}

function Asking({ candidate: { words, relation }, round }: { candidate: Candidate; round: Round }): VNode {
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
        <p>
          {round.category === round.seed
            ? "Does this describe an event like "
            : "Does this describe an event of the kind "}
          <b>“{round.category}”</b>?
        </p>
      )}
    </>
  );
}

function Evidence({ candidate: { count, examples } }: { candidate: Candidate }): VNode {
  return (
    <>
      <small>
        {count === 0 ? "No sentence of the corpus has it." : `Found in ${counted(count, "sentence")}`}
        {count > examples.length &&
          `. Here ${examples.length === 1 ? "is" : "are"} ${examples.length}, drawn at random.`}
      </small>
      <Sentences examples={examples} />
    </>
  );
}

function Ending({ study, round, next }: { study: StudyContext; round: Round; next(): void }): VNode {
  const { status } = study;
  const seed = status.seeds.find((one) => one.seed === round.seed) as SeedStatus;
  const closed = judgedRounds(seed).find((one) => one.length === round.length && one.round === round.round);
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
          {formatCount(closed.accepted)} of {counted(closed.asked, nounOf(status))}
        </b>{" "}
        joined “{round.category}”.{" "}
        {seed.done
          ? "That was this seed's last round."
          : "The next round looks for more like those, and for fewer like the ones that were turned down."}
      </p>
      {seed.done ? (
        <Onward study={study} seed={round.seed} />
      ) : (
        <Focused onClick={next}>Go to the next round</Focused>
      )}
    </div>
  );
}

function Onward({ study, seed }: { study: StudyContext; seed: string }): VNode {
  const other = seedWithWork(study, seed);
  return other ? (
    <Focused onClick={() => location.assign(study.linkTo("judge", { seed: other.seed }))}>
      Go on with “{other.seed}”
    </Focused>
  ) : (
    <a href={study.linkTo("progress")}>See the study's progress</a>
  );
}

/** The one thing to do next, which Enter does. */
function Focused({ onClick, children }: { onClick(): void; children: ComponentChildren }): VNode {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => button.current?.focus(), []);
  return (
    <div>
      <button ref={button} type="button" class="primary" onClick={onClick}>
        {children}
      </button>
    </div>
  );
}
