// What report.html runs.

import { overlayBaseline } from "./baseline.js";
import { byId } from "./dom.js";
import { drawPage } from "./page.js";

const [page, baseline] = ["data", "baseline"].map((id) => JSON.parse(byId(id).textContent ?? ""));
if (baseline) overlayBaseline(page, { ...baseline, pinned: baseline.title });
drawPage(byId("page"), page);
