/** What the parts of a study's page share. */

import type { Query } from "../address.js";
import type { Status } from "../answers.js";

export interface StudyContext {
  name: string;
  status: Status;
  /** Who is judging here, once that is known. */
  judge: string | undefined;
  /** Whether this viewer may settle ties, close rounds and draw audits. */
  organises: boolean;
  /** False with the organiser's link. */
  judges: boolean;
  /** The status is being fetched again, and may be out of date. */
  refreshing: boolean;
  refresh(): void;
  linkTo(section: string, query?: Query): string;
}
