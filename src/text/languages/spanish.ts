/** Spanish word forms. Every word here is in lower case, and has lost its accents but not its ñ. */

export const SPANISH_FUNCTION_WORDS: string = `
  a ademas ahi ahora al algo alguien algun alguna algunas alguno algunos alli ambas ambos ante antes aquel aquella aqui asi
  aun aunque cada casi como con contra cual cuales cuando cuanto cuya cuyo de del demas desde despues donde durante e el ella
  ellas ello ellos en entonces entre era eran es esa esas ese eso esos esta estaba estaban estamos estan estar estas este esto
  estos estoy fue fueron ha haber habia habian hacia han has hasta hay he hemos hubo incluso jamas la las le les lo los luego mas me
  mediante menos mi mientras mis misma mismas mismo mismos mucha muchas mucho muchos muy nada nadie ni ningun ninguna ninguno no
  nos nosotros nuestra nuestro nunca o otra otras otro otros para pero poco por porque pudo puede pueden pues que quien quienes se
  sea segun ser sera si sido siempre siendo sin sino sobre solo somos son soy su sus tal tambien tampoco tan tanto te tenia tener
  tengo tiene tienen toda todas todavia todo todos tras tu tus tuvo u un una unas uno unos usted y ya yo`;

const NOT_PLURALS: ReadonlySet<string> = new Set(
  `diabetes herpes caries heces pancreas estres interes traves biceps triceps forceps lunes martes miercoles jueves
  viernes facies tetanos paperas`.split(/\s+/),
);

/** The first ending that fits is replaced. */
const PLURAL_ENDINGS: readonly [RegExp, string][] = [
  [/(?<=ndice|inmune|indemne|clone|helice|vertice)s$/, ""],
  [/(?<=[aeiou])ces$/, "z"],
  [/(?<=[aeiou][dljnry]|^mes|^gas)es$/, ""],
  [/(?<=..[aeo])s$/, ""],
];

/** Only endings that mostly mark adjectives and doers: "caso" and "casa" are two words. */
const FEMININE_ENDINGS: readonly [RegExp, string][] = [
  [/(?<=..dor)a$/, ""],
  [/(?<=...(?:ic|ad|id|os|iv|ari|ud|ens|ern))a$/, "o"],
];

function replaceEnding(word: string, endings: readonly [RegExp, string][]): string {
  const found = endings.find(([ending]) => ending.test(word));
  return found ? word.replace(...found) : word;
}

export function spanishSingular(word: string): string {
  return NOT_PLURALS.has(word) ? word : replaceEnding(word, PLURAL_ENDINGS);
}

export function spanishMasculine(word: string): string {
  return replaceEnding(word, FEMININE_ENDINGS);
}
