/** The secret links of a team. A link says who its holder is, and is signed with the server's key. */

import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { MedsemError } from "../errors.js";
import { Refusal } from "./refusal.js";

/**
 * Who is asking. `local`: the one user of a server without a team, who may do everything. `organiser`: runs a team's
 * studies, but gives no verdicts. `judge`: one judge of one study.
 */
export type Viewer = { role: "local" | "organiser" } | { role: "judge"; study: string; judge: string };

const KEY_BYTES = 32;

export class Links {
  readonly #key: Buffer;
  readonly #address: string;
  readonly #forTeam: boolean;

  constructor(key: Buffer, address: string, forTeam: boolean) {
    this.#forTeam = forTeam;
    this.#key = key;
    this.#address = address;
  }

  /** The link of whoever started the server. */
  get own(): string {
    return this.#forTeam
      ? this.#linkFor({ role: "organiser" }, "review")
      : this.#linkFor({ role: "local" }, "");
  }

  forJudges(study: string, judges: readonly string[]): { judge: string; link: string }[] {
    if (!this.#forTeam) return [];
    const view = `review/${encodeURIComponent(study)}`;
    return judges.map((judge) => ({ judge, link: this.#linkFor({ role: "judge", study, judge }, view) }));
  }

  holderOf(authorization: string | undefined): Viewer {
    const secret = authorization?.match(/^Bearer (.+)$/i)?.[1];
    if (secret === undefined)
      throw new Refusal(
        "no-link",
        "This server needs your secret link. Open the link that it printed, or that you were sent.",
      );
    const [claim] = secret.split(".");
    const [given, expected] = [secret, this.#secretFor(claim)].map((text) => Buffer.from(text));
    if (given.length !== expected.length || !timingSafeEqual(given, expected))
      throw new Refusal(
        "no-link",
        "This link is incomplete or out of date. Ask the organiser for a new one.",
      );
    return JSON.parse(Buffer.from(claim, "base64url").toString());
  }

  /** The secret is in the fragment, which a browser sends to no server, and so to no proxy's log. */
  #linkFor(viewer: Viewer, view: string): string {
    const claim = Buffer.from(JSON.stringify(viewer)).toString("base64url");
    return `${this.#address}#/${view}?secret=${this.#secretFor(claim)}`;
  }

  #secretFor(claim: string): string {
    return `${claim}.${createHmac("sha256", this.#key).update(`${this.#forTeam} ${claim}`).digest("hex").slice(0, 32)}`;
  }
}

/** A key that is kept in a file keeps its links good across restarts. */
export function loadKey(file: string | undefined): Buffer {
  const fresh = randomBytes(KEY_BYTES);
  if (file === undefined) return fresh;
  if (!existsSync(file)) writeFileSync(file, fresh, { flag: "wx", mode: 0o600 });
  const key = readFileSync(file);
  if (key.length === KEY_BYTES) return key;
  throw new MedsemError("damaged", "This is not a key for links. Remove it, and hand out the new links.", {
    file,
  });
}
