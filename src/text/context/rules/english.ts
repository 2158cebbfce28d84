import type { Language, Rule } from "../language.js";
import { YEAR } from "./years.js";

const BE = "is|are|was|were|been|be";
const FOUND = `seen|noted|found|present|identified|detected|observed|appreciated|demonstrated|visualized|visualised|evident|\
reported|elicited|palpable|palpated|heard|visible|apparent|isolated|documented|revealed|shown|confirmed|encountered`;
const SHOW = `have|had|having|show|showed|shown|reveal|revealed|report|reported|demonstrate|demonstrated|endorse|endorsed|\
experience|experienced|notice|noticed|note|noted|exhibit|exhibited|develop|developed|detect|find|identify|disclose|describe`;
const FULLY = "entirely|completely|definitely|definitively|totally|fully|reliably|confidently|yet|absolutely";
const AFRAID =
  "afraid|scared|terrified|frightened|worried|worry|worrying|feared|fearing|fearful|concerned|paranoid";
const WHOSE = "my|our|his|her|their|your";
const TEST =
  "swab|culture|test|screen|doppler|ultrasound|ct|cta|mri|scan|cxr|pcr|urine|ua|serology|biopsy|tested|was|is";
const HISTORY = "history|hx";
const NOTABLE = "positive|significant|notable|remarkable|pertinent|relevant";
const FAMILY_HISTORY = `family|familial|fam|maternal|paternal medical|psychiatric? ${HISTORY} ${BE}? also|otherwise? ${NOTABLE}? for?`;
const STOPPED = "quit|stopped|ceased|discontinued";
const RESOLVED = "resolved|subsided|disappeared|abated|healed|remitted|cured|eradicated|outgrown";
const SEEK = "return|call|phone|contact|notify|seek|come|report|page";
/** Each is advice where it is an order, or follows "to" or "should". */
const ADVICE = [
  "[report&@singular any]",
  "[come back for] !@number|a|an|follow|followup",
  `[${SEEK}&@singular ... for|with|of any]`,
  "[return|call|phone|notify|seek|contact|rted|rtc&@singular ... for] !@number|a|an|follow|followup|appointment|result|repeat|further|evaluation|routine",
  "[come|go&@singular back? to the|a? nearest? emergency|ed|er|hospital|clinic|urgent room|department|care? for] !@number|a|an|follow|followup",
];
const CONSENT = `discussed discuss discussing explained explain informed understand understood understanding consent consented aware
  reviewed counseled counselled warned apprised outlined accept accepted advised told educated`;

const NEGATED: Rule[] = [
  {
    effect: "negated",
    reach: "list",
    phrases: `following|these @content? have|has? ${BE}? [ruled out] :, following|these @content? ${BE} [excluded|absent|negative|denied] :`,
  },
  // These end the name of a diagnosis, and no list follows: "migraine without aura, asthma and gout".
  {
    effect: "negated",
    reach: "word",
    phrases:
      "[without] aura|agoraphobia|sciatica|myelopathy|esophagitis|psychosis $, diabetes|mellitus|disease [without] complication",
  },
  {
    effect: "negated",
    reach: "label",
    phrases: `= [no|none|nil|never|negative|neg|denied|deny|absent|false|n|0|nonreactive|undetectable|nope] $, = [patient|pt denied|deny] $,
      = [none|negative|neg|absent] x|x2|x3|bilaterally|currently|today|on,
      = [not ${FOUND}|known] $, = [none known|${FOUND}] $, = [non reactive] $, = [never|non] smoked|smoker|drinker, = [never used] $, - [ve] $,
      @any ^ [ruled out] ~, = [excluded] ~, ( [negative|neg|absent|none|denied|no] $`,
  },
  {
    effect: "negated",
    reach: "previous",
    phrases: "[free] !of|from, @acronym [negative|neg] @content, @acronym [nr] $, smoke|drink [none]",
  },
  {
    effect: "negated",
    reach: "topic",
    phrases: `[ruled out] ~, [r / o&@contractedEd] ~, was|were|been [r / o] ~, [excluded] ~, [no longer ${FOUND}] ~, [absent] ~, ${BE} @adverb? [denied] ~,
      [negative|neg|nonreactive|undetectable] ~, [non reactive] ~, [unlikely] ~, [not been|be? ${FOUND}] ~,
      [never|not happened|happen|occurred|occur|developed|recur|recurred] ~, [not suspected] ~, [no longer a|an problem|issue]`,
  },
  {
    effect: "negated",
    reach: "statement",
    phrases: `deny|denied|denying, not think|feel|believe that?, low|little suspicion that, no evidence|sign|indication that,
      not true that, nor|neither is|was|were|are|did|does|has|had, none of, [none] @finite, no patient|subject|participant, not like, not as if, unlikely that|to`,
  },
  {
    effect: "negated",
    reach: "list",
    phrases: `no, nil, without, w / o|out, wo&@lower, sans, neither, nor, negative|neg for, neg . for, - [ve for], ^ - [ve] @content, ^^ [absent] :, ^^ [negative ros|finding|symptom] :,
      ${TEST} - [for], free of|from, [absence of] !the, devoid of, clear of, ruled out for?, excluded the? presence|diagnosis of,
      not ${SHOW} any, never had, no longer has|have|had any, failed|fail to reveal|show|demonstrate|identify|detect, unremarkable for,
      low|little clinical? suspicion for|of, ^ [none] @noun|@adjective, [negative] ... test|study|workup for,
      ^ [0] @noun !mg|g|ml|cc|mm|cm|degree|percent|@period $`,
  },
  {
    effect: "negated",
    reach: "list",
    subject: "patient",
    phrases: `[not ${SHOW}] !to|been|@gerund, not complain|complaining|complained of, not suffer|suffered|suffering from,
      not associated|accompanied with|by, ^ [absent] @content, [excluded] @noun`,
  },
  {
    effect: "negated",
    reach: "phrase",
    phrases: "lack of, [absence of] the !following, lacked|lacking, rather than, instead of",
  },
  { effect: "negated", reach: "phrase", subject: "patient", phrases: "^ [neg|negative] @content" },
  {
    effect: "negated",
    reach: "clause",
    phrases: `not, never, no longer, nobody, no one, unable to, not been|be? ${FOUND}|known,
      never|not happened|happen|occurred|occur|developed`,
  },
  { effect: "negated", reach: "word", phrases: "non" },
];

const HYPOTHETICAL: Rule[] = [
  { effect: "affirmed", reach: "label", phrases: "= [yes|y|yeah|yep]" },
  { effect: "affirmed", reach: "topic", subject: "patient", phrases: "was|were|returned|back [positive] $" },
  // General statements: "losing a parent is hard", "gout is a common disease".
  {
    effect: "hypothetical",
    reach: "opening",
    subject: "writer",
    phrases: `^^ @gerund @any @content? @content? [would|could|will|might], ^^ @gerund a|an|your|someone? @content @content? [is],
      ^^ a|an? @content @content? @content? up|ups? [can be]`,
  },
  {
    effect: "hypothetical",
    reach: "opening",
    phrases: `^^ @content @content? @content? [is|are a|an|the? very|relatively|most? common|rare|frequent|uncommon|leading cause|disease|condition|disorder|complication]`,
  },
  {
    effect: "hypothetical",
    reach: "sides",
    phrases:
      "^^ @content @content? @content? [can also? cause], ^^ @content @content? @content? [can also? lead to]",
  },
  {
    effect: "hypothetical",
    reach: "label",
    phrases: `= [possible|possibly|suspected|questionable|unknown|unsure|unclear|pending] $, ( [possible|suspected|questionable] $, 
      @any ^ [not ${FULLY}? excluded] $, @any ^ [to be ruled out] $`,
  },
  {
    effect: "hypothetical",
    reach: "topic",
    phrases: `[not ${FULLY}? be|been? ${FULLY}? ruled out] ~, [not ${FULLY}? be|been? ${FULLY}? excluded] ~,
      [difficult|hard|impossible to exclude] $, ${BE}|remain @adverb? [suspected|possible|questionable|queried|entertained] ~,
      ${BE} @adverb? [considered] $, ${BE}|remain [a possibility|consideration|concern], ${BE}|remain [in|on the differential],
      [to|must be ruled out], [to|must be excluded|considered] ~, [may|might|could also? be suspected|present|considered] ~,
      [prophylaxis|ppx|prevention|precaution|screening] ~, [less likely] $, for @content @content? [as needed|required] $, for @content @content? [prn] $`,
  },
  {
    effect: "hypothetical",
    reach: "topics",
    phrases: "should be ruled out, [should be excluded|considered] ~",
  },
  { effect: "hypothetical", reach: "sides", phrases: "versus|vs" },
  {
    effect: "hypothetical",
    reach: "previous",
    phrases:
      "@content [prophylaxis|ppx|prevention|precaution|vaccine|vaccination|immunization], @content [risk] !of|for|factor",
  },
  {
    effect: "hypothetical",
    reach: "rest",
    needs: CONSENT,
    phrases: `[risk of|for|that?] !factor, possible|potential complication, [complication] of|including|include|such|like, possibility of,
      [side effect] including|include|such|like, [side effect of] ... including|such, warning sign, sign and symptom of`,
  },
  {
    effect: "hypothetical",
    reach: "rest",
    needs: "include included including such",
    phrases: `risk of|that, [risk] and|associated|involved, ^^ the? [risk] !factor, possible|potential|common complication|risk,
      potential|possible|common side effect, ^^ the? [side effect], warning sign`,
  },
  {
    effect: "hypothetical",
    reach: "rest",
    subject: "patient",
    phrases: `${SEEK}|go ... ... [if|should] !possible|needed|necessary, ${SEEK} ... [in case of], ${SEEK} ... [in the event],
      ${ADVICE.map((advice) => `^ please? ${advice}, to|should|will|must|please|or ${advice}`).join(",")},
      return precaution given|discussed|reviewed? for|including?`,
  },
  {
    effect: "hypothetical",
    reach: "statement",
    phrases: `if, unless, whether, in case of?, in the event of?, should he|she|they|there|you, should the patient, suppose, supposing,
      not? imagine, it is|was? like, pretend, wish|wishing, hope|hoping|hopefully, ${AFRAID}, [fear] of|that|@subject|@determiner, dread|dreading,
      anxious|nervous that|about, dream|dreamt|dreamed|nightmare that|about|of, possibility|chance|risk|possible that, maybe, perhaps,
      suspect|suspected|suspecting, not want|wanna, unclear|uncertain|unsure if|whether`,
  },
  {
    effect: "hypothetical",
    reach: "list",
    phrases: `rule out, r / o, [ro&@acronym] @content, c / f, w / u for, ^ [doubt], [less likely] @content, not ${FULLY}? rule out, not ${FULLY}? r / o, not ${FULLY}? exclude, to exclude,
      not possible|able to ${FULLY}? exclude, not possible|able to ${FULLY}? rule out, unable to ${FULLY}? exclude, unable to ${FULLY}? rule out,
      unable to r / o, not ruled out for, question of, suspicion of|for, suspicious of, suspicious|worrisome|concerning|concern for,
      differential diagnosis? include|included|is|was|of?, ddx include|is?, provisional|tentative|presumptive|possible diagnosis of,
      risk|possibility|chance|threat|danger|prospect|thought|idea of, risk|potential for, verge|brink of,
      evaluate|evaluated|evaluation|eval|assess|assessed|check|checked|screen|screened|screening|testing|workup for, to [look|test for],
      watch|watched|monitor|monitored|monitoring|observe|observed ... for, watch|look out for, [be|stay|remain alert|vigilant for|to],
      prevent|preventing|avoid|avoiding, prevention of, prophylaxis|ppx for|against, vaccinated|immunized|vaccination|vaccine|protect against,
       close to, risk factor such as,
      can|may also? cause|develop|trigger, can also? have, can|may also? result|lead in|to, warned|cautioned ... about|of|regarding,
      educated|counseled|counselled|education|information|leaflet|handout ... sign|symptom of`,
  },
  {
    effect: "hypothetical",
    reach: "phrase",
    phrases: `possible|possibly|poss|questionable|query|susp|equivocal, risk factor for, as needed|required for, prn for?, p . r . n . for?, p . r . n`,
  },
  {
    effect: "hypothetical",
    reach: "verb",
    phrases: `may|might|could|would|will|shall|should|gonna|wanna, i|he|she|we|they|you|it&@contractedWill, going|about|likely to,
      want|wanted|wanting to, plan|planned|planning to|on, intend|intending to, thinking|think|thought about, thinking of,
      consider|considering|considered|contemplating, threaten|threatened|threatening to, almost|nearly`,
  },
  // A question that asks for yes or no does not say that anything happened.
  {
    effect: "hypothetical",
    reach: "statement",
    needs: "?",
    phrases:
      "^^ [am|is|are|was|were|has|have|had|do|does|did|will|would|can|could|should|may|might|any], : [any|do|does|did|have|has]",
  },
];

const OTHER: Rule[] = [
  {
    effect: "other",
    reach: "series",
    phrases: `${FAMILY_HISTORY},
      family ${HISTORY} include|included|reveal|revealed|show|showed, family h / o, fam . hx, fh|fhx|fmh|famhx ${BE}? ${NOTABLE}? for?, fh|fhx ${BE}? + ve for, f / h|hx, f hx, family ${BE} ${NOTABLE}`,
  },
  { effect: "past", reach: "series", phrases: FAMILY_HISTORY },
  {
    effect: "other",
    reach: "phrase",
    subject: "patient",
    phrases: "[maternal|paternal] !@relative|side|age",
  },
  {
    effect: "other",
    reach: "topics",
    phrases: `run|ran|running in|on ${WHOSE}|the|that|both ... family|side`,
  },
  {
    effect: "other",
    reach: "topics",
    subject: "patient",
    phrases: `in ${WHOSE}|the family, on ${WHOSE}|the? mother|father|maternal|paternal side, on both side of ${WHOSE}|the family`,
  },
];

const STATUS: Rule[] = [
  {
    effect: "allergy",
    reach: "list",
    phrases: `allergic|allergy|hypersensitive|hypersensitivity|anaphylaxis|intolerance to, intolerant of|to, allergy include|including, [allergic] :,
      allergic|anaphylactic|adverse reaction to|with|from, anaphylaxis with|from`,
  },
  {
    effect: "allergy",
    reach: "previous",
    phrases: "@content [allergy|allergic|intolerance|intolerant|hypersensitivity]",
  },
  { effect: "allergy", reach: "label", phrases: "= [allergy|allergic] $, ( [allergy|allergic]" },
  {
    effect: "ended",
    reach: "habit",
    phrases: `[${STOPPED}] $, [${STOPPED}] in|at|on|about|approximately|around|over|more|when|after|last|since|for|many|several|some|a|@number|@period|recently,
      report|admit [quitting], [gave|given it? up] ~, [gave|given it? up] @number|@period, [not anymore], [no longer] $, [sober|abstinent] for|since`,
  },
  {
    effect: "ended",
    reach: "label",
    phrases: `@any ^ [now|since? ${RESOLVED}|${STOPPED}] ~, = [former|formerly|ex] $, ( [former] $, = [former] smoker|drinker, = [former user],
      @any ^ [d / c&@contractedEd] ~`,
  },
  {
    effect: "ended",
    reach: "topic",
    phrases: `[${RESOLVED}|stopped|ceased|discontinued] ~, @auxiliary|been since|@adverb? [${RESOLVED}|stopped|discontinued|withdrawn] !@gerund|@determiner|@noun, ${BE} @adverb? [gone], @noun [${RESOLVED}] !@determiner|@noun|with,
      ${BE} @adverb? [stopped|discontinued|withdrawn], [cleared up], [cleared|settled] $, [went|gone away], [until|till ${YEAR}], [until|till] ... year|month ago, [d / c&@contractedEd] ~,
      [no longer ${FOUND}] ~, ${BE} [weaned|tapered off], ${BE} [switched|changed to] !@digits`,
  },
  {
    effect: "ended",
    reach: "pair",
    phrases: `former|formerly|reformed, !${WHOSE} [ex] !@relative|vivo|lap, ${STOPPED}|discontinue, ^ [stop], gave|given up, weaned|taken|came|come|tapered off, is|are|was|were|been|now [off], ^^ [off],
      resolution|discontinuation of, resolved|healed, recovered from, cured of, switched|changed from, completed|finished ... course of,
      d / c&@contractedEd, [previous|prior|past] @content? smoker|drinker|user`,
  },
  {
    effect: "ended",
    reach: "clause",
    subject: "patient",
    phrases: "no longer take|taking|on|use|using|smoke|smoking|drink|drinking|a|an|require|requiring|need",
  },
  { effect: "ended", reach: "self", subject: "patient", phrases: "no longer smoke|smoking|drink|drinking" },
  {
    effect: "ended",
    reach: "clause",
    phrases: "i|he|she|we|they|patient|pt|who|and|but @adverb? [used to], ^ [used to]",
  },
  {
    effect: "current",
    reach: "habit",
    phrases:
      "started|began|starting again|back, [restarted|resumed|relapsed] ~, day|daily and? [for the past|last]",
  },
  {
    effect: "current",
    reach: "phrase",
    phrases: "current|currently|still|ongoing|now|active|presently|continue|restarted|resumed|started",
  },
  { effect: "current", reach: "word", phrases: "@noun|@acronym [on] @content, @any ^ [on] @content" },
  {
    effect: "current",
    reach: "self",
    phrases: "has|have @adverb? [smoked], [smoked] ... ... ... for the past|last",
  },
  {
    effect: "past",
    reach: "series",
    phrases: `${HISTORY} of, h / o, hx|pmh|pmhx|psh|pshx, medical|surgical? ${HISTORY}|pmh|pmhx ${BE}? also|otherwise? ${NOTABLE} for,
      medical|surgical? ${HISTORY}|pmh include|included|including, medical|surgical ${HISTORY} of?, background of, status post, s / p,
      medical problem|condition|issue include|included|including|of, comorbidity include|included|including|of`,
  },
  {
    effect: "past",
    reach: "list",
    phrases: "known to have, known case|diagnosis of, !no|not|any [known] @content",
  },
  { effect: "past", reach: "pair", phrases: "prior|previous|old|remote|past|childhood, survivor of" },
  { effect: "past", reach: "clause", phrases: "previously" },
  {
    effect: "past",
    reach: "self",
    phrases: "smoked|drank, was [smoking|drinking], was a @content? [smoker|drinker]",
  },
  {
    effect: "past",
    reach: "previous",
    phrases: "@content [survivor], @noun !smoking|tobacco|alcohol|drinking [history] ~",
  },
  {
    effect: "past",
    reach: "label",
    phrases: `( [${YEAR}], = [${YEAR}] $, @any ^ [in remission], = [past|remote] $`,
  },
  {
    effect: "past",
    reach: "topic",
    phrases: `as a child|teenager|teen|baby|kid|infant|toddler, as an infant|adolescent, in|during ${WHOSE}? childhood|infancy|adolescence|youth|teens,
      in ${YEAR}, in @any of? ${YEAR}, @content [${YEAR}] $,
      year|yr|month|decade [ago|earlier|previously|prior|back], [last year] ~, [at the? age of? @number], [previously] $, in remission,
      when i|he|she was a? young|younger|little|child|kid|@number`,
  },
  {
    effect: "past",
    reach: "topics",
    phrases: "[in the remote|distant? past] !@number|@period|few|several|couple",
  },
  {
    effect: "past",
    reach: "rest",
    phrases: `^^ [in ${YEAR}], ^^ [in the past] $, ^^ [as a child], ^^ ... year [ago|earlier]`,
  },
];

export const ENGLISH: Language = {
  rules: [...NEGATED, ...HYPOTHETICAL, ...OTHER, ...STATUS],
  harmless: `not only|just, but ${BE}? not limited to, not limited to, !do|does|did [not believe], not stop|stand|bear|handle|help|forget|mind, not get over, not deal|cope with,
    not sure|certain|know|understand|care|remember, never forget|forgive|stop|stopped|thought|expected|imagined, not want to talk,
    no significant|interval|further|appreciable|substantial? increase|decrease|improvement|worsening|progression|relief|response|difference|regression|resolution|reduction|benefit, no effect|impact on, lack of improvement|response,
    [no significant|interval|further|appreciable|substantial? change] !in|@content,
    [no significant|interval|further|appreciable|substantial? change] in !vision|hearing|weight|appetite|bowel|voice|mental|stool|urination|taste|sleep,
    without significant|any? change|improvement|relief|response, no better|worse, no doubt|wonder|matter|idea|choice, [no] . @digits|of, inhaled|exhaled [no],
    without a? doubt|difficulty|warning|reason, whether or not, or not, why not,  not uncommon|unusual, not otherwise specified,
    without contrast, [possible] to, @digits [vs|versus], [vs|versus] @digits, [y / n], [yes / no], [yes or no],
    gram|triple|false|double negative, no synthase|production,
    not yet|fully|completely? help|helped|helping|improve|improved|improving|controlled|control|reduce|alleviate|ease|affect|prevent|cure|explain|relieve|relieved|expect|resolve|resolved|resolving,
    not yet|fully|completely? subside|subsided|heal|healed|stopped|quit|discontinue|discontinued|changed|worsened|cleared,
    not gone|go|going away, not well|adequately controlled, not getting|gotten|got? any? better, not tolerate|tolerated,
    not respond|responded|responding|responsive, not compliant|adherent, unable|not to|been? able? to? quit|stop,
    partially|partly|nearly|almost|mostly|incompletely resolved, risk factor, high|low risk pregnancy|patient|group,
    ${AFRAID}|anxious|nervous about|for ${WHOSE}, even if, if anything, as soon|much as possible, if possible|needed|necessary,
    free will, ${WHOSE}|the will, in|of|last|since|on|until|early|late may, [may] @digits, almost|nearly all|every|always|daily|everyday|constant|constantly|a|an,
    no hope, lost|lose|losing all? hope, sugar|gluten|drug|for|feel|break|set free, no [free], [free] air|fluid|gas|t4|t3|flap|wall|water,
    was|got|been denied a|an|the|for, prior to, @period [old], [old] man|woman|male|female|boy|girl|age|enough, [past] @number|@period|few|several|couple,
    day|week|wk|month|hour|hr [${HISTORY} of], day|week|wk|month|hour|hr [h / o], history of the? present|presenting,
    pack year [${HISTORY} of], [${HISTORY} of] smoking @number pack, previously healthy|well|fit,
     [say|said] $, the [former] $, / [fh|fhx] :, / [family ${HISTORY}] :, and [family ${HISTORY}] :, @content [no] :, !had|managed|able|decided to [quit|stop|discontinue], [were|are ${FOUND}],
    [mother|father|parent|mom|dad] of @number|twin, old [mother|father|grandmother|grandfather|widow|twin], is a|an @content? [mother|father|grandmother|grandfather],
    [family] physician|doctor|practice|medicine|meeting|planning|support|care|therapy|conference|practitioner|life|issue|problem,
    [mother|father|mom|dad|wife|husband|daughter|son|family|parent] at the? bedside, [sister|daughter] cell|chromatid|cyst|vesicle,
    [parent] artery|vessel|compound|drug, [relative] to|risk|@noun, [twin] pregnancy|gestation`,
  stops: `but|however|although|though|yet|except|apart|aside|besides|despite|whereas|while|whilst|because|cuz|therefore|hence|thus,
    which|who|whose|when|whenever|where|why|how|what|until|till|then|still|unless, [now] !resolved|and|or, other than, [cause] @subject, [so] !@adverb|much|many|far|@adjective,
    due|secondary|owing to, [that] @determiner, were|are ${FOUND} [and], @noun [suffering|diagnosed] from|with, !@determiner|@auxiliary|not|no [given], as a|the cause|source|etiology|reason, cause|etiology|reason|explanation of|for, source of|for the|${WHOSE},
    to explain|account, presenting|presented|admitted|readmitted|referred|transferred|brought|hospitalized|arrived|arriving|attended with|for|to|in|from|by|after|because|today|on,
    [present&@plural], [present] with|to|for|today, !not|never [come|came|coming] in|to|with|for, p / w, ^ [s / p], here for|with|today, !not|no|any [c / o],
    !not|never [complaining|complained] of, @noun|@acronym [found] to|on|down, @noun|@acronym [seen|evaluated] for|today, positive for, + [ve for],
    [with] a|an? @number @period, [with] a|an? chief|new|acute|worsening|increasing|sudden, personal ${HISTORY}, ^ [start|give|take|use|add|begin|continue] @content|@determiner, [and] take|continue|follow|keep|resume|start|use @content|@determiner|up`,
  asides: `!diagnosed|associated|consistent|compatible|problem|issue|difficulty|trouble|up|present|member|relative|anyone|one|@action [with],
    !problem|issue|trouble|difficulty [with|for|about] ${WHOSE}, since|after|before|during, !@determiner|@auxiliary|not [following],
    !evidence|negative|${NOTABLE}|concern|concerning|suspicious|suspicion|worrisome|need|indication|criteria|sign|finding|diagnostic|typical|tested|risk|\
screened|evaluated|apply|pay|care|ask|look|looking|go|qualify|work [for],
    @noun [in|on|at the|${WHOSE}], @noun [${WHOSE}], from @content @content? [to]`,
  titles: {
    other: `past|pertinent|relevant? family|fam|familial medical|psychiatric|health|cancer? ${HISTORY}, fh|fhx|fmh|fmhx|famhx, f / h|hx, f hx, fam . hx,
      family, family h / o, family illness`,
    negated: "pertinent? negative, negative finding|symptom",
    hypothetical: `differential diagnosis?, ddx, diff dx, d / d|dx, risk, risk and benefit|complication, potential|possible complication|risk, possible side effect,
      return precaution, warning sign, reason to return|call, when to call|return|seek ..., rule out`,
    past: `past|previous|prior|significant|other? past? medical|surgical|psychiatric|med|surg ${HISTORY}, past|previous|prior ${HISTORY}|surgery|illness|operation|procedure,
      past? medical and surgical ${HISTORY}, past? medical / surgical ${HISTORY}, pmh|pmhx|psh|pshx, pmh / psh, childhood illness`,
    ended:
      "discontinued|stopped|previous|past|prior|former medication|med, resolved problem, medication discontinued|stopped",
    allergy: `known|drug|medication|medicine|food? allergy, allergy to medication|medicine|drug, allergy and intolerance|reaction,
      allergy / intolerance|reaction|adr, allergy and adverse drug? reaction, allergy / adverse drug? reaction, adverse drug? reaction, intolerance, [all] :`,
  },
  habits: [
    "smoke smoked smoker smoking tobacco cigarette cigar pipe nicotine ppd",
    "alcohol drink drank drinker drinking etoh ethanol beer alcoholic alcoholism",
    "cocaine heroin marijuana cannabis methamphetamine ivdu",
  ],
  words: {
    and: "and plus",
    or: "or nor",
    determiner: "a an the my our his her their your this that some any no",
    preposition: "with to for from by at about of on in per without against like than",
    number: "one two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty",
    period: "hour hr day week wk month year yr decade",
    auxiliary: "am is are was were has have had do does did will would can could should may might must",
    helper: "be been being all both not since remain appear seem",
    pluralAuxiliary: "are were have should both all",
    verb: `underwent complain admit endorse remain appear seem continue developed showed revealed began started
      switched received took include`,
    lightVerb: `be been being have having get go end become develop cause lead result represent indicate suggest reflect
      experience suffer need require include occur`,
    negator: "no without deny denied",
    assertion: `positive present normal intact stable clear soft regular mild moderate severe some only just too very lot admit report complain
      endorse alert poorly controlled longstanding ongoing persistent unchanged improved improving good occasional occasionally likely probable
      consistent suggesting suggestive indicating slight minimal small trace tiny bilateral better worse resolving`,
    opener: "with w on the his her a an has h hx dx pos known",
    closer: `by on in at with today again and but because due secondary after since last yesterday prior before when as however which
      spontaneously completely entirely within over without following during given so although though from per this throughout`,
    leadIn: "following symptom sign include including experience develop notice occur problem these feel get",
    nothing: "noncontributory unremarkable unknown negative none",
    yes: "yes y present positive",
    no: "no n none absent negative denied deny never",
    heading: `history hx family social medical surgical past present illness chief complaint review system physical exam examination
      assessment plan impression diagnosis medication med allergy finding procedure indication recommendation instruction discharge
      hospital course subjective objective laboratory lab result problem list summary conclusion background method reason complication
      differential risk vital imaging admission disposition followup habit immunization current home active
      pmh pmhx psh hpi ros cc fh fhx sh shx dx`,
    subject: "i im ive we you youre he hes she shes they theyre patient pt there",
    writer: "i im ive me myself we us",
    writerAsObject: "me us",
    patient: "patient pt personal proband himself herself",
    pronoun: "he hes she shes they theyre you youre u",
    ownPossessive: "my our",
    othersPossessive: "his her their your ur",
    relative: `mother mom mum mommy mama father dad daddy papa parent sister brother sibling twin son daughter wife husband
      spouse partner grandmother grandma granny grandfather grandpa granddad grandparent grandson granddaughter
      grandchild aunt uncle cousin niece nephew stepmother stepmom stepfather stepdad stepson stepdaughter relative
      family friend roommate housemate flatmate coworker colleague classmate neighbor boyfriend girlfriend fiance fiancee
      bro sis mgm mgf pgm pgf donor`,
    person: `someone somebody everyone everybody anyone people person guy girl boy man woman lady kid child baby boss manager
      teacher student buddy ex bf gf hubby worker employee client dog cat`,
    reporting: `report reported state stated say said note noted notice noticed deny denied describe described tell told
      think thought feel felt believe recall mention mentioned bring brought call called found observed witnessed concerned
      worried request requested ask asked agree agreed informed give gave given relate indicate admit complain accompany accompanied
      endorse confirm confirmed administered drove aware updated understand declined consented help assist provide saw took`,
    presenting: "presenting presented admitted referred",
    who: "who whose which",
    with: "with w",
    company: "with by",
    listOf: "for serology test screen panel",
    example: "including such",
    in: "in",
    conjunction: "but because since when after before while that so though although if as then",
  },
};
