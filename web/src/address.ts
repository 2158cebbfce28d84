/** Every view has an address. It is all in the fragment, so no term reaches a log by way of it. */

import { useEffect, useState } from "preact/hooks";

export interface Address {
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

export function href(path: readonly string[], query?: Query): string {
  return `#/${path.map(encodeURIComponent).join("/")}${queryString(query)}`;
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
  return { path: path.split("/").filter(Boolean).map(decode), query: new URLSearchParams(query) };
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
