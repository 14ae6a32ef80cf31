// What the live page runs: its tabs, one of them shown.

import { button, byId } from "../../render/html/assets/dom.js";
import { fitFigures } from "../../render/html/assets/figure.js";
import { address } from "./address.js";
import { settings } from "./bench.js";
import { CampaignTab } from "./campaign.js";
import { changes } from "./choice.js";
import { CommandTab } from "./command.js";
import { keepingFocus } from "./controls.js";
import { FightsTab } from "./fights.js";
import { GoalsTab } from "./goals.js";
import { OddsTab } from "./odds.js";
import { SelectorTab } from "./selector.js";
import { server } from "./server.js";
import { showTrace } from "./trace.js";

/** These have places of their own. */
const NOT_MORE = /^(run|trace|check|tune|export|research|fight|selector|odds|scenario)\b/;

const tabs = Object.entries({
  Campaign: new CampaignTab(),
  Goals: new GoalsTab(),
  Levels: new CommandTab("levels", {
    commands: () => ["run", "compare"],
    initial: { players: "humans", difficulties: "all" },
    leading: ["players", "difficulties", "with"],
    hidden: ["bin", "no-runs", "goal"],
    followsPin: true,
  }),
  Fights: new FightsTab(),
  Research: new CommandTab("research", { commands: () => ["research"], followsPin: true }),
  More: new CommandTab("more", {
    commands: (forms) => [
      ...new Set(["timeline", ...forms.map(({ name }) => name).filter((name) => !NOT_MORE.test(name))]),
    ],
  }),
  "Selector lab": new SelectorTab("selector"),
  "Battle odds": new OddsTab("odds"),
}).map(([title, panel], at) => {
  const choose = () => {
    address.set("tab", at === 0 ? undefined : panel.element.id);
    show();
  };
  return { title, panel, opener: button(title, choose) };
});

const chosenTab = () => tabs.find(({ panel }) => panel.element.id === address.get("tab")) ?? tabs[0];

/** Brings the whole page into step with the address and the server. */
function show() {
  const chosen = chosenTab();
  for (const { panel, opener } of tabs) {
    panel.element.hidden = panel !== chosen.panel;
    opener.setAttribute("aria-current", `${panel === chosen.panel}`);
    if (panel !== chosen.panel) panel.close();
  }
  chosen.opener.scrollIntoView({ block: "nearest", inline: "nearest" });
  chosen.panel.showStatus();
  keepingFocus(chosen.panel.controls, () => chosen.panel.open());
  fitFigures(chosen.panel.element);
  showTrace();
  showTitle();
}

/** A bookmark's title tells it from the others. */
function showTitle() {
  const [{ title, panel }, run] = [chosenTab(), address.get("trace")];
  const own = [...address.entries].filter(
    ([name]) => !/^(set\.|trace|(tab|pin|only|preset|player|difficulty)$)/.test(name),
  );
  const isOdds = panel.element.id === "odds";
  const scenario = isOdds
    ? []
    : [
        address.get("preset") ?? settings.outline?.served,
        ...changes()
          .filter(({ place }) => place !== "preset")
          .map(({ text }) => text),
      ];
  const fields =
    panel === tabs[0].panel ? [] : own.map(([name, value]) => `${name.split(".").at(-1)}=${value}`);
  const about = [...scenario, ...fields, !isOdds && address.get("pin") && "against a pin"]
    .filter(Boolean)
    .join(", ");
  document.title = [run ? `Campaign ${run}` : title, about.slice(0, 160), "ufosim"]
    .filter(Boolean)
    .join(" · ");
}

byId("tabs").append(...tabs.map(({ opener }) => opener));
byId("panels").append(...tabs.map(({ panel }) => panel.element));
address.written = settings.loaded = showTitle;
address.onVisit(show);
server.watch(show);
show();
