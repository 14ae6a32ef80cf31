// What report.html runs.

import { byId } from "./dom.js";
import { drawPage } from "./page.js";

drawPage(byId("page"), JSON.parse(byId("data").textContent ?? ""));
