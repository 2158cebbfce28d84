import { type Command, Option } from "commander";
import { MedsemError } from "../../errors.js";
import {
  CORRELATION_LABELS,
  CORRELATION_NAMES,
  formatFigure,
  formatInterval,
} from "../../evaluation/agreement.js";
import { resetTuning, type Tuned, type TuneOptions, tune } from "../../evaluation/tune.js";
import { withModel } from "../../open-model.js";
import { withRatingFlags } from "../measure-flags.js";
import { defineCommand } from "../options.js";
import { facts, type JsonFlag, print, warn } from "../output.js";

export function register(program: Command): void {
  const command = defineCommand(
    program,
    "tune <model> [pairs]",
    "fit adaptive's weights, or te's gamma, to your rated pairs, and save the result if it is better",
    "medsem tune notes.model rated-pairs.csv",
    "medsem tune notes.model --reset",
  )
    .option("--measure <name>", "adaptive or te (default: adaptive, or te without vectors)")
    .addOption(
      new Option("--correlation <name>", "the one to maximise (default: pearson)").choices(CORRELATION_NAMES),
    )
    .option("--no-save", "report the fit, and leave the model as it is")
    .addOption(new Option("--reset", "undo all tuning of the model").conflicts(["measure", "save"]));
  withRatingFlags(command).action(
    (folder: string, pairs: string | undefined, flags: TuneOptions & JsonFlag & { reset?: boolean }) => {
      if ((pairs === undefined) !== (flags.reset ?? false))
        throw new MedsemError("bad-option", "Give either a file of rated pairs or --reset.");
      return withModel(folder, async (model) => {
        if (pairs !== undefined)
          return print(flags, await tune(model, pairs, { ...flags, onWarning: warn }), render);
        print(flags, { reset: resetTuning(model) }, ({ reset }) => [
          reset ? "The defaults are back." : "This model was not tuned.",
        ]);
      });
    },
  );
}

function render(tuned: Tuned): string[] {
  const { measure, correlation, scored, pairs, gain, gainInterval, folds } = tuned;
  return [
    `${CORRELATION_LABELS[correlation]} of ${measure}, which scores ${scored} of ${pairs} pairs`,
    "",
    ...facts({
      Default: `${formatFigure(tuned.untuned)} at ${describe(tuned.defaults)}`,
      Fitted: `${formatFigure(tuned.fitted)} at ${describe(tuned.settings)}, on the pairs that chose it`,
      "Cross-validated": `${formatFigure(tuned.crossValidated)} in ${folds} folds`,
      Gain: `${formatFigure(gain)}, with a 95% interval of ${formatInterval(gainInterval, 3)}`,
    }),
    "",
    ...(gainInterval && gainInterval[0] > 0
      ? []
      : ["These pairs do not show that the fit beats the default."]),
    tuned.saved
      ? "Saved: later commands on this model use it, until `medsem tune --reset`."
      : `Nothing was saved${gain > 0 ? "" : ", since the fit is no better on pairs that were held out"}.`,
  ];
}

function describe(settings: Tuned["settings"]): string {
  return Object.entries(settings)
    .map(([name, value]) => `${name} ${value}`)
    .join(" and ");
}
