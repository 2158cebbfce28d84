import type { VNode } from "preact";
import type { SeedStatus } from "../answers.js";
import { Command } from "../components/command.js";
import { JudgeLinks } from "../components/study-admin.js";
import { counted, decimal, formatCount, percent } from "../format.js";
import { Closing } from "./closing.js";
import type { StudyContext } from "./context.js";
import { Settings } from "./settings.js";
import { describeAwaited, describeRound, groupedBy, judgedRounds, kindOf, PLATEAU } from "./words.js";

export function Progress({ study }: { study: StudyContext }): VNode {
  const { seeds, awaited, agreement } = study.status;
  const kind = kindOf(study.status);
  const total = (count: (seed: SeedStatus) => number): string =>
    formatCount(seeds.reduce((sum, seed) => sum + count(seed), 0));
  return (
    <>
      <dl class="figures">
        <div>
          <dt>Accepted</dt>
          <dd>
            {total(({ accepted }) => accepted)}{" "}
            <small>
              {kind.noun}s{kind.roundsOf === "seed" && ", counting the seeds"}
            </small>
          </dd>
        </div>
        <div>
          <dt>Rounds closed</dt>
          <dd>
            {total((seed) => judgedRounds(seed).length)}{" "}
            <small>up to {total(({ roundsLeft }) => roundsLeft)} more may open</small>
          </dd>
        </div>
        <div>
          <dt>Verdicts awaited</dt>
          <dd>
            {formatCount(awaited.reduce((sum, { left }) => sum + left, 0))}{" "}
            <small>{awaited.length > 0 ? describeAwaited(awaited, study.status) : "no round is open"}</small>
          </dd>
        </div>
        {agreement && (
          <div>
            <dt>All judges agreed on</dt>
            <dd>
              {percent(agreement.unanimous)}{" "}
              <small>
                {agreement.items === 0
                  ? "known once a round closes"
                  : `of ${counted(agreement.items, "candidate")}, judged blind; Fleiss' kappa ${decimal(agreement.kappa)}`}
              </small>
            </dd>
          </div>
        )}
      </dl>
      <ul class="card seeds" aria-label="Seeds">
        {seeds.map((seed) => (
          <SeedRow key={seed.seed} study={study} seed={seed} />
        ))}
      </ul>
      <small>
        A round's precision is the share of its judged candidates that were accepted. {kind.advice}
      </small>
      {study.organises && <JudgeLinks study={study.name} />}
      {study.organises && <Settings study={study} />}
      <Command words={["patterns", "status", { study: study.name }]} />
    </>
  );
}

function SeedRow({ study, seed }: { study: StudyContext; seed: SeedStatus }): VNode {
  const { open, done } = seed;
  return (
    <li class="seed">
      <div>
        <h2>
          {seed.seed} {seed.category !== seed.seed && <small>{seed.category}</small>}
        </h2>
        <p class="quiet">
          {open
            ? `${describeRound(open)}. ${describeAwaited(open.awaited, study.status)}.`
            : done
              ? "Finished."
              : `Ready for its ${seed.rounds.length > 0 ? "next" : "first"} round.`}
        </p>
        {seed.plateau && !done && <p class="verdict unsure advice">{PLATEAU}</p>}
        <Closing study={study} seed={seed} />
      </div>
      <Precisions seed={seed} />
      {study.judges && !done && (
        <a class="button" href={study.linkTo("judge", { seed: seed.seed })} aria-label={`Judge ${seed.seed}`}>
          Judge
        </a>
      )}
    </li>
  );
}

function Precisions({ seed }: { seed: SeedStatus }): VNode {
  return (
    <div class="precisions">
      {groupedBy(judgedRounds(seed), ({ length }) => length).map(([length, rounds]) => (
        <figure key={length}>
          <ol>
            {rounds.map((round) => (
              <li
                key={round.round}
                title={`${describeRound(round)}: ${round.precision === null ? "too few verdicts for a majority" : `${round.accepted} of ${round.withQuorum} accepted`}`}
              >
                <small>{percent(round.precision)}</small>
                <span style={{ height: `${2 * (round.precision ?? 0)}rem` }} />
              </li>
            ))}
          </ol>
          <figcaption>Precision by round{length !== null && `, ${counted(length, "word")}`}</figcaption>
        </figure>
      ))}
    </div>
  );
}
