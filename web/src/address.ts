/** Every view has an address. It is all in the fragment, so no term reaches a log by way of it. */

import { useEffect, useState } from "preact/hooks";

/** Begins the part of an address that names a workspace's model, as in `#/in/notes/search`. */
const IN_MODEL = "in";

export interface Address {
  /** In a workspace, the name of the open model. */
  model?: string;
  path: string[];
  query: URLSearchParams;
}

type Value = string | number | boolean;
export type Query = Record<string, Value | readonly Value[] | null | undefined>;

/** Leaves out what is empty. */
export function queryString(query: Query = {}): string {
  const entries = Object.entries(query).flatMap(([name, given]) =>
    [given ?? []].flat().flatMap((value) => (value === "" ? [] : [[name, String(value)]])),
  );
  return entries.length === 0 ? "" : `?${new URLSearchParams(entries)}`;
}

/** The address of a view of the open model. */
export function href(path: readonly string[], query?: Query): string {
  return hrefIn(readAddress().model, path, query);
}

export function hrefIn(model: string | undefined, path: readonly string[], query?: Query): string {
  const steps = model === undefined ? path : [IN_MODEL, model, ...path];
  return `#/${steps.map(encodeURIComponent).join("/")}${queryString(query)}`;
}

export function go(path: readonly string[], query?: Query): void {
  location.hash = href(path, query);
}

/** Like `go`, but adds no step for the Back button. */
export function replace(path: readonly string[], query?: Query): void {
  history.replaceState(null, "", href(path, query));
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function readAddress(): Address {
  const [, path, query] = /^#?\/?([^?]*)(.*)$/.exec(location.hash) as RegExpExecArray;
  // Unlike decodeURIComponent, this survives an address that was cut short.
  const decode = (part: string): string => new URLSearchParams(`part=${part}`).get("part") ?? "";
  const steps = path.split("/").filter(Boolean).map(decode);
  const model = steps[0] === IN_MODEL ? steps.splice(0, 2)[1] : undefined;
  return { model, path: steps, query: new URLSearchParams(query) };
}

export function useAddress(): Address {
  const [address, setAddress] = useState(readAddress);
  useEffect(() => {
    const follow = (): void => setAddress(readAddress());
    addEventListener("hashchange", follow);
    follow();
    return () => removeEventListener("hashchange", follow);
  }, []);
  return address;
}
