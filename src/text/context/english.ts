import type { Language } from "./language.js";

const BE = "is|are|was|were|been|be";
const FOUND =
  "seen|noted|found|present|identified|detected|observed|appreciated|demonstrated|visualized|evident|reported|elicited";
const AFRAID =
  "afraid|scared|terrified|frightened|worried|worry|worrying|fear|feared|fearing|fearful|concerned|paranoid";
const WHOSE = "my|our|his|her|their|your";

export const ENGLISH: Language = {
  negated: {
    answer: `no, none, nil, never, negative, neg, denied, deny, absent, false, not ${FOUND}|known,
      none known|${FOUND}, ruled out, excluded, n`,
    before: `${BE}? ruled out, ${BE}? excluded, ${BE}? no longer ${FOUND}, ${BE}? absent, ${BE} denied, ${BE}? negative|neg, ${BE}? unlikely,
      ${BE}? not ${FOUND}, not been ${FOUND}, never|not happened|happen|occurred|occur|developed`,
    previous: "free",
    statement: `deny|denied|denying, not think|feel that?, no evidence|sign|indication that, not true that,
      not like, not as if, unlikely that|to`,
    list: `no, without, w o, neither, nor, none of, ${BE}? negative|neg for, free of|from, absence|lack of, ve for,
      ${BE}? ruled out for?, not have|had|show|reveal|report|demonstrate|endorse any, never had,
      failed|fail to reveal|show|demonstrate, rather than, instead of`,
    clause: `not, never, no longer, nobody, no one, unable to, ${BE}? not been? ${FOUND}|known,
      never|not happened|happen|occurred|occur|developed`,
    word: "non",
  },
  hypothetical: {
    before: `not be? ruled out, not be? entirely|completely? excluded, ${BE} suspected|possible|questionable,
      to|should|must be ruled out, may|might|could also? be suspected|present, prophylaxis, prevention, precaution,
      screening, risk`,
    examples: `risk of|that?, possible|potential complication, potential|possible side effect, warning sign,
      explained|discussed to? him|her|them? the? complication`,
    statement: `if, unless, whether, in case of?, in the event of?, should he|she|they|there, should the patient,
      suppose, supposing, not? imagine, it is|was? like, pretend, wish|wishing, hope|hoping|hopefully, ${AFRAID}, dread|dreading,
      anxious|nervous that|about, dream|dreamt|dreamed|nightmare that|about|of, possibility|chance|risk|possible that, maybe, perhaps,
      suspect|suspected|suspecting, not want|wanna`,
    list: `rule out, r o, not rule out, not exclude, to exclude, possible, possibly, questionable, question of, query, versus, vs,
      suspicion of|for, suspicious|worrisome|concerning|concern for, differential diagnosis? include|is|of?,
      risk|possibility|chance|threat|danger|prospect|thought|idea of, risk|potential for, verge|brink of,
      evaluate|evaluated|evaluation|assess|check|screen|screened|screening|watch|monitor|monitored|workup|look for,
      prevent|preventing|avoid|avoiding, prevention of, prophylaxis for|against, as needed for, prn, p r n,
      return|call for, close to, can also? cause|develop|have, can also? result|lead in|to, risk factor such as`,
    verb: `may, might, could, would, will, shall, should, going to, gonna, about to, want|wanted|wanting to, wanna,
      plan|planned|planning to|on, intend|intending to, thinking|think|thought about, thinking of,
      consider|considering|considered|contemplating, threaten|threatened|threatening to, almost, nearly, likely to`,
  },
  harmless: `not only|just, not limited to, not believe|stop|stand|bear|handle|help|forget|mind,
    not get over, not deal|cope with, not sure|certain|know|understand|care|remember, never forget|forgive|stop|thought|expected|imagined,
    not want to talk, no significant|interval? change|increase|decrease|improvement|worsening|progression, no further change,
    no doubt|wonder|matter|idea|choice, without a? doubt|difficulty|warning|reason, whether or not, or not, why not,
    gram|triple|false negative, no synthase|production, not help|helped|helping|improve|improved|improving|controlled|relieve|relieved|expect,
    not respond|responded|responding|responsive, risk factor, high|low risk, ${AFRAID}|anxious|nervous about|for ${WHOSE}, even if, if anything,
    as soon|much as possible, if possible|needed|necessary, free will, ${WHOSE}|the will, in|of|last|since may,
    almost|nearly all|every|always|daily|everyday|constant|constantly|a|an, no hope, lost|lose|losing all? hope,
    sugar|gluten|drug|for|feel|break|set free, was|got|been denied a|an|the|for`,
  familyBefore: `family history|hx, family medical|psychiatric history, family h o, fh, fhx, fam hx, familial history,
    family ${BE} positive|significant|notable|remarkable`,
  familyAfter: `run|ran|running in ${WHOSE}|the family, in ${WHOSE}|the family,
    on ${WHOSE}|the mother|father|maternal|paternal side`,
  words: {
    turns: `but however although though yet except apart aside besides despite whereas while because cause cuz since so
      therefore hence thus which who whose when whenever where why how what after before until till then now still
      due secondary given following`,
    assertions: `positive present normal intact stable clear soft regular mild moderate severe some only just too very lot
      with admit report complain endorse alert`,
    and: "and plus",
    or: "or nor",
    subjects: "i im ive we you youre he hes she shes they theyre patient pt there",
    writer: "i im ive me myself we us",
    patient: "patient pt",
    others: "he hes she shes they theyre you youre u",
    relatives: `mother mom mum mommy mama father dad daddy papa parent sister brother sibling twin son daughter wife husband
      spouse partner grandmother grandma granny grandfather grandpa granddad grandparent grandson granddaughter
      grandchild aunt uncle cousin niece nephew stepmother stepmom stepfather stepdad stepson stepdaughter relative
      family friend roommate coworker colleague neighbor boyfriend girlfriend fiance fiancee`,
    people: `someone somebody everyone everybody anyone people person guy girl boy man woman lady kid child baby boss manager
      teacher student classmate buddy ex bf gf hubby worker employee client dog cat`,
    reporting: `report reported state stated say said note noted notice noticed deny denied describe described tell told
      think thought feel felt believe recall mention mentioned bring brought call called found observed witnessed concerned
      worried request requested ask asked agree agreed informed give gave relate indicate admit complain accompany`,
    prepositions: "with to for from by at about of on in per without against like than",
    headings: `history hx family social medical surgical past present illness chief complaint review system physical exam
      examination assessment plan impression diagnosis medication med allergy finding procedure indication recommendation
      instruction discharge hospital course subjective objective laboratory lab result problem list summary conclusion
      background method reason complication differential risk pmh psh hpi ros cc fh fhx sh shx`,
  },
};
