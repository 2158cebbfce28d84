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
render(<App />, document.getElementById("app") as HTMLElement);
