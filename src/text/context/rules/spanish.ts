import type { Language, Rule } from "../language.js";
import { YEAR } from "./years.js";

/** A masculine word and its feminine, as the choices of one word of a phrase. */
function bothGenders(words: string): string {
  return words.replace(/(\p{L}+)o(?=\||$)/gu, "$1o|$1a");
}

/** The forms of verbs in -ar in which a finding is reported: "observa", "observó", "observaron" and so on. */
function reported(stems: string): string {
  const endings = [
    "a",
    "an",
    "ó",
    "aron",
    "aba",
    "aban",
    "ando",
    "ándose",
    "ado",
    "ar",
    "arse",
    "amos",
    "e",
    "en",
    "ara",
    "aran",
  ];
  return stems
    .split("|")
    .flatMap((stem) => endings.map((ending) => stem + ending))
    .join("|");
}

const BE =
  "es|son|fue|fueron|era|eran|sido|siendo|resultó|resultaron|resultando|está|están|estaba|estaban|quedó|queda";
const SHOW = `${reported("present|observ|apreci|evidenci|detect|objetiv|identific|visualiz|palp|auscult|mostr|demostr|encontr|hall|constat|revel|manifest|report|asoci|aisl|const")}|\
muestra|muestran|demuestra|encuentra|encuentran|hay|había|hubo|existe|existen|existía|existían|existiendo|tiene|tenía|tuvo|tenido|refiere|refería|refirió|referido|ve|ven|vio|vieron`;
const RULE_OUT = "descartar|descartarse|excluir|excluirse";
const RULED_OUT =
  "descarta|descartó|descartan|descartaron|descartaba|descartaban|descartando|descartándose|descartado|descartamos|excluyó|excluyeron|excluyendo";
const NOTABLE =
  "de|destaca|destacan|destacaba|destacaban|presenta|presentaba|refiere|refería|incluyen|positivos";
const RESOLVED = "resolvió|resolvieron|desapareció|desaparecieron|cedió|cedieron|remitió|remitieron|cesó";
const STOPPED =
  "suspendió|suspendieron|suspende|suspenden|suspendiendo|suspendiéndose|retira|retiran|retiraron|abandona|interrumpió";
const WHOSE = "su|mi|tu|la|el";

const RULES: Rule[] = [
  { effect: "affirmed", reach: "label", phrases: "= [sí] $" },
  {
    effect: "negated",
    reach: "label",
    phrases: `= [no|niega|nunca|ausente|${bothGenders("negativo|ninguno|negado|descartado")}] $, = [no refiere|presenta|reactivo|detectado] $,
      = [no ${bothGenders("conocido")}] $, ( [no|ausente|${bothGenders("negativo")}] $`,
  },
  {
    effect: "negated",
    reach: "topics",
    phrases: `[${bothGenders("negativo|descartado")}|ausente&@plural] ~`,
  },
  {
    effect: "negated",
    reach: "topic",
    phrases: `[${bothGenders("negativo|descartado")}|ausente|indetectable] ~, [no ${bothGenders("conocido|reactivo|detectado")}|palpable|detectable] ~,
      [se descartó|descartaron] $, [no se ${SHOW}] $`,
  },
  {
    effect: "negated",
    reach: "statement",
    phrases: "niega|niegan|negó|negaba|negando, en ningún momento, no parece|creo|cree que",
  },
  {
    effect: "negated",
    reach: "list",
    phrases: `no|tampoco|ni|nunca|sin se? ha|han|había? ${SHOW}, no se? pudo|pudieron|logró|lograron|consiguió|puede ${SHOW}, no ha? vuelto|volvió a ${SHOW}|tener, no se acompaña|acompañaba|acompañó de, ${RULED_OUT}, permitió|permite|permitieron|permitiendo ${RULE_OUT},
      ausencia|inexistencia de, ${bothGenders("negativo")} para, negatividad de|para, sin evidencia|signo|dato|antecedente|historia|presencia|síntoma|hallazgo de,
      sin que se? ${SHOW}|haya|hubiera|exista|existiera,
      ^^ [sin], ^ [no] @content $`,
  },
  {
    effect: "negated",
    reach: "phrase",
    phrases:
      "sin, ni, ningún|ninguna|ninguno, libre|exento|exenta de, falta de, en vez|lugar de, carece|carecía de",
  },
  // Before an adjective or a name, as in "masa no dolorosa", it denies that word alone.
  {
    effect: "negated",
    reach: "word",
    phrases: "@content [no] !@finite|se|le|me|lo|la|te|nos|tengo|puedo|puede",
  },
  { effect: "negated", reach: "clause", phrases: "no|nunca|jamás|tampoco|nadie" },
  {
    effect: "hypothetical",
    reach: "topic",
    phrases: `[no se? puede|pudo|pueden|podía ser? ${RULE_OUT}|descartado|descartada] $, [no se descarta] $, [a|por ${RULE_OUT}|confirmar] $,
      [no descartable|descartado|descartada] $, ${BE} [posible|dudoso|dudosa] $`,
  },
  {
    effect: "hypothetical",
    reach: "rest",
    needs:
      "informa informado informada explica explican explicaron explicado consentimiento comprende entiende acepta advierte incluyen",
    phrases: "!factor ... [riesgo], posible complicación, efecto secundario|adverso, signo de alarma",
  },
  {
    effect: "hypothetical",
    reach: "rest",
    phrases:
      "acudir|acuda|acudirá|volver|vuelva|volverá|regresar|regrese|consultar|consulte|llamar|llame|avisar|reconsultar ... ... [si|ante]",
  },
  {
    effect: "hypothetical",
    reach: "statement",
    phrases: `si&@plain, en caso de que?, a menos que, quizá|quizás|ojalá, tal vez, miedo|temor a|de que?, temo|teme|espero que?,
      sospecha|sospechó|sospechando|sospechar|sospechándose|sospechaba de|que?`,
  },
  {
    effect: "hypothetical",
    reach: "list",
    phrases: `${RULE_OUT}, no|sin se? puede|pudo|pueden|podía|podemos|permite|poder|poderse|pudiendo|pudiéndose ${RULE_OUT}, no es|fue posible ${RULE_OUT},
      no se? descarta|descartan|descartando, sin ${RULE_OUT}, ${bothGenders("sospechoso")} de, diagnóstico diferencial de|con|entre|incluye?,
      diagnóstico presuntivo|provisional de, diagnóstico de sospecha|presunción de?, riesgo|posibilidad|peligro de,
      prevenir|evitar|vigilar, prevención|profilaxis|cribado|despistaje|tamizaje de|para|contra, vacuna|vacunado|vacunada|vacunación contra,
      puede|pueden|podría|podrían causar|provocar|producir|ser|tratarse|corresponder|presentar|tener|desarrollar`,
  },
  { effect: "hypothetical", reach: "sides", phrases: "versus|vs" },
  {
    effect: "hypothetical",
    reach: "phrase",
    phrases: "posible|posiblemente|dudoso|dudosa|eventual|presunto|presunta",
  },
  {
    effect: "hypothetical",
    reach: "verb",
    phrases: "voy|va|vamos|van a, quiero|quiere|quisiera|podría|planea|pienso, casi, a punto de",
  },
  {
    effect: "other",
    reach: "series",
    phrases: `antecedente|historia|historial familiar|heredofamiliar|${bothGenders("materno|paterno")} ${NOTABLE}?`,
  },
  { effect: "other", reach: "topics", phrases: `en ${WHOSE} familia, por vía|rama|línea materna|paterna` },
  {
    effect: "allergy",
    reach: "list",
    phrases: `${bothGenders("alérgico")}|alergia|intolerancia|intolerante|hipersensibilidad|anafilaxia conocida|medicamentosa? a|al,
      reacción alérgica|anafiláctica|adversa a|al`,
  },
  {
    effect: "ended",
    reach: "habit",
    phrases: "[dejó|dejado|dejé|abandonó|abandonado] hace|en|desde, lo [dejó|dejé], [abstinente] desde",
  },
  {
    effect: "ended",
    reach: "label",
    phrases: `@any ^ [ya? ${bothGenders("resuelto|suspendido|retirado|curado")}] ~`,
  },
  {
    effect: "ended",
    reach: "topic",
    phrases: `[${RESOLVED}|${bothGenders("resuelto|suspendido|retirado|curado")}|desaparecido|remitido|cedido] ~, [se suspendió|retiró] ~`,
  },
  { effect: "ended", reach: "self", phrases: "exfumador|exfumadora|exbebedor|exbebedora, ya no fuma|bebe" },
  {
    effect: "ended",
    reach: "pair",
    phrases: `ex, ${STOPPED}|${RESOLVED}|desapareciendo|cediendo|suspender|retirar, dejó|dejado|dejé de|el|la, ya no toma|fuma|bebe|consume|usa, solía,
      resolución|desaparición|suspensión|retirada|abandono|cese completa? de|del, [antiguo|antigua] fumador|fumadora|bebedor|bebedora`,
  },
  {
    effect: "current",
    reach: "phrase",
    phrases: "actualmente|ahora|todavía|continúa|sigue, en la actualidad, en tratamiento actual? con",
  },
  {
    effect: "past",
    reach: "series",
    phrases: `antecedente personal|médico|quirúrgico|patológico? patológico? ${NOTABLE}, historia|historial previa|médica|médico? de`,
  },
  {
    effect: "past",
    reach: "list",
    phrases: `${bothGenders("intervenido|operado")} de, ${bothGenders("antiguo")}`,
  },
  { effect: "past", reach: "label", phrases: `( [${YEAR}]` },
  {
    effect: "past",
    reach: "topic",
    phrases: `@content [${bothGenders("previo|antiguo")}] !a|al, en ${WHOSE} infancia|juventud|niñez|adolescencia, de niño|niña, en el pasado,
      en el? año? ${YEAR}, !desde [hace|hacía ... año], año [antes|atrás], a los @number año`,
  },
];

export const SPANISH: Language = {
  rules: RULES,
  harmless: `sin embargo|duda|éxito|contraste|dificultad|aura, no obstante|solo|solamente, no sé&@accented, falta de respuesta|mejoría, sin que ello, si bien, si es posible,
    sin|no presentar|presentó|presenta|hubo|observar|apreciar|obtener|experimentar? mejoría|cambio|respuesta|alivio,
    no se? ha|había? mejora|mejoró|mejoraba|mejorado|cede|cedió|cedía|cedido|remite|remitió|remitía|responde|respondió|respondía|resolvió|controlado|controlada|controló|controlaba|alivió|aliviaba,
    gram|triple|falso negativo, gram negativa, factor de riesgo, no puedo creer, casi todo|toda|siempre,
    [historia de] @number día|semana|mes|hora, [madre|padre] de @number|familia, madre|padre de @number [hijo|hija], célula [madre|hija], médico de [familia], dura|solución [madre]`,
  stops: `pero|aunque|sino|salvo|excepto|porque|mientras|cuando|donde|quien|cual|cuyo|cuya|entonces|pues, sin embargo, no obstante, si bien,
    a pesar, a excepción, pese a, debido a|al, ya|dado|puesto que, por lo que|tanto|cual, @content [que] !sugiera|sugieran|indique|indiquen, ^ [que],
    [sí&@accented], ${bothGenders("secundario")} a|al, @content [${bothGenders("diagnosticado|afecto|intervenido|portador")}] de|con, como causa, causa de, ${bothGenders("positivo")} para,
    !no [acude|acudió|ingresa|ingresó|consulta|consultó|${bothGenders("remitido|derivado|ingresado")}] por|a|al|en|con|para, antecedente personal`,
  asides: `!compatible|relación|${bothGenders("relacionado|asociado|diagnosticado")} [con], tras|durante|desde|hasta|después|antes|por|mediante,
    !${bothGenders("negativo")}|criterio [para], @content [en], @content [a la], @content [al], [de su]`,
  titles: {
    other: `antecedente|historia|historial médico|patológico? familiar|heredofamiliar, antecedente heredo familiar, af|ahf`,
    hypothetical: "diagnóstico diferencial, riesgo, signo de alarma, posible complicación",
    past: `antecedente personal|médico|quirúrgico|patológico? patológico|quirúrgico?, antecedente médico y quirúrgico, app, historia médica`,
    ended: "medicación|medicamento|tratamiento suspendido|suspendida|previo|previa",
    allergy: "alergia conocida|medicamentosa?, alergia a medicamento|fármaco, alergia e intolerancia, ram",
  },
  habits: [
    "fuma fumar fumaba fumó fumador fumadora exfumador exfumadora tabaco tabaquismo tabáquico cigarrillo cigarro",
    "alcohol bebe beber bebía bebedor bebedora enolismo alcoholismo enólico",
    "cocaína heroína marihuana cannabis",
  ],
  words: {
    and: "y e",
    or: "o u ni",
    determiner: "el la los las un una unos unas su sus mi mis tu tus este esta nuestro nuestra",
    preposition: "a al con de del en para por según sin sobre",
    number: "un una uno dos tres cuatro cinco seis siete ocho nueve diez quince veinte varios varias",
    period: "hora día semana mes año",
    auxiliary:
      "es son fue fueron era eran ha han había habían he están estaba estaban resultó resultaron resultando siendo sido",
    helper: "se no también todo toda ambos ambas",
    pluralAuxiliary: "son fueron eran han habían están estaban resultaron",
    verb: `se hay hubo tiene tenía tuvo tengo presenta presentan refiere refería muestra existe acude ingresa padece padecía sufre toma
      niega precisa recibe requiere permanece continúa persiste inicia comienza destaca fuma bebe hizo`,
    lightVerb: "ser estar tener haber desarrollar presentar causar sufrir perder",
    negator: "no sin niega tampoco",
    assertion:
      "normal estable leve moderado moderada positivo positiva conservado conservada bueno buena buen presente solo únicamente",
    opener: "con en un una el la los las su",
    closer: "y e en por tras con pero a al mediante hace desde sin espontáneamente completamente así aunque",
    leadIn: "siguiente síntoma signo presenta aparece tiene",
    nothing: "sin negativo ninguno",
    yes: "sí presente",
    no: "no niega ausente",
    heading: `antecedente personal familiar médico quirúrgico patológico historia enfermedad actual motivo consulta ingreso exploración
      examen físico física diagnóstico juicio clínico clínica tratamiento medicación medicamento habitual alergia plan evolución
      prueba complementaria resultado hábito tóxico anamnesis impresión conclusión recomendación alta hallazgo`,
    subject: "yo ella ellos nosotros paciente",
    writer: "yo me tengo estoy soy fui estuve tuve nosotros",
    writerAsObject: "me nos",
    patient: "paciente personal",
    pronoun: "ella ellos",
    ownPossessive: "mi mis nuestro nuestra",
    othersPossessive: "su sus tu tus",
    relative: `madre padre mamá papá hermano hermana hijo hija abuelo abuela tío tía primo prima sobrino sobrina nieto nieta esposo esposa
      marido pareja cónyuge familiar familia progenitor gemelo gemela amigo amiga novio novia vecino vecina compañero compañera suegro suegra donante`,
    person: "alguien gente persona jefe jefa niño niña",
    reporting: `refiere refieren refería refirió comenta cuenta dice dijo relata nota notan notó notaron observa observan observó observaron
      niega niegan trae traen trajo informa explica describe encuentra encontró consulta consultan acompaña`,
    presenting: "acude acudió ingresa ingresó",
    who: "que quien",
    with: "con",
    company: "con por",
    listOf: "para de",
    in: "en",
    conjunction: "pero porque cuando mientras aunque que si",
  },
  verbEndings: /..(?:ó|aron|ieron|aban?|(?:[aá]|i[eé])ndo(?:se)?)$(?<!^cuando|^blando)/i,
};
