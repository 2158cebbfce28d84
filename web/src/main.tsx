import { render } from "preact";
import { App } from "./app.js";
import { adoptSecret } from "./secret.js";
import "./styles/base.css";
import "./styles/components.css";
import "./styles/explore.css";
import "./styles/review.css";
import "./styles/table.css";
import "./styles/texts.css";
import "./styles/workspace.css";

adoptSecret();
// A file that is dropped beside its zone would take the page's place.
for (const type of ["dragover", "drop"] as const) {
  addEventListener(type, (event) => {
    const isFile = event.dataTransfer?.types.includes("Files");
    if (isFile && !(event.target as Element).matches("input[type=file]")) event.preventDefault();
  });
}
render(<App />, document.getElementById("app") as HTMLElement);
