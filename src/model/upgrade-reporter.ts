/** Any command may be the first to open an older model, so the command line says once how that is shown. */

import type { Progress } from "../documents/inputs.js";

export interface UpgradeReporter {
  /** Follows the analysis of a model that an earlier version of medsem built. */
  onProgress?: (progress: Progress) => void;
  /** Is told, in a sentence, that such an analysis begins. */
  onNotice?: (line: string) => void;
}

export const defaultUpgradeReporter: UpgradeReporter = {};
