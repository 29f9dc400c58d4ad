// The town's TOML. Each pause in the typing reloads the town, or shows why it cannot.
import { ThorpError } from "thorp";
import type { Game } from "../game/game";
import { newRecord, type Sources } from "../game/record";
import { CodeBox } from "../page/code-box";
import { button, find, make } from "../page/dom";
import { confirm } from "../page/notices";
import { afterLull } from "../page/timing";
import { causeOf } from "../page/words";

const LULL_MILLISECONDS = 800;
const FILE_AND_LINE = /^(.+?):(\d+):/;

interface Problem { text: string; file?: string; line?: number }

export class Editor {
  private readonly code = new CodeBox();
  private readonly picker = find("select", "edit-file");
  private problems: Problem[] = [];

  constructor(private readonly game: Game) {
    const applySoon = afterLull(LULL_MILLISECONDS, () => this.apply());
    this.code.area.addEventListener("input", () => {
      game.record.drafts[this.picker.value] = this.code.area.value;
      this.report("Reading your changes…", this.problems);
      applySoon();
    });
    this.picker.addEventListener("change", () => this.showFile());
    find("button", "edit-restart").addEventListener("click", () => void this.restart());
    game.onChange("opened", () => this.listFiles());
  }

  private get edited(): Sources {
    const { sources, drafts } = this.game.record;
    return { ...sources, files: { ...sources.files, ...drafts } };
  }

  private async listFiles(): Promise<void> {
    const paths = Object.keys(this.edited.files).filter((path) => path.endsWith(".toml"));
    const isBare = paths.length === 0;
    this.picker.replaceChildren(...paths.map((path) => make("option", { value: path }, path)));
    this.code.area.disabled = find("button", "edit-restart").disabled = isBare;
    this.showFile();
    this.report(isBare ? "This save came without its town's files." : "Change anything. The town follows as you type.", this.warnings());
    await this.apply();
  }

  /** What the importer of the town's maps was unsure of. */
  private warnings(): Problem[] {
    return this.game.town.facts.warnings.map(problemOfText);
  }

  private showFile(): void {
    this.code.show(this.edited.files[this.picker.value] ?? "");
    this.markProblem();
  }

  private async apply(): Promise<void> {
    const { record } = this.game;
    const sources = this.edited;
    if (Object.keys(record.drafts).length === 0) return;
    const isOvertaken = (): boolean =>
      record !== this.game.record || Object.entries(record.drafts).some(([path, text]) => sources.files[path] !== text);
    try {
      await this.game.reload(sources);
      const problems = (await this.game.town.problems()).map(problemOfText);
      if (isOvertaken()) return;
      record.drafts = {};
      this.report("Reloaded. The same people live on under your changes.", [...problems, ...this.warnings()]);
    } catch (error) {
      if (!isOvertaken()) this.reportRefusal(error);
    }
    this.game.announce("played");
  }

  private async restart(): Promise<void> {
    if (!(await confirm("Begin anew?", "Your files stay, but all that has happened in the town is lost.", "Begin anew", "Cancel"))) return;
    await this.game.open(newRecord(this.edited)).catch((error: unknown) => this.reportRefusal(error));
  }

  private reportRefusal(error: unknown): void {
    const where = error instanceof ThorpError ? { file: error.file, line: error.line } : {};
    this.report("Not reloaded. The town goes on as it was.", [{ ...where, text: causeOf(error) }]);
  }

  private report(status: string, problems: Problem[]): void {
    this.problems = problems;
    find("p", "edit-status").textContent = status;
    find("div", "edit-problems").replaceChildren(...problems.map((problem) => button(problem.text, () => this.goTo(problem), { class: "bad" })));
    this.markProblem();
  }

  private markProblem(): void {
    this.code.mark(this.problems.find(({ file }) => file === this.picker.value)?.line);
  }

  private goTo({ file, line }: Problem): void {
    if (line === undefined || ![...this.picker.options].some(({ value }) => value === file)) return;
    this.picker.value = file ?? "";
    this.showFile();
    this.code.mark(line);
    this.code.select(line);
  }
}

function problemOfText(text: string): Problem {
  const found = FILE_AND_LINE.exec(text);
  return found ? { text, file: found[1], line: Number(found[2]) } : { text };
}
