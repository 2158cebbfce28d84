/** Decides whether a mention is about someone other than the document's subject. */

import type { TokenRange } from "../analyser.js";
import { isHan } from "../chinese.js";
import { FURTHEST } from "./passage.js";
import type { Subject } from "./subject.js";
import type { Wording } from "./wording.js";

/** How many tokens may stand between two words that belong together, as in "her maternal great aunt". */
const NEAR = 4;

const FURTHEST_ANTECEDENT = 20;

/** The search has reached the document's own subject. */
const SUBJECT = -1;

/** The token that names someone else, or `SUBJECT`; undefined where a step finds nobody. */
type Finding = number | undefined;

/** Reads who the mentions of one sentence are about. */
export class Experiencers {
  readonly #wording: Wording;
  readonly #sentence: TokenRange;
  readonly #isPost: boolean;
  /** Most sentences of a note name nobody, and need no search. */
  #namesAnyone: boolean;

  constructor(wording: Wording, sentence: TokenRange, subject: Subject) {
    this.#wording = wording;
    this.#sentence = sentence;
    this.#isPost = subject === "writer";
    this.#namesAnyone = this.#isPost;
    for (let at = sentence.firstToken; at < sentence.endToken && !this.#namesAnyone; at++) {
      const { classes, mayBePerson } = wording.word(at);
      if (!mayBePerson) continue;
      this.#namesAnyone = this.#isPerson(at) || (classes.has("pronoun") && this.#antecedent(at) !== SUBJECT);
    }
  }

  /** The word that gives a mention to someone else, if any does. A person among its own words is part of the event. */
  otherPerson(mention: TokenRange): number | undefined {
    if (!this.#namesAnyone) return undefined;
    const finding =
      this.#writerInvolved(mention) ??
      this.#ownAffair(mention) ??
      this.#owner(mention) ??
      this.#namedAfter(mention) ??
      this.#actor(mention);
    return finding === SUBJECT ? undefined : finding;
  }

  #isPerson(at: number): boolean {
    const wording = this.#wording;
    if (wording.harmless.has(at)) return false;
    if (wording.is(at, "relative")) return true;
    // The child of a note is its patient, but "her children" are not.
    return (
      wording.is(at, "person") &&
      (this.#isPost || (wording.is(at, "plural") && wording.is(at - 1, "othersPossessive")))
    );
  }

  /** "She broke up with me" and "they cut my hours" happen to the writer. */
  #writerInvolved({ firstToken, endToken }: TokenRange): Finding {
    const wording = this.#wording;
    if (!this.#isPost) return undefined;
    for (let at = firstToken; at < Math.min(this.#sentence.endToken, endToken + 3); at++) {
      const goesElsewhere =
        wording.pauses(at) || wording.is(at, "content") || wording.startsStop(at) || wording.is(at, "and");
      if (at >= endToken && goesElsewhere) break;
      if (wording.is(at, "writerAsObject")) return SUBJECT;
      if (at < endToken && wording.is(at, "ownPossessive") && !this.#isPerson(at + 1)) return SUBJECT;
    }
    return undefined;
  }

  /** In "my friend lost his job" the friend is not what was lost. */
  #ownAffair({ firstToken, endToken }: TokenRange): Finding {
    const goesOn = this.#wording.is(endToken, "othersPossessive") && !this.#wording.pauses(endToken);
    return this.#isPost && goesOn && endToken > firstToken + 1 && this.#isPerson(firstToken)
      ? endToken
      : undefined;
  }

  /** A possessive just before the mention, or inside it: "her mother's stroke", "losing your job". */
  #owner({ firstToken, endToken }: TokenRange): Finding {
    const wording = this.#wording;
    for (let at = firstToken - 1; at >= firstToken - NEAR && !wording.pauses(at + 1); at--) {
      const ownsPerson =
        this.#isPost && at === firstToken - 1 && wording.is(at, "content") && this.#isPerson(firstToken);
      if ((this.#isPerson(at) || ownsPerson) && this.#isPossessive(at)) return at;
      if (this.#isPost && wording.is(at, "ownPossessive")) return SUBJECT;
      if (this.#isPost && wording.is(at, "othersPossessive")) return at;
      if (!wording.is(at, "content") || this.#isPerson(at) || /^(?:VB|RB)/.test(wording.tag(at))) break;
    }
    if (!this.#isPost || wording.is(firstToken - 1, "writer")) return undefined;
    for (let at = firstToken + 1; at < endToken - 1; at++) if (wording.is(at, "othersPossessive")) return at;
    return undefined;
  }

  #isPossessive(at: number): boolean {
    return /['’]s$|s['’]$/i.test(this.#wording.tokens[at].form.text + this.#wording.gap(at + 1).trim());
  }

  /** "Diabetes in her mother", "stroke (father)", "gout - father". */
  #namedAfter({ endToken }: TokenRange): Finding {
    const wording = this.#wording;
    if (this.#isPost) return undefined;
    for (let at = endToken; at < Math.min(this.#sentence.endToken, endToken + 2 * NEAR); at++) {
      if (wording.pauses(at)) {
        const person = /^\s*[(:–\t-]\s*$/.test(wording.gap(at)) ? this.#personFrom(at) : undefined;
        // In "fever - mother gave Tylenol" she starts a clause of her own.
        if (person !== undefined && !this.#hasVerb(person)) return person;
        if (!wording.gap(at).includes("/")) break;
      }
      if (wording.is(at, "in")) return this.#personFrom(at + 1);
      if (wording.startsStop(at) || wording.is(at, "subject") || wording.is(at, "finite")) break;
      if (wording.is(at, "company") || wording.is(at, "with")) break;
    }
    return undefined;
  }

  #personFrom(first: number): Finding {
    const wording = this.#wording;
    for (let at = first; at < first + NEAR && (at === first || !wording.pauses(at)); at++) {
      if (this.#isPerson(at)) return this.#isPossessive(at) ? undefined : at;
      if (wording.is(at, "preposition") || wording.is(at, "finite")) break;
    }
    return undefined;
  }

  #hasVerb(person: number): boolean {
    return (
      !this.#wording.pauses(person + 1) &&
      (this.#wording.is(person + 1, "action") || this.#wording.is(person + 1, "reporting"))
    );
  }

  /** The nearest subject of a clause to the left. */
  #actor({ firstToken }: TokenRange): Finding {
    const wording = this.#wording;
    const opensWithPerson = this.#isPerson(firstToken);
    if (opensWithPerson && !isHan(wording.key(firstToken))) return undefined;
    const earliest = Math.max(this.#sentence.firstToken, firstToken - (opensWithPerson ? 2 : FURTHEST));
    for (let at = firstToken - 1; at >= earliest; at--) {
      if (wording.is(at, this.#isPost ? "writer" : "patient") && !this.#isOwnerOfPerson(at)) return SUBJECT;
      // It is the patient who "presents with" something, whatever relative came between.
      if (!this.#isPost && wording.is(at, "presenting") && !this.#isSubjectOf(at)) return SUBJECT;
      if (wording.is(at, "pronoun") && !this.#isObject(at)) return this.#isPost ? at : this.#antecedent(at);
      if (this.#isPerson(at) && this.#acts(at, firstToken)) return this.#isWithWriter(at) ? SUBJECT : at;
      if (wording.pauses(at) && /[;；]/.test(wording.gap(at))) break;
    }
    return undefined;
  }

  /** As in "the mother of the patient". */
  #isOwnerOfPerson(at: number): boolean {
    const first = this.#startOfPhrase(at);
    return !this.#isPost && /^(?:of|del?)$/.test(this.#wording.key(first - 1)) && this.#isPerson(first - 2);
  }

  /** Whether a relative stands right before this verb: "her brother had presented with the same". */
  #isSubjectOf(verb: number): boolean {
    let at = verb - 1;
    while (this.#isHelper(at) || this.#wording.is(at, "who")) at--;
    return this.#isPerson(at) && !this.#isObject(this.#startOfPhrase(at));
  }

  #isHelper(at: number): boolean {
    const wording = this.#wording;
    return wording.is(at, "adverb") || wording.is(at, "auxiliary") || wording.is(at, "helper");
  }

  #isObject(at: number): boolean {
    return this.#wording.is(at - 1, "preposition") && !this.#wording.pauses(at);
  }

  /** "Me and my girlfriend broke up." */
  #isWithWriter(person: number): boolean {
    const wording = this.#wording;
    const and = person - (wording.is(person - 1, "ownPossessive") ? 2 : 1);
    return (
      wording.is(and, "and") &&
      wording.is(and - 1, "writer") &&
      (wording.pauses(and - 1) || this.#opensClause(and - 1))
    );
  }

  /** In a note, "he" is the patient unless "her father" or the like has just been named. */
  #antecedent(pronoun: number): Finding {
    const wording = this.#wording;
    const possessive = { he: "her", she: "his" }[wording.key(pronoun)];
    for (let at = pronoun - 1; possessive && at > Math.max(0, pronoun - FURTHEST_ANTECEDENT); at--) {
      if (wording.is(at, "subject")) break;
      if (wording.key(at - 1) === possessive && wording.is(at, "relative") && this.#acts(at, pronoun))
        return at;
    }
    return SUBJECT;
  }

  /** Whether the person here is the subject of what follows, and more than a witness of it. */
  #acts(person: number, mention: number): boolean {
    const wording = this.#wording;
    // "A friend of his" is one phrase.
    const next =
      person +
      (wording.key(person + 1) === "of" && /^(?:his|hers|mine|ours|theirs)$/.test(wording.key(person + 2))
        ? 3
        : 1);
    let verb = next;
    while (verb < mention && this.#isHelper(verb)) verb++;
    const tellsOfOwn = /^(?:to|having)$/.test(wording.key(verb + 1));
    if (verb < mention && wording.is(verb, "reporting") && !tellsOfOwn) return false;
    if (isHan(wording.key(person))) return !this.#isObject(person) && !this.#isObject(person - 1);
    if (wording.is(next, "who")) return !wording.is(next + 1, "reporting");
    // A child who is "brought by her mother with a fever" has it herself.
    const first = this.#startOfPhrase(person);
    const withAt = wording.is(next, "with")
      ? next
      : wording.is(next, "content") && wording.is(next + 1, "with")
        ? next + 1
        : -1;
    const hasIt = withAt > 0 && mention - withAt < 2 * NEAR && !wording.is(withAt + 1, "ownPossessive");
    if (hasIt && !wording.is(first - 1, "company")) return true;
    if (this.#opensClause(person) || next > person + 1) return true;
    // "Two of her children have it."
    if (
      wording.key(first - 1) === "of" &&
      first - 2 >= this.#sentence.firstToken &&
      this.#opensClause(first - 2) &&
      !wording.is(first - 2, "noun")
    )
      return true;
    if (
      wording.pauses(next) ||
      (this.#isObject(first) && (wording.is(first - 1, "company") || !/^VB[GD]/.test(wording.tag(next))))
    )
      return false;
    return verb > next || wording.is(verb, "action");
  }

  /** The first token of the phrase that ends in this noun: "my" in "my best friend". */
  #startOfPhrase(noun: number): number {
    const wording = this.#wording;
    let first = noun;
    for (; first > noun - NEAR && !wording.pauses(first); first--) {
      const previous = first - 1;
      if (wording.is(previous, "determiner") && !wording.is(previous, "conjunction")) return previous;
      const isGrammar =
        wording.is(previous, "preposition") ||
        wording.is(previous, "and") ||
        wording.is(previous, "conjunction");
      if (isGrammar || wording.is(previous, "action") || /^(?:IN|TO|CC|PRP|W|MD)/.test(wording.tag(previous)))
        break;
    }
    return first;
  }

  #opensClause(noun: number): boolean {
    const wording = this.#wording;
    const first = this.#startOfPhrase(noun);
    if (first === this.#sentence.firstToken || wording.is(first - 1, "conjunction")) return true;
    return wording.pauses(first) && /[:;]/.test(wording.gap(first));
  }
}
