// The jarl's orders, and how the town answers them.
import type { Town } from "thorp";
import { FEAST, POLICIES, SKIPS, WAITS } from "../content/play";
import type { Game } from "../game/game";
import { button, find, make, refill, setText } from "../page/dom";
import { tell, warn } from "../page/notices";
import type { Tabs } from "../page/tabs";
import { percent } from "../page/words";
import { ledgerRows, type Report, reputeOf, takeReport } from "./ledger";
import { passTime } from "./skipping";

const REFRESH_MILLISECONDS = 2000;
const POLICY_STEP = 0.05;

export class Rule {
  private before?: Report;

  constructor(private readonly game: Game, tabs: Tabs) {
    find("div", "orders").append(
      button("Call a feast", () => this.callFeast()),
      ...SKIPS.map(({ name, days, years }) =>
        button(name, () => this.skip((town) => town.skip({ seconds: (days + years * town.facts.days_per_year) * town.facts.day_seconds }))),
      ),
      ...WAITS.map(({ name, shareOfDay }) => button(name, () => this.skip((town) => town.skipToHour({ hour: shareOfDay * town.facts.hours })))),
    );
    game.onEvent("gathering_began", ({ text }) => text === FEAST && tell("The feast is laid, and people are on their way to it."));
    game.onChange("altered", () => this.offerPolicies());
    game.onChange("opened", () => {
      this.before = undefined;
      return this.offerPolicies();
    });
    tabs.keepFresh("rule", () => this.refresh(), REFRESH_MILLISECONDS);
  }

  private async offerPolicies(): Promise<void> {
    const { variables } = await this.game.answers.ledger();
    const sliders = POLICIES.flatMap(({ key, name }) => (variables[key] === undefined ? [] : this.sliderFor(key, name, variables[key])));
    find("div", "policies").replaceChildren(...sliders);
  }

  private sliderFor(key: string, name: string, value: number): HTMLElement {
    const slider = make("input", { type: "range", min: "0", max: "1", step: String(POLICY_STEP), value: String(value), "aria-label": name });
    const shown = make("output", { "aria-hidden": "true" });
    const showValue = (): void => void (shown.textContent = slider.ariaValueText = percent(slider.valueAsNumber));
    showValue();
    slider.addEventListener("input", showValue);
    slider.addEventListener("change", async () => {
      await this.game.town.setVariable({ key, value: slider.valueAsNumber });
      this.game.announce("played");
    });
    return make("label", {}, name, slider, shown);
  }

  private async callFeast(): Promise<void> {
    try {
      await this.game.town.gather({ key: FEAST });
      this.game.announce("played");
    } catch (error) {
      warn(`A feast needs a [[gathering]] with the key "${FEAST}" in the town's files.`, error);
    }
  }

  private async skip(begin: (town: Town) => Promise<unknown>): Promise<void> {
    const before = await takeReport(this.game);
    await passTime(this.game, begin);
    this.before = before;
    await this.refresh();
  }

  private async refresh(): Promise<void> {
    const now = await takeReport(this.game);
    const was = this.before && reputeOf(this.before) !== reputeOf(now) ? `You were ${reputeOf(this.before)}. ` : "";
    setText(find("h2", "ledger-title"), this.before ? "How the town answered" : "The ledger");
    setText(find("p", "repute"), `${was}You are ${reputeOf(now)}.`);
    refill(find("table", "ledger"), ledgerRows(now, this.before));
  }
}
