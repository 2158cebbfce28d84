/** The secret links. A link says who its holder is, and is signed with the server's key. */

import { createHmac, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { MedsemError } from "../errors.js";
import { PRIVATE_FILE, replaceFile } from "../storage/files.js";
import type { Study } from "../studies/study.js";
import { fold, quoted } from "../wording.js";
import type { StudyDirectory } from "../workspace/study-directory.js";
import { Refusal } from "./refusal.js";

/**
 * Who is asking. `local`: the one user of a server without a team, who may do everything. `organiser`: runs a
 * team's studies, but gives no verdicts. `judge`: one judge of the study with this name.
 */
export type Viewer = { role: "local" | "organiser" } | { role: "judge"; study: string; judge: string };

/** What a link says. A judge's holds the study's name and id, and how many links of theirs were revoked before it. */
type Claim =
  | { role: "local" | "organiser" }
  | { role: "judge"; study: string; id: string; judge: string; revoked: number };

const KEY_BYTES = 32;

/**
 * The key, then a line for each revocation. They share a file so that deleting it revives no link. It is read at
 * each use, so that every server of these studies knows of a revocation.
 */
export class KeyFile {
  readonly #file: string | undefined;
  readonly #fresh = randomBytes(KEY_BYTES);

  /** Without a file, links last until the server stops. */
  constructor(file: string | undefined) {
    this.#file = file;
    this.read();
  }

  read(): { key: Buffer; revocations: string[] } {
    const bytes = this.#bytes();
    return { key: bytes.subarray(0, KEY_BYTES), revocations: bytes.toString("utf8", KEY_BYTES).split("\n") };
  }

  addRevocation(line: string): void {
    if (this.#file !== undefined) replaceFile(this.#file, this.#bytes(), `${line}\n`);
  }

  #bytes(): Buffer {
    const file = this.#file;
    if (file === undefined) return this.#fresh;
    if (!existsSync(file)) writeFileSync(file, randomBytes(KEY_BYTES), { flag: "wx", mode: PRIVATE_FILE });
    const bytes = readFileSync(file);
    if (bytes.length >= KEY_BYTES && /^(\[.*\]\n)*$/.test(bytes.toString("latin1", KEY_BYTES))) return bytes;
    throw new MedsemError("damaged", "This is not a key for links. Remove it, and hand out the new links.", {
      file,
    });
  }
}

export class Links {
  readonly #keyFile: KeyFile;
  readonly #studies: StudyDirectory;
  readonly #address: string;
  readonly #forTeam: boolean;

  constructor(keyFile: KeyFile, studies: StudyDirectory, address: string, forTeam: boolean) {
    this.#keyFile = keyFile;
    this.#studies = studies;
    this.#address = address;
    this.#forTeam = forTeam;
  }

  /** The link of whoever started the server. */
  get own(): string {
    return this.#linkFor({ role: this.#forTeam ? "organiser" : "local" }, "");
  }

  /** None unless the server is a team's. */
  forJudges(name: string): { judge: string; link: string }[] {
    const study = this.#studies.open(name);
    return (this.#forTeam ? study.settings.judges : []).map((judge) => {
      const claim = {
        role: "judge",
        study: name,
        id: study.id,
        judge,
        revoked: this.#revoked(study.id, judge),
      } as const;
      return { judge, link: this.#linkFor(claim, `review/${encodeURIComponent(name)}`) };
    });
  }

  revoke(study: Study, named: string): void {
    const judge = study.settings.judges.find((known) => fold(known) === fold(named));
    if (judge === undefined)
      throw new MedsemError("not-found", `This study has no judge named ${quoted(named)}.`);
    this.#keyFile.addRevocation(JSON.stringify([study.id, judge]));
  }

  holderOf(authorization: string | undefined): Viewer {
    const secret = authorization?.match(/^Bearer (.+)$/i)?.[1];
    if (secret === undefined)
      throw new Refusal(
        "no-link",
        "This server needs your secret link. Open the link that it printed, or that you were sent.",
      );
    const viewer = this.#viewerOf(secret);
    if (viewer) return viewer;
    const next = this.#forTeam
      ? "Ask the organiser for a new one."
      : "Open the link that the server printed.";
    throw new Refusal("no-link", `This link is incomplete or out of date. ${next}`);
  }

  #viewerOf(secret: string): Viewer | undefined {
    const [encoded] = secret.split(".");
    const [given, expected] = [secret, this.#secretFor(encoded)].map((text) => Buffer.from(text));
    if (given.length !== expected.length || !timingSafeEqual(given, expected)) return undefined;
    const claim: Claim = JSON.parse(Buffer.from(encoded, "base64url").toString());
    if ((claim.role === "local") === this.#forTeam) return undefined;
    if (claim.role !== "judge") return claim;
    const study = this.#studies.nameOfId(claim.id, claim.study);
    const isCurrent = claim.revoked === this.#revoked(claim.id, claim.judge);
    return study !== undefined && isCurrent ? { role: "judge", study, judge: claim.judge } : undefined;
  }

  #revoked(id: string, judge: string): number {
    return this.#keyFile.read().revocations.filter((line) => line === JSON.stringify([id, judge])).length;
  }

  /** The secret is in the fragment, which a browser sends to no server, and so to no proxy's log. */
  #linkFor(claim: Claim, view: string): string {
    const encoded = Buffer.from(JSON.stringify(claim)).toString("base64url");
    return `${this.#address}#/${view}?secret=${this.#secretFor(encoded)}`;
  }

  #secretFor(encoded: string): string {
    const signature = createHmac("sha256", this.#keyFile.read().key).update(encoded).digest("hex");
    return `${encoded}.${signature.slice(0, 32)}`;
  }
}
