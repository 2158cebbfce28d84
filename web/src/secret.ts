/** The secret of the link that opened the page. */

import { readAddress } from "./address.js";

const ITEM = "medsem secret";

/** Takes the secret out of the address, so that addresses can be shared. */
export function adoptSecret(): void {
  const adopt = (): boolean => {
    const { query } = readAddress();
    const secret = query.get("secret");
    if (secret === null) return false;
    sessionStorage.setItem(ITEM, secret);
    query.delete("secret");
    history.replaceState(null, "", location.hash.replace(/\?.*/, query.size > 0 ? `?${query}` : ""));
    return true;
  };
  adopt();
  addEventListener("hashchange", () => adopt() && location.reload());
}

export function readSecret(): string | null {
  return sessionStorage.getItem(ITEM) ?? localStorage.getItem(ITEM);
}

/** Lets bookmarks and new tabs work. A team's secrets last only as long as the tab, since computers on a ward are shared. */
export function keepSecretForOtherTabs(): void {
  localStorage.setItem(ITEM, readSecret() ?? "");
}
