/** What matching knows about English verbs and the nouns made from them. Model-written; normalised forms. */

import { wordSet } from "../../text/context/passage.js";

/** Things done to a person. The event belongs to that person, not to whoever did it. */
export const DONE_TO_SOMEONE = wordSet(`
  abuse abusive violent assault rape molest grope bully harass stalk attack beat hit punch slap kick choke strangle stab
  torture torment mistreat neglect abandon disown threaten insult humiliate belittle berate tease mock taunt ridicule
  degrade demean violate manipulate gaslight groom traffic kidnap rob mug scam betray dump ghost reject ignore exclude shun ostracize
  fire sack dismiss terminate furlough demote expel suspend evict arrest deport sue hospitalize diagnose`);

/** Events of a couple. What the writer's partner does in them happens to the writer too. */
export const OF_A_COUPLE = wordSet(
  "divorce separate separation break breakup split cheat affair unfaithful infidelity leave end marry engage move walk",
);

/** A death is an event of those who are left. */
export const OF_DYING = wordSet("die dead death pass kill murder suicide funeral decease drown overdose");

/** These have a noun that names the same event, so "divorced" also finds "a divorce". "Fired" does not find "a fire". */
export const ALSO_A_NOUN = wordSet(`
  abuse assault rape attack divorce split fight quarrel arrest murder neglect overdose crash relapse furlough scam`);

/** With a preposition before its object, each of these means something else: "lost to my dad", "left for school". */
export const TAKES_OBJECT_DIRECTLY = wordSet(
  "lose leave quit hit beat kill miss have get find pass bury end cut",
);

/** An infinitive after one of these tells of something that happened: "had to quit", "used to hit me". */
export const IMPLIES_THE_DEED = wordSet(`
  had having force decide choose use manage start begin continue proceed come happen cause lead make seem
  unable able afford struggle fail enough`);

/** The verb after one of these is what the clause is about: "kept hitting", "ended up leaving". */
export const LEADS_TO_A_VERB = wordSet("keep start begin end continue stop go try finish catch admit");

/** Verbs that only join a person to a thing: "has no money", "can't get a job". */
export const OF_HAVING = wordSet("have has had having get make earn find keep hold");

/** The present tense of these is no habit, so it tells of something feared or general: "when I lose my job". */
export const HAPPENS_ONCE = wordSet("lose pass kill dump");

/** A negation reaches through these to the next verb: "not able to pay". */
export const OF_ABILITY = wordSet("able afford seem manage get allow");
