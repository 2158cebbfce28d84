export const BETWEEN_VALUES: string = " | ";
