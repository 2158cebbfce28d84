import { IntList } from "../numeric/int-list.js";
import { StringSet } from "../storage/string-set.js";
import type { Tokeniser } from "../text/tokeniser.js";

const stores = new WeakMap<Tokeniser, FormStore>();

/** A tokeniser's forms as segments store them. Each is encoded once, however many segments have it. */
export class FormStore {
  readonly texts: StringSet = new StringSet();
  readonly words: StringSet = new StringSet();
  /** For each form, its numbers in those two, and 1 if it is a content word. */
  readonly textNumbers: IntList = new IntList();
  readonly wordNumbers: IntList = new IntList();
  readonly content: IntList = new IntList();

  /** The store of a tokeniser, with every form that it has met by now. */
  static of(tokeniser: Tokeniser): FormStore {
    const store = stores.get(tokeniser) ?? new FormStore();
    stores.set(tokeniser, store);
    for (let form = store.content.length; form < tokeniser.forms.length; form++) {
      const { text, word, content } = tokeniser.forms[form];
      store.textNumbers.push(store.texts.add(text));
      store.wordNumbers.push(store.words.add(word));
      store.content.push(Number(content));
    }
    return store;
  }
}
