// One person's page: their reasons, their opinions, their family tree and their story.
import { PLAYER } from "../content/play";
import type { Answers, Biography, Entry, Explanation, Life, Named, Opinion, Relative } from "../game/answers";
import { button, type Child, make } from "../page/dom";
import { capital, signed, spaced, whole } from "../page/words";

const MOST_OPTIONS = 3;
const OPINIONS_AT_EACH_END = 3;
const DAYS_IN_YEAR = 365;
const FATES = { here: "", dead: ", dead", left: ", gone" };

export type Visit = (key: string) => unknown;

export const linkTo = ({ key, name }: Named, visit: Visit): HTMLElement => button(name, () => visit(key), { class: "link", "data-key": key });

const heading = (text: string): HTMLElement => make("h3", {}, text);
const lines = (items: Child[][]): HTMLElement => make("ul", { class: "lines" }, ...items.map((item) => make("li", {}, ...item)));

/** The dead and the departed have only a family and a story. */
export async function describe(answers: Answers, biography: Biography, visit: Visit): Promise<HTMLElement[]> {
  const { key, name, age, state } = biography;
  const title = make("h2", {}, name, make("small", {}, `, ${whole(age)}${FATES[state]}`));
  const past = [heading("Family"), familyTree(biography, visit), heading("Story"), story(biography)];
  if (state !== "here" || key === PLAYER) return [title, ...past];
  const [life, explanation, opinion] = await Promise.all([answers.life(key), answers.explain(key), answers.opinionOfPlayer(key)]);
  return [title, summary(life), ...reasons(explanation), ...opinions(life, opinion, visit), ...past];
}

function summary({ job_name, home_name, traits, statuses }: Life): HTMLElement {
  const parts = [job_name, home_name && `lives at ${home_name}`, traits.map(spaced).join(", "), ...statuses.map(({ name }) => name)];
  return make("p", { class: "quiet" }, parts.flatMap((part) => (part ? `${capital(part)}.` : [])).join(" "));
}

function reasons({ doing, chosen_because, options = [] }: Explanation): HTMLElement[] {
  const passedOver = options.slice(1, 1 + MOST_OPTIONS).map(({ activity_name, lost_because = "" }) => [
    `Chose not to ${activity_name}`,
    make("small", {}, capital(lost_because)),
  ]);
  return [heading("Reasons"), lines([[capital(doing), make("small", {}, capital(chosen_because ?? ""))], ...passedOver])];
}

function opinions(life: Life, ofPlayer: number, visit: Visit): HTMLElement[] {
  const others = life.opinions.filter(({ of }) => of.key !== PLAYER);
  const strongest = others.filter((_, index) => index < OPINIONS_AT_EACH_END || index >= others.length - OPINIONS_AT_EACH_END);
  const why = (opinion?: Opinion): HTMLElement =>
    make("small", {}, (opinion?.reasons ?? []).map(({ reason, amount }) => `${spaced(reason)} ${signed(amount)}`).join(", "));
  const score = (value: number): HTMLElement => make("span", { class: value < 0 ? "bad" : "good" }, ` ${signed(value)}`);
  const you = ["You", score(ofPlayer), why(life.opinions.find(({ of }) => of.key === PLAYER))];
  return [heading("Opinions"), lines([you, ...strongest.map((each) => [linkTo(each.of, visit), score(each.opinion), why(each)])])];
}

function familyTree({ parents, spouses, siblings, children }: Biography, visit: Visit): HTMLElement {
  const branch = (tie: string, kin: Relative[] = []): HTMLElement[] =>
    kin.map((relative) => {
      const further = [...branch("their parent", relative.parents), ...branch("their child", relative.children)];
      const note = make("small", {}, ` ${tie}, ${whole(relative.age)}${FATES[relative.state]}`);
      return make("li", {}, linkTo(relative, visit), note, ...(further.length > 0 ? [make("ul", {}, ...further)] : []));
    });
  const kin = [...branch("parent", parents), ...branch("spouse", spouses), ...branch("sibling", siblings), ...branch("child", children)];
  return kin.length > 0 ? make("ul", { class: "tree", "aria-label": "Family tree" }, ...kin) : make("p", { class: "quiet" }, "No kin in this town.");
}

function story({ entries }: Biography): HTMLElement {
  const when = ({ day }: Entry): string => {
    const years = Math.round(-day / DAYS_IN_YEAR);
    if (day >= 0) return `Day ${whole(day + 1)}`;
    return years > 1 ? `${whole(years)} years before you came` : "Not long before you came";
  };
  if (entries.length === 0) return make("p", { class: "quiet" }, "The chronicle has nothing on them yet.");
  return lines(entries.map((entry) => [make("small", {}, when(entry)), entry.text]));
}
