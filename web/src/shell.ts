/** Writes a command so that a shell passes on each word as it is. */

export type Shell = "posix" | "powershell";

const PLAIN = /^[\w./-][\w./:=-]*$/;

export function quoteFor(shell: Shell, word: string): string {
  if (PLAIN.test(word)) return word;
  // PowerShell also ends a string at a typographic single quote.
  return `'${shell === "posix" ? word.replaceAll("'", "'\\''") : word.replace(/['‘’‚‛]/g, "$&$&")}'`;
}
