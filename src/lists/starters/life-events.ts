/**
 * Negative life events in English, in the five areas of Yu, Wu and Jang (2006): family, love, school, work and social.
 * Model-written. Each category opens with its plainest patterns, which a study of patterns grows first.
 */

interface StarterCategory {
  category: string;
  area: string;
  /** Between commas or line breaks. */
  patterns: string;
}

const DEAR = "{relative}|{partner}|{friend}|{pet}";
const KIN = "{relative}|{partner}";
/** A lost partner, friend or family has more often left than died. */
const LOST_TO_DEATH =
  "mother|mom|mum|father|dad|parents|brother|sister|sibling|twin|son|daughter|baby|child|grandmother|grandma|grandfather|grandpa|grandparents|nan|granny|aunt|uncle|cousin|niece|nephew|husband|dog|cat|pet|puppy";
const LOVER = "{partner}|girl|guy|man|woman";
const PARENT = "parents|mom|mother|mum|dad|father|stepdad|stepfather|stepmom|stepmother|family";
/** After a verb, one of these opens an object. */
const NO_OBJECT = "!a|an|the|my|his|her|our|their|your|some|this|that|it";
const JOB = "job|employment|career|livelihood|business|internship";
const COURSE =
  "exam|class|course|semester|test|final|midterm|subject|module|grade|quiz|assignment|degree|math|chemistry|physics|calculus|biology";
const SCHOOL = "school|college|university|uni|highschool|program";
const NEEDS =
  "rent|bills|mortgage|food|groceries|tuition|loan|utilities|electricity|heating|insurance|medication|meds|housing|payments|expenses|fees";

export const LIFE_EVENTS: readonly StarterCategory[] = [
  {
    category: "Bereavement",
    area: "family",
    patterns: `
      ${DEAR} died !inside, passed away, lost ${LOST_TO_DEATH}
      !people|everyone|someone|you died !inside|it|laughing|down|out|off, ${DEAR} dead !to|set|wrong|tired|inside, ${DEAR} death, ${DEAR} funeral, ${DEAR} suicide !attempt|note|threat
      ${KIN}|{pet} passed ${NO_OBJECT}|out|by|me|him|through|exam|test|with|down|all|up
      ${DEAR} killed|hanged|hung|shot himself|herself, ${DEAR} committed suicide, ${DEAR} took own life, ${DEAR} took his|her life
      ${DEAR} was|got killed|murdered, ${DEAR} drowned, ${DEAR} grave|ashes, ${DEAR} loss
      lost {person}|{pet} to|from cancer|suicide|overdose|covid|illness|disease|drugs|accident|attack
      lost him|her|them to|from cancer|suicide|overdose|covid|illness|disease
      lost loved one|ones, death in family, buried ${DEAR}, put {pet} down, put down {pet}, put {pet} to sleep, {pet} euthanized
      my late|dead|deceased ${DEAR}, widowed, am widow|widower, orphaned, am orphan, bereaved
      ${DEAR} succumbed, ${DEAR} memorial|obituary|wake|cremation, after|since his|her death|passing|funeral|suicide
      he|she killed|hanged|hung|shot himself|herself, he|she committed suicide, he|she took own life, {pet} was|got put down
      miscarriage, miscarried, stillborn, stillbirth, lost pregnancy, grieving|mourning ${DEAR}, went|attended funeral`,
  },
  {
    category: "Family conflict",
    area: "family",
    patterns: `
      argued|fought|quarreled with {relative}, argument|fight|conflict|row|quarrel with {relative}, fell out with {relative}
      parents divorced|separated, parents split|broke up, parents divorce|separation, parents fight|argue
      ${PARENT} yelled|screamed|shouted at me, ${PARENT} kicked|threw me out, {relative} disowned|abandoned|rejected me
      was disowned, estranged, {relative} hates|blames|resents|criticizes me, {relative} not talk|speak to me
      not talk|speak to {relative} anymore, cut off|contact {relative}, family problems|issues|drama|conflict|feud
      dad|father|mom|mother|mum walked out, dad|father|mom|mother|mum left us, lost custody, custody battle, ran away from home`,
  },
  {
    category: "Family illness",
    area: "family",
    patterns: `
      ${KIN} sick|ill !of|and, ${KIN} diagnosed, ${KIN} hospitalized, ${KIN} in hospital|hospice|icu|coma
      ${KIN} cancer|dementia|alzheimers|leukemia|stroke|tumor|surgery|chemo, ${KIN} heart attack, ${KIN} injured|paralyzed
      ${KIN} alcoholic|addict, ${KIN} overdosed, sick|ailing|disabled ${KIN}`,
  },
  {
    category: "Breakup",
    area: "love",
    patterns: `
      broke up ${NO_OBJECT}|into, divorced, ${LOVER} cheated !death|at, dumped me, breakup, my|our|the|a|this|bad break up, broke it off, broke things off
      broke|called off engagement|wedding|relationship, was|got dumped, dumped ${LOVER}, split up ${NO_OBJECT}|into|between, split from|with ${LOVER}
      {partner} left ${NO_OBJECT}|for|to|work|home|early|me, ${LOVER} left me !a|an|alone|on|at|in, ${LOVER} walked|moved out
      he|she left me !a|an|alone|on|at|in|feeling, left me for, left {partner}, {partner} abandoned me
      ended relationship|marriage|engagement, relationship|marriage|engagement ended|failed, relationship|marriage over, relationship|marriage fell apart
      ${LOVER} ended it|things, ended it|things with, got out of relationship|marriage
      lost girlfriend|boyfriend|gf|bf|fiance|fiancee|wife|partner|relationship|marriage, lost love life
      separated from {partner}, {partner} separated, we|both separated, am separated !from|by, my|our separation, {partner} wants|asked|filed divorce
      cheated on me, was|got cheated on, he|she cheated !death|at, caught {partner}|him|her cheating, {partner} unfaithful, he|she unfaithful
      {partner} affair, he|she had affair, his|her affair|infidelity|cheating|mistress, {partner} infidelity, {partner} slept with !me
      {partner}|he|she wants divorce|breakup, {partner}|he|she broke my heart, relationship fizzled
      newly|recently single|separated, had heart broken, ${LOVER} called|broke it off, called it quits
      ex left|dumped|cheated, found|discovered {partner}|he|she cheating, my|our split, {partner} left for someone|another|other, {partner} ran off
      {partner} sex with another|other|someone|coworker|friend, {partner} kicked|threw me out, he|she abandoned me, {partner} ghosted me, lost him|her to|for another|someone
      miss ex, get over ex, former {partner}, failed relationship|marriage, relationship|marriage not work out, {partner} not love|want me anymore, {partner} seeing|sleeping|sexting someone|another`,
  },
  {
    category: "Partner conflict",
    area: "love",
    patterns: `
      argued|fought|quarreled with {partner}, argument|fight|row|quarrel with {partner}, {partner} yelled|screamed|shouted at me
      {partner} lied to me, {partner} ignores|blames|criticizes|resents|insults me, {partner} not talk|speak to me
      {partner} not love|trust me, {partner} angry|mad|furious at|with me, {partner} controlling|jealous
      marriage|marital|relationship problems|trouble|issues, {partner} threatened to leave`,
  },
  {
    category: "School",
    area: "school",
    patterns: `
      failed ${COURSE}, dropped out, bad|poor|low|terrible|awful|horrible|failing|shit|shitty|crappy grades|marks|gpa
      failed ${SCHOOL}, failed|flunked out, left|abandoned studies, screwed|messed|fucked up studies|exam|semester|grades|degree, flunked, failed year, failed at|in ${SCHOOL}|studies|exam|class, failing|failed everything|all ${SCHOOL}
      bombed|blew|botched exam|test|final|midterm, not pass exam|class|course|test|semester|final
      grades|marks|gpa dropped|slipped|fell|plummeted|suffered|tanked|declined|sucked, grades|marks|gpa went down|downhill, am|was dropout
      ${SCHOOL} dropout, quit ${SCHOOL}, withdrew from ${SCHOOL}|classes, not finish|complete ${SCHOOL}|degree, not graduate
      was|got expelled, kicked|thrown out ${SCHOOL}, suspended|dismissed|excluded from ${SCHOOL}, academic probation|dismissal|suspension
      lost scholarship, repeat|retake|resit year|grade|class|course|exam|semester, held back year|grade
      rejected from|by ${SCHOOL}, not get into ${SCHOOL}, ruined grades|gpa|semester|degree, left ${SCHOOL} without|early, facing expulsion|dismissal
      my expulsion, got f|fs in|on ${COURSE}, failed academically, doing badly|poorly|terribly|horribly in|at ${SCHOOL}|class`,
  },
  {
    category: "Job loss",
    area: "work",
    patterns: `
      lost ${JOB}, was|got fired !up|at|upon, unemployed, laid off, jobless, fired|sacked|terminated|dismissed from ${JOB}|work|position|company
      fired|sacked|terminated me, laid me off, was|got sacked|terminated|canned|furloughed, made redundant, was|got let go
      boss|company|employer|manager|work let me go, job loss, my layoff|redundancy|unemployment|furlough|termination, on unemployment|furlough
      out of work|job, not have job|employment, no job|employment !experience|interview|satisfaction|security, am between jobs
      not find|get|land job|work|employment !done, not hold|keep job, hold down job, struggling|trouble|difficulty|luck finding|find|getting job|work|employment
      nobody|no hire me, not get hired, forced|asked to resign|quit, job|position|contract ended|eliminated|terminated, business|company went under|bust|bankrupt
      applied|applying hundreds|countless|dozens jobs, applied|applying to|for hundreds|countless|dozens|many|tons|numerous|several jobs
      not get interview|callback, job rejections, failed|blew|bombed interview
      not employed, my dismissal|firing, was|got dismissed|discharged from ${JOB}|military|army|navy, was|got downsized|retrenched, contract not renewed, rejected from|for job`,
  },
  {
    category: "Work trouble",
    area: "work",
    patterns: `
      boss|manager|supervisor yelled|screamed|shouted|snapped at me, argued|fought with boss|manager|supervisor|coworker|colleague
      argument|fight|conflict with boss|manager|supervisor|coworker|colleague
      boss|manager|supervisor|coworker|colleague rude|mean|toxic|abusive|unfair|hostile
      boss|manager|supervisor|coworker|colleague blamed|criticized|humiliated|undermined|micromanages|hates me
      was|got demoted|reprimanded, was|got written up, passed over for promotion, not get promotion|raise, denied promotion|raise
      hours|pay|salary|wages cut|reduced, overworked, toxic|hostile workplace|job, hate job, quit job, burned|burnt out work|job
      in trouble at work, work|job stress|pressure, stressful job, heavy workload`,
  },
  {
    category: "Money",
    area: "work",
    patterns: `
      not afford ${NEEDS}, debt !to|free|ceiling, homeless !people|person|man|guy|woman|lady|men|kid|animal|dog|cat, not pay|cover|make ${NEEDS}
      not afford live|eat|anything|living|place|apartment|house|home, barely afford|pay|surviving|scraping !attention
      struggling pay|afford|financially, trouble|difficulty paying !attention, behind on|in|with ${NEEDS}, unpaid|overdue|late ${NEEDS}, bills piling
      am broke !up|down|my|the|a, flat|dead broke !up|down|my|the|a|me, went broke, penniless, destitute, am poor !at, {relative} poor !at, poor family, dirt poor, in poverty
      no money|income|savings, not have money !for|to, not enough money, ran out of money|savings|cash, short of|on money|cash, money|finances tight
      money|financial problems|trouble|issues|difficulties|struggles|crisis|hardship|ruin|stress|strain|worries|mess
      financially ruined|struggling|unstable|screwed|broke|strapped, make ends meet, paycheck to|by paycheck
      owe money|thousands|dollars|bank|irs|rent|taxes, student|payday loans, maxed card, overdrawn, overdraft, collections|collectors calling
      bankrupt, bankruptcy, foreclosure, foreclosed, repossessed, evicted, eviction, lost house|home|apartment|flat|savings
      homelessness, living|sleeping in|out car|van|shelter|tent, living|sleeping on streets, sleeping rough, couch surfing, nowhere to live|stay|sleep
      no|not place to live|stay, food stamps|bank, on welfare, broke as fuck|hell|shit, bills|rent overdue|unpaid, medical|hospital bills
      kicked|thrown out of apartment|flat, electricity|power|water|gas was|got cut|shut off, gambled savings, not money for ${NEEDS}`,
  },
  {
    category: "Abuse",
    area: "social",
    patterns: `
      !substance|drug|alcohol|animal|self|pill abused, bullied, !statutory raped !culture|joke, molested, abusive, assaulted, my abuser|rapist|molester|attacker|bully|stalker
      was|got harassed|beaten|groped|stalked|tortured|tormented|strangled|choked|stabbed|mugged|groomed|trafficked|mistreated|victimized !down|up|by
      was|got beaten|beat up, was|got picked on, was|got attacked|hit|punched|slapped|kicked|beaten|harassed|stalked|teased|tormented by {person}
      {person} verbally|physically attacked me, {person} berated|belittled|degraded|demeaned me, {person} hit|beat|punched|slapped|choked|strangled|attacked|whipped|stabbed|groped|stalked|harassed|tormented|tortured me !to|at|up
      he|she|they hit|beat|punched|slapped|choked|strangled|attacked|whipped|stabbed|groped|stalked|harassed|tormented|tortured me !to|at|up
      beat me up, beat shit|crap|hell out me, picked on me, forced himself|herself on me, forced me to sex, touched me inappropriately
      took advantage of me sexually, sexual harassment|violence|trauma, domestic violence, violent {partner}|father|dad|mother|mom|relationship
      {partner}|father|dad|stepdad|stepfather violent, molestation, incest, cyberbullied, threatened kill|hurt me, beatings
      was|got berated|belittled|degraded|ridiculed|taunted|spanked|whipped|battered, calls me names, {person} threw things at me, {person} laid hands on me
      {person}|he|she sexually touched|used|exploited me, {person}|he|she tried to kill me, pinned me down, shoved|slammed|threw me against|into wall|locker|floor
      {person}|he|she violated me, was|got violated, my harassment|harasser`,
  },
  {
    category: "Friendship",
    area: "social",
    patterns: `
      argued|fought|quarreled with {friend}, lost friend|friendship, no friends, argument|fight|conflict with {friend}, fell out with {friend}
      {friend} betrayed|ignored|abandoned|ditched|ghosted|excluded|blocked|left|used|avoids|hates me
      {friend} stopped talking|speaking, {friend} not talk|speak to me, {friend} lied to me, {friend} turned on|against me
      friendship ended|over, not have friends, was|got ostracized|shunned|excluded|ghosted, was|felt left out, not invited
      behind my back, spread rumors, made fun of me, laughed at me`,
  },
];
