/** The layout of a study file. Any change needs a new format number, and a step in `upgrade.ts`. */

/** "MSEM", in the header field that SQLite keeps for telling one program's files from another's. */
export const APPLICATION_ID = 0x4d53454d;
export const FORMAT = 2;

/** The file is attached to its connection under the name `study`. */
export const SCHEMA: string = `
PRAGMA study.application_id = ${APPLICATION_ID};
PRAGMA study.user_version = ${FORMAT};

CREATE TABLE study.study (
  id TEXT NOT NULL,
  settings TEXT NOT NULL,       -- JSON
  started TEXT NOT NULL,
  key_rules TEXT NOT NULL,      -- the rules that made the candidates' keys
  model_relative TEXT NOT NULL DEFAULT '', -- from the study's folder
  model_absolute TEXT NOT NULL DEFAULT '',
  model_id TEXT,
  removals TEXT NOT NULL DEFAULT '' -- the model's last removal of text that the quotes were checked against
);

-- Every state of the model that the study has drawn on.
CREATE TABLE study.models (
  id INTEGER PRIMARY KEY,
  description TEXT NOT NULL,    -- JSON
  first_used TEXT NOT NULL
);

-- What has rounds: a seed or, in a study of sentences, a category.
CREATE TABLE study.seeds (
  id INTEGER PRIMARY KEY,
  seed TEXT NOT NULL UNIQUE,
  category TEXT NOT NULL,
  stage INTEGER NOT NULL DEFAULT 0 -- how many of the study's lengths are finished
);

-- Questions that are opened and closed together.
CREATE TABLE study.batches (
  id INTEGER PRIMARY KEY,
  opened TEXT NOT NULL,
  closed TEXT,
  closed_early INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE study.rounds (
  id INTEGER PRIMARY KEY REFERENCES batches,
  seed_id INTEGER NOT NULL REFERENCES seeds,
  length INTEGER,
  number INTEGER NOT NULL,
  threshold TEXT,               -- JSON: the least score that a round of pseudo feedback accepts
  plateau INTEGER NOT NULL DEFAULT 0 -- the rounds before it had stopped changing the table
);

CREATE TABLE study.audits (
  id INTEGER PRIMARY KEY REFERENCES batches,
  number INTEGER NOT NULL,
  design TEXT NOT NULL          -- JSON
);

-- Whatever can be decided: a candidate or an audited document.
CREATE TABLE study.questions (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  batch_id INTEGER REFERENCES batches, -- null for a seed or an addition
  ruling TEXT,                  -- overrules the verdicts
  removed INTEGER NOT NULL DEFAULT 0 -- all that it quoted has left the model
);
CREATE INDEX study.questions_by_batch ON questions (batch_id);

CREATE TABLE study.candidates (
  id TEXT PRIMARY KEY REFERENCES questions (id),
  type TEXT NOT NULL,           -- entry or sentence
  seed_id INTEGER NOT NULL REFERENCES seeds,
  category TEXT NOT NULL,
  key TEXT NOT NULL,
  words TEXT NOT NULL,          -- JSON; empty for a sentence
  origin TEXT NOT NULL,
  details TEXT NOT NULL         -- JSON: score, count, proposed relation, concept
);
CREATE INDEX study.candidates_by_key ON candidates (category, key);

CREATE TABLE study.audit_items (
  id TEXT PRIMARY KEY REFERENCES questions (id),
  category TEXT NOT NULL,
  matched INTEGER NOT NULL
);

-- All of the corpus's text and document ids that the study holds.
CREATE TABLE study.quotes (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL REFERENCES questions (id),
  quote TEXT NOT NULL           -- JSON
);
CREATE INDEX study.quotes_by_question ON quotes (id);

-- Rows are only ever added. A judge's last row for a question is the verdict.
CREATE TABLE study.verdicts (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL REFERENCES questions (id),
  judge TEXT NOT NULL,
  verdict TEXT,                 -- null withdraws
  given TEXT NOT NULL,
  late INTEGER NOT NULL,        -- given after the batch had closed, so perhaps not blind
  source TEXT                   -- the sheet or request that it came in
);
CREATE INDEX study.verdicts_by_question ON verdicts (id, judge);

-- Learned from the verdicts and the model, and learned again when either changes.
CREATE TABLE study.classifiers (
  category TEXT PRIMARY KEY,
  learned_from TEXT NOT NULL,
  classifier TEXT NOT NULL      -- JSON
);

CREATE TABLE study.checksums (
  name TEXT PRIMARY KEY,        -- of a table
  sha256 TEXT NOT NULL
);
`;
