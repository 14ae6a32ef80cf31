// What the live page runs: three tabs, one of them shown.

import { button, byId } from "../../render/html/assets/dom.js";
import { fitFigures } from "../../render/html/assets/figure.js";
import { address } from "./address.js";
import { CalculatorTab } from "./calculator.js";
import { CampaignTab } from "./campaign.js";
import { GAME, oddsForm, selectorForm } from "./forms.js";
import { chosenScenario } from "./settings.js";

const tabs = Object.entries({
  Campaign: new CampaignTab(),
  "Selector lab": new CalculatorTab("selector", selectorForm, {
    context: () => ({ scenario: chosenScenario() }),
  }),
  "Battle odds": new CalculatorTab("odds", oddsForm, { mode: GAME }),
}).map(([title, panel]) => ({ panel, opener: button(title, () => showTab(panel.element.id)) }));

/** @param {string | undefined} name */
function showTab(name) {
  const chosen = tabs.find(({ panel }) => panel.element.id === name) ?? tabs[0];
  for (const tab of tabs) {
    tab.panel.element.hidden = tab !== chosen;
    tab.opener.setAttribute("aria-current", `${tab === chosen}`);
  }
  address.set("tab", chosen === tabs[0] ? undefined : name);
  chosen.panel.showStatus();
  chosen.panel.open();
  fitFigures(chosen.panel.element);
}

byId("tabs").append(...tabs.map(({ opener }) => opener));
byId("panels").append(...tabs.map(({ panel }) => panel.element));
showTab(address.get("tab"));
