/**
 * Words that show which language a text is in, without accents and in lower case. None is an everyday English word
 * or a usual abbreviation in English notes, or else it is among `WEAK_MARKERS`, so one of them
 * is evidence even in a text of two words. A word may mark several languages.
 */
export const MARKERS: Readonly<Record<string, string>> = {
  en: `the and of with for was were is are has have had not denies denied without this that she his they my but from
    been will would to at it or by be you i him pain history left right day days patient's`,
  es: `el la los las del de en y con sin por para que una un su sus se es fue ha muy pero como mas hay tiene tenia tuvo
    niega refiere presenta presento paciente años dias dolor fiebre tos antecedentes ningun ninguna ni tampoco nunca
    madre padre hermano hermana desde hace tras ausencia descarta descartar sospecha negativo negativa alergia alergias
    alergico alergica enfermedad tratamiento cuando tambien estoy tengo neumonia hipertension disnea vomitos fumador
    fumadora exfumador exfumadora familiares personales`,
  de: `der das und nicht kein keine keinen keiner keinem ohne mit ist sind wurde wurden eine einer einem einen ein von
    bei auf fur zur zum nach seit auch ich sich oder aber wir patientin fieber schmerzen husten verneint hinweis mutter
    vater verdacht ausschluss`,
  fr: `le les des du une est sont dans avec pour sur aucun aucune pas elle il nous je qui au aux cette ete mais ou ne et
    patiente fievre douleur douleurs toux antecedent mere pere de la en un que`,
  pt: `nao sem com uma um dos das da ao em foi pela pelo os nega febre tosse dor doenca apresenta apresentou mae pai
    tem nem muito tambem ela ele eu de que para por se paciente anos dias antecedentes nunca como mas refere`,
  it: `il di che della dello delle degli dei nel nella alla senza nessun nessuna sono gli anche piu paziente febbre
    tosse dolore anni giorni nega assenza veniva la con una un del le si presenta madre padre ha da`,
  nl: `het een geen niet zonder van zijn werd voor bij ook maar naar heeft ik wij koorts pijn hoest moeder vader de en`,
  ca: `amb sense els dels les una pero aquest aquesta pacient anys febre tos dolor presenta de la el que del en es un ni ha`,
  sv: `och inte ingen inga inget utan att som pa har ar av fran jag patienten feber smarta hosta en`,
  da: `og ikke ingen uden uten som pa har af av fra jeg patienten pasienten feber smerter hoste til en`,
  fi: `ja ei oli ilman mutta etta joka ole potilas potilaalla kuumetta kuume kipua yskaa`,
  pl: `nie bez sie jest oraz przez brak ktory dla pacjent pacjentka goraczki goraczka kaszel kaszlu`,
  cs: `bez neni jsem byl byla bylo nebo jako pacient pacientka horecky horecka kasel bolest bolesti`,
  ro: `fara este sunt pentru care din cu nu pacientul pacienta febra durere tuse de la un`,
  hu: `nem nincs egy hogy volt nelkul beteg laz fajdalom kohoges`,
  tr: `ve bir bu yok ile icin degil olan hasta hastanin ates oksuruk agri`,
  id: `tidak yang dengan dan tanpa untuk dari pada pasien demam batuk nyeri`,
  vi: `khong cua va benh nhan duoc nhung sot`,
};

/**
 * These markers are also names, units or abbreviations in English text ("de novo", "en bloc", "il-6", "LA", "Los Angeles").
 * They help to tell one language from another, but never show that a text is not English.
 */
export const WEAK_MARKERS: string = `el la los las del de en y con para un su se es ha mas hay ni tos der das von ist ein le les des du est
  pas il au aux ou ne et ete mere antecedent sur sem com um dos da ao em os tem nem ele eu mae pai di dei gli si van
  het ik pa har ar av af fra som att til og ja ei ole oli nie din cu nu care este volt laz ve bu ile dan yang va sot bei sind
  ates dla els dels anys amb sense pero inga hosta hoste dolor dor mit zur sus fue tras padre dias como una pour mutter vater`;

/** Each of these scripts has no rules. The code is that of its most widely written language. */
export const SCRIPTS: readonly (readonly [code: string, letters: RegExp])[] = [
  ["ja", /[\p{Script=Hiragana}\p{Script=Katakana}]/u],
  ["zh", /\p{Script=Han}/u],
  ["ko", /\p{Script=Hangul}/u],
  ["ru", /\p{Script=Cyrillic}{2}/u],
  ["el", /\p{Script=Greek}{3}/u],
  ["ar", /\p{Script=Arabic}{2}/u],
  ["he", /\p{Script=Hebrew}{2}/u],
  ["hi", /\p{Script=Devanagari}{2}/u],
  ["th", /\p{Script=Thai}{2}/u],
  ["und", /[^\p{Script=Latin}\p{Script=Greek}\p{Script=Common}\p{Script=Inherited}]{3}/u],
];
