/** The years that a history may name, as the choices of one word of a phrase. */
export const YEAR: string = Array.from({ length: 110 }, (_, at) => 1930 + at).join("|");
