/** Where a cluster is. Its password is never part of this, so a model's folder can keep it. */

import { readFileSync } from "node:fs";
import { MedsemError } from "../errors.js";
import { listed, quoted } from "../wording.js";

export interface ClusterConfig {
  /** The HTTP address of each shard, in an order that stays. */
  shards: string[];
  /** Holds one corpus. `medsem` by default. */
  database?: string;
  /** `default` by default. */
  user?: string;
}

export const PASSWORD_VARIABLE: string = "MEDSEM_CLUSTER_PASSWORD";

const FIELDS = ["shards", "database", "user"];
const EXAMPLE = '{"shards": ["http://127.0.0.1:8123"], "database": "medsem"}';
const USE_THE_ENVIRONMENT = `Remove it, and set the environment variable ${PASSWORD_VARIABLE}.`;

/** Reads a configuration from its path, or checks one that a program passes in. No message quotes a value. */
export function readConfig(source: string | ClusterConfig): Required<ClusterConfig> {
  const file = typeof source === "string" ? source : "cluster";
  const refuse = (message: string): never => {
    throw new MedsemError("bad-input", message, { file });
  };
  const given = typeof source === "string" ? parse(readFileSync(source, "utf8")) : source;
  if (typeof given !== "object" || given === null || Array.isArray(given))
    return refuse(`This is not a JSON object in UTF-8. Write it as ${EXAMPLE}.`);
  for (const field of Object.keys(given).filter((name) => !FIELDS.includes(name))) {
    if (/^pass/i.test(field)) refuse(`A password does not belong here. ${USE_THE_ENVIRONMENT}`);
    refuse(`The field ${quoted(field)} is unknown. Use ${listed(FIELDS, "and")}.`);
  }
  const { shards, database = "medsem", user = "default" } = given as ClusterConfig;
  if (!Array.isArray(shards) || shards.length === 0) refuse(`List the shards' addresses, as in ${EXAMPLE}.`);
  if (typeof database !== "string" || !/^[A-Za-z_]\w{0,99}$/.test(database))
    refuse("The database's name must be letters, digits and underscores, and not start with a digit.");
  if (typeof user !== "string" || !/^[^:]+$/.test(user)) refuse("The user must be a name without a colon.");
  const addresses = shards.map((shard, at) => {
    const url = typeof shard === "string" && URL.canParse(shard) ? new URL(shard) : undefined;
    if (url?.password || url?.username || url?.searchParams.has("password"))
      refuse(`The address of shard ${at + 1} holds a user or a password. ${USE_THE_ENVIRONMENT}`);
    if (!url || !/^https?:$/.test(url.protocol) || url.href !== `${url.origin}/`)
      return refuse(`Write the address of shard ${at + 1} as http://HOST:PORT or https://HOST:PORT.`);
    return url.origin;
  });
  if (new Set(addresses).size < addresses.length) refuse("A shard is listed twice. List each once.");
  return { shards: addresses, database, user };
}

/** The parser's own message would quote the file, and so perhaps a password. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text.trimStart());
  } catch {
    return undefined;
  }
}
