/** Common words that show which language a text is in, in lower case and without accents. A word may mark several. */
export const MARKERS: Readonly<Record<string, string>> = {
  en: `the and of with for was were is are has have had not denies denied without this that she his they my but from
    been will would to at it or by be you i him pain history left right day days`,
  es: `el la los las del de en y con sin por para que una un su sus se es fue ha muy pero como mas hay tiene tenia tuvo
    niega refiere presenta presento paciente años dias dolor fiebre tos antecedentes ningun ninguna ni tampoco nunca
    madre padre hermano hermana desde hasta hace tras ausencia descarta descartar sospecha negativo negativa alergia alergias
    alergico alergica enfermedad tratamiento cuando tambien estoy tengo neumonia hipertension disnea vomitos fumador
    fumadora exfumador exfumadora familiares personales`,
  de: `der das und nicht kein keine keinen keiner keinem ohne mit ist sind wurde wurden eine einer einem einen ein von
    bei auf fur zur zum nach seit auch ich sich oder aber wir patientin fieber schmerzen husten verneint hinweis mutter
    vater verdacht ausschluss ausgeschlossen`,
  fr: `le les des du une est sont dans avec pour sur aucun aucune pas elle il nous je qui au aux cette ete mais ou ne et
    patiente fievre douleur douleurs toux antecedent mere pere de la en un que`,
  pt: `nao sem com uma um dos das da ao em foi pela pelo os nega febre tosse dor doenca apresenta apresentou mae pai
    tem nem muito tambem ela ele eu de que para por se paciente anos dias antecedentes nunca como mas refere`,
  it: `non il di che della dello delle degli dei nel nella alla senza nessun nessuna sono gli anche piu paziente febbre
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
 * A weak marker is also a name, a unit or an abbreviation in English text ("de novo", "il-6", "fur"). It helps to tell
 * one language from another, but one alone never shows that a text is not English. These are weak, and so is
 * every marker of up to three letters but the `SHORT_MARKERS`.
 */
export const WEAK_MARKERS: string = `para antecedent mere care este volt yang sind ates dels anys sense pero inga hosta hoste
  dolor tras padre dias como pour mutter vater mais elle nous dans sono della alla anni fran jest brak sunt fara agri dari
  pada hasta nega pela nach maar utan uden uten kuume`;

export const SHORT_MARKERS: string = "the and was sin nao bez yok pas";

/** A word that ends like this, as written, is a weak marker of Spanish. */
export const SPANISH_ENDING: RegExp = /(?:ión|ciones|ías?|..ó|ándose)$/;

export const UNKNOWN_LANGUAGE: string = "und";

/** The code of each script is that of its most widely written language. */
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
  [UNKNOWN_LANGUAGE, /[^\p{Script=Latin}\p{Script=Greek}\p{Script=Common}\p{Script=Inherited}]{3}/u],
];
