// How the town fares, as a table that can set now beside an earlier time.
import { REPUTES } from "../content/play";
import type { Ledger } from "../game/answers";
import type { Game } from "../game/game";
import { make } from "../page/dom";
import { dateOf, percent, signed, whole } from "../page/words";

export interface Report extends Ledger { date: string; repute: number }

interface Measure { name: string; of: (report: Report) => number; shown: (value: number) => string; isBad?: true }

const MEASURES: Measure[] = [
  { name: "Opinion of you", of: (report) => report.repute, shown: signed },
  { name: "Treasury", of: (report) => report.accounts.treasury, shown: whole },
  { name: "Contentment", of: (report) => report.contentment, shown: percent },
  { name: "Hunger", of: (report) => report.hunger, shown: percent, isBad: true },
  { name: "Residents", of: (report) => report.residents, shown: whole },
  { name: "Houses", of: (report) => report.houses, shown: whole },
  { name: "Homeless", of: (report) => report.homeless, shown: whole, isBad: true },
];

export async function takeReport(game: Game): Promise<Report> {
  const ledger = await game.answers.ledger();
  return { ...ledger, date: dateOf(game.town), repute: await game.answers.repute(ledger) };
}

export const reputeOf = ({ repute }: Report): string => REPUTES.find(({ upTo }) => repute <= upTo)?.word ?? "unknown";

export function ledgerRows(now: Report, before?: Report): HTMLElement[] {
  const rows = MEASURES.map((measure) => make("tr", {}, make("th", { scope: "row" }, measure.name), ...cellsOf(measure, now, before)));
  if (!before) return rows;
  return [make("tr", {}, make("td", {}), make("th", { scope: "col" }, `Before (${before.date})`), make("th", { scope: "col" }, "Now")), ...rows];
}

function cellsOf({ of, shown, isBad }: Measure, now: Report, before?: Report): HTMLElement[] {
  const text = shown(of(now));
  if (!before) return [make("td", {}, text)];
  const earlier = make("td", {}, shown(of(before)));
  if (earlier.textContent === text) return [earlier, make("td", {}, text)];
  const hasRisen = of(now) > of(before);
  return [earlier, make("td", { class: hasRisen === Boolean(isBad) ? "bad" : "good" }, `${hasRisen ? "▲" : "▼"} ${text}`)];
}
