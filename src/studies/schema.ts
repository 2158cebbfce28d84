/** The layout of a study file. Any change needs a new format number, and a way to read the earlier ones. */

/** "MSEM", in the header field that SQLite keeps for telling one program's files from another's. */
export const APPLICATION_ID = 0x4d53454d;
export const FORMAT = 1;

export const SCHEMA: string = `
PRAGMA application_id = ${APPLICATION_ID};
PRAGMA user_version = ${FORMAT};

CREATE TABLE study (
  settings TEXT NOT NULL,       -- JSON
  model_relative TEXT NOT NULL, -- from the study's folder
  model_absolute TEXT NOT NULL,
  started TEXT NOT NULL
);

-- Every state of the model that the study has drawn on.
CREATE TABLE models (
  id INTEGER PRIMARY KEY,
  description TEXT NOT NULL,    -- JSON
  first_used TEXT NOT NULL
);

CREATE TABLE seeds (
  id INTEGER PRIMARY KEY,
  seed TEXT NOT NULL UNIQUE,
  category TEXT NOT NULL,
  stage INTEGER NOT NULL DEFAULT 0 -- how many of the study's lengths lie behind it
);

CREATE TABLE rounds (
  id INTEGER PRIMARY KEY,
  seed_id INTEGER REFERENCES seeds, -- null for an audit
  length INTEGER,
  number INTEGER NOT NULL,
  threshold REAL,               -- the least score that a round of pseudo feedback accepts
  opened TEXT NOT NULL,
  closed TEXT,
  closed_early INTEGER NOT NULL DEFAULT 0
);

-- Whatever can be decided: a candidate or an audited document.
CREATE TABLE questions (
  position INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  round_id INTEGER REFERENCES rounds, -- null for a seed or an addition
  ruling TEXT                   -- stands above the verdicts
);
CREATE INDEX questions_by_round ON questions (round_id);

CREATE TABLE candidates (
  id TEXT PRIMARY KEY REFERENCES questions (id),
  seed_id INTEGER NOT NULL REFERENCES seeds,
  category TEXT NOT NULL,
  key TEXT NOT NULL,
  words TEXT NOT NULL,          -- JSON
  origin TEXT NOT NULL,
  score REAL,
  count INTEGER NOT NULL,
  relation TEXT,
  examples TEXT NOT NULL,       -- JSON
  UNIQUE (category, key)
);

CREATE TABLE audits (
  round_id INTEGER PRIMARY KEY REFERENCES rounds,
  design TEXT NOT NULL          -- JSON
);

CREATE TABLE audit_items (
  id TEXT PRIMARY KEY REFERENCES questions (id),
  category TEXT NOT NULL,
  matched INTEGER NOT NULL,
  document TEXT NOT NULL        -- JSON
);

CREATE TABLE verdicts (
  id TEXT NOT NULL REFERENCES questions (id),
  judge TEXT NOT NULL,
  verdict TEXT NOT NULL,
  given TEXT NOT NULL,
  late INTEGER NOT NULL,        -- given after the round had closed, so perhaps not blind
  PRIMARY KEY (id, judge)
) WITHOUT ROWID;
`;
