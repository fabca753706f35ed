import { guarded, mustBe, release, WaygridError } from "./errors.js";
import { WHOLE } from "./values.js";

/** @import * as native from "./native.js" */
/** @import { Route } from "./route.js" */

/** A search that runs in slices. Their sizes make no difference to the route. */
export class Search {
  /** @type {native.Search | undefined} */
  #search;
  #solver;

  /**
   * Searches are made by a solver's `begin`.
   * @param {native.Search} search
   * @param {() => native.Solver} solver
   */
  constructor(search, solver) {
    this.#search = search;
    this.#solver = solver;
  }

  /**
   * Expands about so many more states, and says whether the search has ended. After an edit it starts again.
   * @param {number} states
   * @returns {boolean}
   */
  run(states) {
    if (!WHOLE[0](states) && states !== Infinity) throw mustBe("states", WHOLE[1], states);
    return guarded(() => this.#native().run(this.#solver(), states));
  }

  /**
   * Once it has ended, its route, or `null` if there is none. Until then, the route to the cell nearest to the goal
   * among those reached. After an edit it is `null` until the search has run again.
   * @returns {Route | null}
   */
  route() {
    return guarded(() => this.#native().route(this.#solver()));
  }

  /** Frees its memory now, rather than when it is garbage-collected. */
  free() {
    if (this.#search) release(this.#search);
    this.#search = undefined;
  }

  #native() {
    if (!this.#search) throw new WaygridError("the search has been freed");
    return this.#search;
  }
}
