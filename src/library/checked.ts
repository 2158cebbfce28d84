/** Puts a check of the options' names before a public function. The compiler holds each list of names complete. */

import { type COMMON_OPTIONS, checkOptionNames } from "../options.js";

type AnyFunction = (...args: never[]) => unknown;
type NameOf<F extends AnyFunction, At extends number> = Exclude<
  keyof NonNullable<Parameters<F>[At]>,
  (typeof COMMON_OPTIONS)[number]
> &
  string;
/** If the list lacks a name, the compiler's error gives it. */
type Complete<All, Listed> = [Exclude<All, Listed>] extends [never]
  ? unknown
  : { missing: Exclude<All, Listed> };

/** `at` is the position of the options among the arguments. */
export function checked<F extends AnyFunction, At extends number, Name extends NameOf<F, At>>(
  call: F,
  at: At,
  names: readonly Name[] & Complete<NameOf<F, At>, Name>,
): F {
  const checking = (...args: never[]): unknown => {
    checkOptionNames(call.name, args[at], names);
    (args[at] as { signal?: AbortSignal } | undefined)?.signal?.throwIfAborted();
    return call(...args);
  };
  return Object.defineProperty(checking, "name", { value: call.name }) as F;
}

/** The same for a function that returns a promise, which a bad option then rejects. */
export const checkedAsync: typeof checked = (call, at, names) => {
  const checking = checked(call, at, names);
  return Object.defineProperty(async (...args: never[]) => checking(...args), "name", {
    value: call.name,
  }) as AnyFunction as typeof call;
};
