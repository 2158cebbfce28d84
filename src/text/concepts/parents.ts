/** Turns links between ids into each concept's parents, with no cycle and no id that lacks a term. */

import type { Warn } from "../../errors.js";
import { IntList } from "../../numeric/int-list.js";
import { groupPositions } from "../../numeric/sparse.js";
import type { Arrays } from "../../storage/array-file.js";
import { counted, quoted } from "../../wording.js";

/** Added to the number of an id that was no concept's when its link was read. */
const UNLISTED = 2 ** 31;
const [UNSEEN, ON_PATH, DONE] = [0, 1, 2];
const MOST_IDS_SHOWN = 6;

export class ParentsCompiler {
  readonly #concepts: ReadonlyMap<string, number>;
  readonly #unlisted = new Map<string, number>();
  readonly #children = new IntList();
  readonly #parents = new IntList();

  /** `concepts` goes on growing while links are added. */
  constructor(concepts: ReadonlyMap<string, number>) {
    this.#concepts = concepts;
  }

  add(id: string, parent: string): void {
    this.#children.push(this.#number(id));
    this.#parents.push(this.#number(parent));
  }

  /** `find` gives the concept of an id in any of its spellings. With no link, there are no arrays. */
  finish(find: (id: string) => number | undefined, onWarning?: Warn): Arrays {
    if (this.#children.length === 0) return {};
    const size = this.#concepts.size;
    const missing: string[] = [];
    const nodes = Array.from(this.#unlisted.keys(), (id) => find(id) ?? size + missing.push(id) - 1);
    const [children, parents] = [this.#children, this.#parents].map((ids) =>
      ids.view().map((id) => (id < UNLISTED ? id : nodes[id - UNLISTED])),
    );
    const { offsets, positions } = groupPositions(children, size + missing.length);
    const graph = { offsets, parents: positions.map((link) => parents[link]) };
    const { order, cut, firstCycle } = cutCycles(graph);
    const arrays = listedParents(graph, order, cut, size);

    const lost = new Set(parents.filter((parent, link) => parent >= size && children[link] < size));
    if (arrays.parents.length === 0 && missing.length > 0) {
      onWarning?.(
        `No link to a parent joins two concepts of the dictionary, which has no id ${quoted(missing[0])}. Check that both use the same ids.`,
      );
    } else if (lost.size > 0) {
      const [example] = lost;
      onWarning?.(
        `The dictionary has no term for ${counted(lost.size, "parent")}, such as ${quoted(missing[example - size])}. What lies under such a parent goes under the nearest concept above it, if there is one.`,
      );
    }
    if (firstCycle) {
      const ids = [...this.#concepts.keys(), ...missing];
      const shown = firstCycle.slice(0, MOST_IDS_SHOWN).map((node) => ids[node]);
      const path = [...shown, ...(firstCycle.length > shown.length ? ["…"] : []), shown[0]].join(" under ");
      onWarning?.(
        `The parents form a cycle: ${path}. Left out ${counted(cut.size, "link")} that would close a cycle. To choose which, remove one from the file.`,
      );
    }
    return arrays.parents.length === 0 ? {} : arrays;
  }

  #number(id: string): number {
    const known = this.#concepts.get(id) ?? this.#unlisted.get(id);
    if (known !== undefined) return known;
    this.#unlisted.set(id, UNLISTED + this.#unlisted.size);
    return UNLISTED + this.#unlisted.size - 1;
  }
}

/** A node's links are those from its offset up to the next. */
interface Graph {
  offsets: Uint32Array;
  parents: Uint32Array;
}

/** A depth-first search. `order` has every parent before its children, once the links in `cut` are left out. */
function cutCycles({ offsets, parents }: Graph): { order: IntList; cut: Set<number>; firstCycle?: number[] } {
  const states = new Uint8Array(offsets.length - 1);
  const nextLink = offsets.slice();
  const order = new IntList();
  const cut = new Set<number>();
  let firstCycle: number[] | undefined;
  for (let root = 0; root < states.length; root++) {
    const path = states[root] === UNSEEN ? [root] : [];
    while (path.length > 0) {
      const node = path[path.length - 1];
      states[node] = ON_PATH;
      const link = nextLink[node]++;
      if (link === offsets[node + 1]) {
        states[node] = DONE;
        order.push(node);
        path.pop();
      } else if (states[parents[link]] === UNSEEN) path.push(parents[link]);
      else if (states[parents[link]] === ON_PATH) {
        cut.add(link);
        firstCycle ??= path.slice(path.indexOf(parents[link]));
      }
    }
  }
  return { order, cut, firstCycle };
}

/** Nodes from `size` on have no term, and are replaced by their own parents. */
function listedParents(
  graph: Graph,
  order: IntList,
  cut: ReadonlySet<number>,
  size: number,
): { parentOffsets: Uint32Array; parents: Uint32Array } {
  const replacements: number[][] = [];
  const parentsOf = (node: number): number[] => {
    const found = new Set<number>();
    for (let link = graph.offsets[node]; link < graph.offsets[node + 1]; link++) {
      const parent = graph.parents[link];
      if (!cut.has(link))
        for (const one of parent < size ? [parent] : replacements[parent - size]) found.add(one);
    }
    return [...found];
  };
  for (const node of order.view()) if (node >= size) replacements[node - size] = parentsOf(node);
  const parentOffsets = new Uint32Array(size + 1);
  const parents = new IntList();
  for (let concept = 0; concept < size; concept++) {
    for (const parent of parentsOf(concept)) parents.push(parent);
    parentOffsets[concept + 1] = parents.length;
  }
  return { parentOffsets, parents: parents.view() };
}
