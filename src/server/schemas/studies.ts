import { z } from "@hono/zod-openapi";
import { METHODS } from "../../lists/propose/settings.js";
import { DECISIONS, RELATIONS, VERDICTS } from "../../studies/decisions.js";
import { ORIGINS } from "../../studies/records.js";
import { STUDY_KINDS } from "../../studies/settings.js";
import { STATUSES } from "../../text/context/options.js";
import { SUBJECTS } from "../../text/context/subject.js";
import { Example, Text, warnings } from "./common.js";

export const InStudy = z.object({ study: Text });

export const Relation = z.enum(RELATIONS);
export const Verdict = z.enum(VERDICTS);
export const Ruling = z.enum(["yes", "no", ...RELATIONS]);
const Decision = z.enum(DECISIONS);
const words = z.array(z.string());
const awaited = z.array(z.object({ judge: z.string(), left: z.int() }));
export const RoundName = z.object({
  length: z.int().nullable().describe("Null unless it asks about patterns."),
  round: z.int(),
});
const place = RoundName.shape;
const ownVerdict = Verdict.optional().describe("The judge's own. Nobody else's is given.");
const plateau = z.boolean().describe("The latest verdicts have hardly changed the table.");

export const Settings = z
  .object({
    kind: z.enum(STUDY_KINDS),
    method: z.enum(METHODS),
    lengths: z.array(z.int()),
    rounds: z.int(),
    pseudoRounds: z.int(),
    roundSize: z.int(),
    judges: z.array(z.string()),
    countOthers: z.array(z.string()),
    window: z.int().optional(),
    beam: z.int().optional(),
    minCount: z.int().optional(),
    where: z.object({ column: z.string(), value: z.string() }).optional(),
    subject: z.enum(SUBJECTS).optional(),
    language: z.string().optional(),
    cues: z
      .array(z.object({ cue: z.string(), effect: z.string(), scope: z.string().optional() }))
      .readonly()
      .optional(),
    status: z.array(z.enum(STATUSES)).optional(),
  })
  .openapi("StudySettings");

export const Studies = z.object({
  studies: z.array(z.object({ study: z.string(), settings: Settings, categories: z.array(z.string()) })),
  warnings,
});

export const Seed = z.strictObject({
  seed: Text,
  category: Text.optional(),
  whose: z.enum(["own", "anyone"]).optional(),
  concept: Text.optional(),
  narrower: z.boolean().optional(),
});

export const Seeds = z.object({ seeds: z.array(Seed), warnings });

const Agreement = z
  .object({ items: z.int(), unanimous: z.number().nullable(), kappa: z.number().nullable() })
  .nullable();

const SeedStatus = z
  .object({
    seed: z.string(),
    category: z.string(),
    done: z.boolean(),
    open: z.object({ ...place, asked: z.int(), awaited }).nullable(),
    roundsLeft: z.int(),
    accepted: z.int(),
    plateau,
    nextLength: z.int().nullable(),
    rounds: z.array(
      z.object({
        ...place,
        state: z.enum(["closed", "closed-early", "pseudo"]),
        asked: z.int(),
        answered: z.int(),
        withQuorum: z.int(),
        accepted: z.int(),
        precision: z.number().nullable(),
      }),
    ),
  })
  .openapi("SeedStatus");

const JudgedCandidate = z
  .object({
    id: z.string(),
    seed: z.string(),
    category: z.string(),
    words,
    sentence: z.string().optional(),
    origin: z.enum(ORIGINS),
    count: z.int(),
    asked: z.boolean().describe("Whether it was put to the judges. If not, only a ruling changes it."),
    verdicts: z.array(z.object({ judge: z.string(), verdict: Verdict })),
    verdict: ownVerdict,
    decision: Decision,
    relation: Relation.optional(),
    narrower: z.boolean().optional(),
    ruling: Ruling.optional(),
  })
  .openapi("JudgedCandidate");

export const Judged = z.object({ judged: z.array(JudgedCandidate) });

export const OwnVerdicts = z.object({ verdicts: z.array(z.object({ id: z.string(), verdict: Verdict })) });

export const Status = z.object({
  id: z.string().describe("The study's. It outlasts a new name."),
  settings: Settings,
  seeds: z.array(SeedStatus),
  awaited,
  agreement: Agreement,
  disagreements: z.array(JudgedCandidate),
});

export const Round = z.object({
  kind: z.enum(STUDY_KINDS),
  seed: z.string(),
  category: z.string(),
  question: z.string(),
  ...place,
  done: z.boolean(),
  plateau,
  awaited,
  candidates: z.array(
    z.object({
      id: z.string(),
      words,
      score: z.number(),
      count: z.int(),
      newDocuments: z.int().optional(),
      estimated: z.boolean().optional(),
      ...z
        .object({
          document: z.string(),
          start: z.int(),
          end: z.int(),
          sentence: z.string(),
          reason: z.string(),
        })
        .partial().shape,
      examples: z.array(Example),
      relation: Relation.optional(),
      verdict: ownVerdict,
    }),
  ),
  warnings,
});

export const Receipts = z.object({
  receipts: z.array(
    z.object({
      seed: z.string().nullable().describe("Null for the audit."),
      ...place,
      late: z.boolean(),
      recorded: z.int(),
      changed: z.int(),
      unchanged: z.int(),
      withdrawn: z.int(),
      conflicts: z
        .array(
          z.object({
            id: z.string(),
            judge: z.string(),
            given: Verdict.nullable(),
            stored: Verdict.nullable(),
            repeated: z.boolean(),
          }),
        )
        .describe("Answers that were not recorded, since the judge has given newer verdicts."),
      overruled: z
        .array(z.string())
        .describe("Questions that the organiser's ruling decides, whatever the verdicts."),
      decisions: z
        .object({ accepted: z.int(), rejected: z.int(), undecided: z.int() })
        .nullable()
        .describe("Null for the audit, and until the round closes."),
      awaited,
    }),
  ),
});

export const Settlement = z.object({
  id: z.string(),
  category: z.string(),
  words: words.optional(),
  decision: Decision,
  relation: Relation.optional(),
});

export const Closing = z.object({ seed: z.string(), done: z.boolean(), roundsLeft: z.int() });

export const AcceptedPattern = z
  .object({
    id: z.string(),
    key: z.string(),
    words,
    category: z.string(),
    seed: z.string(),
    origin: z.enum(ORIGINS),
    count: z.int(),
    relation: Relation.optional(),
    concept: z.string().optional(),
    narrower: z.boolean().optional(),
  })
  .openapi("AcceptedPattern");

export const Accepted = z.object({ accepted: z.array(AcceptedPattern) });

const Stratum = z.object({ documents: z.int(), decided: z.int(), relevant: z.int() });
const Estimate = z.object({ value: z.number(), low: z.number(), high: z.number() }).nullable();

const AuditFigures = z.object({
  categories: z.array(
    z.object({
      category: z.string(),
      matched: Stratum,
      unmatched: Stratum,
      precision: Estimate,
      recall: Estimate,
    }),
  ),
  agreement: Agreement,
  late: z.int(),
});

const Audit = z.object({
  number: z.int(),
  drawn: z.string(),
  randomSeed: z.int(),
  items: z.int(),
  awaited,
  stale: z.boolean(),
  results: AuditFigures.extend({
    undecided: z.array(z.string()),
    errors: z.array(
      z.object({ id: z.string(), category: z.string(), document: z.string(), matched: z.boolean() }),
    ),
  }).nullable(),
});

export const LatestAudit = z.object({ audit: Audit.nullable() });

export const Audits = LatestAudit.extend({ audits: z.array(Audit).describe("All of them, oldest first.") });

const ReportedAudit = Audit.extend({ results: AuditFigures.nullable() });

export const AuditItems = z.object({
  items: z.array(
    z.object({
      id: z.string(),
      category: z.string(),
      countOthers: z.boolean(),
      question: z.string(),
      text: z.string(),
      verdict: ownVerdict,
    }),
  ),
});

export const Report = z.object({
  version: z.string(),
  started: z.string(),
  listHash: z.string(),
  models: z.array(
    z.object({
      version: z.string(),
      firstUsed: z.string(),
      documents: z.int(),
      tokens: z.int(),
      inputs: z.array(z.object({ sha256: z.string() })),
      dictionaries: z.array(z.string()),
      fingerprint: z.string(),
    }),
  ),
  settings: Settings,
  seeds: z.array(SeedStatus),
  judges: z.array(
    z.object({
      judge: z.string(),
      verdicts: z.int(),
      reviewed: z.int(),
      late: z.int(),
      first: z.string().nullable(),
      last: z.string().nullable(),
    }),
  ),
  agreement: Agreement,
  settled: z.int(),
  accepted: z.array(AcceptedPattern),
  audit: ReportedAudit.nullable(),
  audits: z.array(ReportedAudit),
  methods: z.string(),
});
