/** Decides whether a mention is about someone other than the document's subject. */

import type { Token, TokenRange } from "../analyser.js";
import { type Cue, isA } from "./cues.js";
import {
  FURTHEST,
  gapBefore,
  isAuxiliary,
  isChinese,
  isDeterminer,
  isFiniteVerb,
  type Passage,
  tagOf,
  wordSet,
} from "./passage.js";
import type { Subject } from "./subject.js";

const OWN = wordSet("my our");
const ANOTHERS = wordSet("his her their your ur");
const WRITER_AS_OBJECT = wordSet("me us 我");
const OPENS_CLAUSE = wordSet("but because since when after before while that so though although if as then");
/** How many tokens may stand between two words that belong together, as in "her maternal great aunt". */
const NEAR = 4;

/** The search has reached the document's own subject. */
const SUBJECT: unique symbol = Symbol("subject");

type Finding = TokenRange | typeof SUBJECT | undefined;

function tokenAt(at: number): TokenRange {
  return { firstToken: at, endToken: at + 1 };
}

/** Reads who the mentions of one sentence are about. */
export class Experiencers {
  readonly #passage: Passage;
  readonly #tokens: readonly Token[];
  readonly #sentence: TokenRange;
  readonly #isPost: boolean;
  /** The cues such as "family history of", by their last token, and those such as "runs in the family", by their first. */
  readonly #familyBefore = new Map<number, Cue>();
  readonly #familyAfter = new Map<number, Cue>();

  constructor(passage: Passage, sentence: TokenRange, cues: readonly Cue[], subject: Subject) {
    this.#passage = passage;
    this.#tokens = passage.tokens;
    this.#sentence = sentence;
    this.#isPost = subject === "writer";
    for (const cue of cues) {
      for (const { effect } of cue.rules) {
        if (effect === "familyBefore") this.#familyBefore.set(cue.endToken - 1, cue);
        if (effect === "familyAfter") this.#familyAfter.set(cue.firstToken, cue);
      }
    }
  }

  /** The words that give a mention to someone else, if any do. A person among its own words is part of the event. */
  otherPerson(mention: TokenRange): TokenRange | undefined {
    const finding =
      this.#writerInvolved(mention) ??
      this.#ownAffair(mention) ??
      this.#owner(mention) ??
      this.#namedAfter(mention) ??
      this.#actor(mention);
    return finding === SUBJECT ? undefined : finding;
  }

  #isPerson(at: number): boolean {
    const token = this.#tokens[at];
    if (
      token?.form.noun === "family" &&
      this.#tokens[at + 1]?.form.content &&
      !isFiniteVerb(this.#tokens, at + 1)
    )
      return this.#tokens[at + 1].form.noun === "member";
    return isA("relatives", token) || (this.#isPost && isA("people", token));
  }

  #word(at: number): string {
    return at >= this.#sentence.firstToken && at < this.#sentence.endToken ? this.#tokens[at].form.noun : "";
  }

  /** "She broke up with me" and "they cut my hours" happen to the writer. */
  #writerInvolved({ firstToken, endToken }: TokenRange): Finding {
    if (!this.#isPost) return undefined;
    for (let at = firstToken; at < Math.min(this.#sentence.endToken, endToken + 3); at++) {
      const token = this.#tokens[at];
      if (at >= endToken && (token.pause || token.form.content || isA("turns", token) || isA("and", token)))
        break;
      if (WRITER_AS_OBJECT.has(token.form.noun)) return SUBJECT;
      if (at < endToken && OWN.has(token.form.noun) && !this.#isPerson(at + 1)) return SUBJECT;
    }
    return undefined;
  }

  /** In "my friend lost his job" the friend is not what was lost. */
  #ownAffair({ firstToken, endToken }: TokenRange): Finding {
    const goesOn = ANOTHERS.has(this.#word(endToken)) && !this.#tokens[endToken].pause;
    return this.#isPost && goesOn && endToken > firstToken + 1 && this.#isPerson(firstToken)
      ? tokenAt(endToken)
      : undefined;
  }

  /** A possessive just before the mention, or inside it: "her mother's stroke", "losing your job". */
  #owner({ firstToken, endToken }: TokenRange): Finding {
    for (
      let at = firstToken - 1;
      at >= firstToken - NEAR && this.#word(at) && !this.#tokens[at + 1].pause;
      at--
    ) {
      const token = this.#tokens[at];
      if (
        (this.#isPerson(at) ||
          (token.form.content && at === firstToken - 1 && this.#isPerson(firstToken) && this.#isPost)) &&
        /['’]s$|s['’]$/i.test(token.form.text + gapBefore(this.#passage, at + 1).trim())
      )
        return tokenAt(at);
      if (this.#isPost && OWN.has(token.form.noun)) return SUBJECT;
      if (this.#isPost && ANOTHERS.has(token.form.noun)) return tokenAt(at);
      if (!token.form.content || this.#isPerson(at) || /^(?:VB|RB)/.test(tagOf(token))) break;
    }
    if (!this.#isPost || isA("writer", this.#tokens[firstToken - 1])) return undefined;
    for (let at = firstToken + 1; at < endToken - 1; at++)
      if (ANOTHERS.has(this.#word(at))) return tokenAt(at);
    return undefined;
  }

  /** "Diabetes in her mother", "stroke (father)", "asthma runs in the family". */
  #namedAfter({ endToken }: TokenRange): Finding {
    const limit = Math.min(this.#sentence.endToken, endToken + 2 * NEAR);
    for (let at = endToken; at < limit; at++) {
      const token = this.#tokens[at];
      const cue = this.#familyAfter.get(at);
      if (cue && !this.#isPost) return cue;
      if (cue && /^r[ua]n/.test(token.form.noun)) return cue;
      if (
        !this.#isPost &&
        token.pause &&
        /^\s*[(:–-]\s*$/.test(gapBefore(this.#passage, at)) &&
        this.#isPerson(at)
      )
        return tokenAt(at);
      if (token.form.noun === "in" && !this.#isPost) return this.#personFrom(at + 1);
      if (token.pause || isA("turns", token) || isA("subjects", token) || isA("prepositions", token)) break;
      if (!this.#familyAfter.has(at + 1) && isFiniteVerb(this.#tokens, at)) break;
    }
    return undefined;
  }

  #personFrom(first: number): Finding {
    for (let at = first; at < first + NEAR && this.#word(at) && !this.#tokens[at].pause; at++) {
      if (this.#isPerson(at)) return /['’]/.test(this.#tokens[at].form.text) ? undefined : tokenAt(at);
      if (isA("prepositions", this.#tokens[at])) break;
    }
    return undefined;
  }

  /** The nearest subject of a clause to the left. */
  #actor({ firstToken }: TokenRange): Finding {
    const opensWithPerson = this.#isPerson(firstToken);
    if (opensWithPerson && !isChinese(this.#tokens[firstToken])) return undefined;
    const earliest = Math.max(this.#sentence.firstToken, firstToken - (opensWithPerson ? 2 : FURTHEST));
    for (let at = firstToken - 1; at >= earliest; at--) {
      const token = this.#tokens[at];
      const family = this.#familyBefore.get(at);
      if (family) return family;
      if (isA(this.#isPost ? "writer" : "patient", token) || token.form.noun === "personal") return SUBJECT;
      // It is the patient "who presents with" something, whatever family history came between.
      if (
        !this.#isPost &&
        token.form.text.toLowerCase() === "presents" &&
        this.#word(at - 1) === "who" &&
        !this.#isPerson(at - 2)
      )
        return SUBJECT;
      if (isA("others", token) && !this.#isObject(at))
        return this.#isPost ? tokenAt(at) : this.#antecedent(at);
      if (this.#isPerson(at) && this.#acts(at, firstToken))
        return this.#isWithWriter(at) ? SUBJECT : tokenAt(at);
      if (token.pause && /[;；]/.test(gapBefore(this.#passage, at))) break;
    }
    return undefined;
  }

  #isObject(at: number): boolean {
    return isA("prepositions", this.#tokens[at - 1]) && !this.#tokens[at].pause;
  }

  /** "Me and my girlfriend broke up." */
  #isWithWriter(person: number): boolean {
    const and = OWN.has(this.#word(person - 1)) ? person - 2 : person - 1;
    return (
      this.#word(and) === "and" &&
      /^(?:i|me)$/.test(this.#word(and - 1)) &&
      (this.#tokens[and - 1].pause || this.#opensClause(and - 1))
    );
  }

  /** In a note, "he" is the patient unless "her father" or the like has just been named. */
  #antecedent(pronoun: number): Finding {
    const possessive = { he: "her", she: "his" }[this.#word(pronoun)];
    for (let at = pronoun - 1; possessive && at > Math.max(0, pronoun - FURTHEST / 4); at--) {
      if (isA("subjects", this.#tokens[at])) break;
      if (this.#isPerson(at) && this.#tokens[at - 1].form.noun === possessive && this.#acts(at, pronoun))
        return tokenAt(at);
    }
    return SUBJECT;
  }

  /** Whether the person here is the subject of what follows, and more than a witness of it. */
  #acts(person: number, mention: number): boolean {
    const tokens = this.#tokens;
    let verb = person + 1;
    while (
      verb < mention &&
      (tagOf(tokens[verb]) === "RB" || isAuxiliary(tokens[verb]) || this.#word(verb) === "not")
    )
      verb++;
    const tellsOfOwn = this.#word(verb + 1) === "to" || this.#word(verb + 1) === "having";
    if (verb < mention && isA("reporting", tokens[verb]) && !tellsOfOwn) return false;
    if (isChinese(tokens[person])) return !this.#isObject(person) && !this.#isObject(person - 1);
    if (/^(?:who|whose)$/.test(this.#word(person + 1))) return true;
    // A child who is "brought by her mother with a fever" has it herself.
    const isCompany = /^(?:with|by|to)$/.test(this.#word(this.#startOfPhrase(person) - 1));
    if (this.#word(person + 1) === "with" && mention - person <= NEAR && !isCompany) return true;
    if (this.#opensClause(person)) return true;
    if (
      tokens[person + 1].pause ||
      (this.#followsPreposition(person) && !/^VB[GD]/.test(tagOf(tokens[person + 1])))
    )
      return false;
    return verb > person + 1 || /^VB/.test(tagOf(tokens[verb]));
  }

  /** The first token of the phrase that ends in this noun: "my" in "my best friend". */
  #startOfPhrase(noun: number): number {
    let first = noun;
    while (first > noun - NEAR && this.#word(first - 1) && !this.#tokens[first].pause) {
      const previous = this.#tokens[first - 1];
      if (isDeterminer(previous) && previous.form.noun !== "that") return first - 1;
      if (/^(?:VB|IN|TO|CC|PRP|W|MD)/.test(tagOf(previous)) || isAuxiliary(previous)) break;
      first--;
    }
    return first;
  }

  #followsPreposition(noun: number): boolean {
    return this.#isObject(this.#startOfPhrase(noun));
  }

  #opensClause(noun: number): boolean {
    const first = this.#startOfPhrase(noun);
    if (first === this.#sentence.firstToken || OPENS_CLAUSE.has(this.#word(first - 1))) return true;
    return this.#tokens[first].pause && /[:;]/.test(gapBefore(this.#passage, first));
  }
}
