// The running town, which the panels share. It can be replaced under them, and their listeners follow.
import { type EventKind, openTown, type Town, type TownEvent } from "thorp";
import { BUSY_HOUR, FIRST_COINS, PLAYER, PLAYER_NAMES, PLAYER_OFFICE } from "../content/play";
import { showLoading, showProgress } from "../page/loading";
import { warn } from "../page/notices";
import { until } from "../page/timing";
import type { TownScene } from "../scene/scene";
import { Answers } from "./answers";
import { type GameRecord, newRecord, type Sources } from "./record";

const SEED = 815;
/** Of the progress bar. The rest is for the scenery and the first morning. */
const OPENING_SHARE = 0.8;

/** Another town has been opened; this one has new files or buildings; the player has done something worth saving. */
type Change = "opened" | "altered" | "played";

export class Game {
  record: GameRecord = newRecord({ mods: [], files: {} });
  private running?: Town;
  private hasFailed = false;
  private turns: Promise<unknown> = Promise.resolve();
  private readonly eventListeners: ((event: TownEvent) => void)[] = [];
  private readonly changes = new EventTarget();

  constructor(readonly scene: TownScene) {}

  get town(): Town {
    if (!this.running) throw new Error("No town is open.");
    return this.running;
  }

  get answers(): Answers {
    return new Answers(this.town);
  }

  onEvent(kind: EventKind, listener: (event: TownEvent) => unknown): void {
    this.eventListeners.push((event) => event.kind === kind && listener(event));
  }

  onChange(change: Change, listener: () => unknown): void {
    this.changes.addEventListener(change, listener);
  }

  announce(change: Change): void {
    this.changes.dispatchEvent(new Event(change));
  }

  /** If it throws, the town that was running still is. */
  open(record: GameRecord): Promise<void> {
    return this.inTurn(async () => {
      showLoading(true);
      try {
        await this.replaceTown(await this.prepare(record), record);
      } finally {
        showLoading(!this.running);
      }
      this.announce("opened");
    });
  }

  /** Keeps the people. If it throws, nothing has changed. */
  reload(sources: Sources): Promise<void> {
    const { record } = this;
    return this.inTurn(async () => {
      if (record !== this.record) return; // Those files were another town's.
      await this.town.reload(sources);
      record.sources = sources;
      await this.scene.show(this.town, PLAYER);
      this.announce("altered");
    });
  }

  snapshot(): Promise<GameRecord> {
    return this.inTurn(async () => ({ ...this.record, save: await this.town.save() }));
  }

  /** Resolves when the skip that `begin` asks for has ended or been stopped. */
  async skip(begin: (town: Town) => Promise<unknown>, onProgress: (share: number) => void): Promise<void> {
    const { town } = this;
    const earlierEnd = town.clock.skipEnd;
    await begin(town);
    await until(() => {
      const { seconds, skipping, skipStart, skipEnd } = town.clock;
      if (skipping && skipEnd > skipStart) onProgress((seconds - skipStart) / (skipEnd - skipStart));
      return this.hasFailed || town !== this.running || (skipEnd !== earlierEnd && !skipping);
    });
  }

  /** Opening, reloading and saving go one at a time, so that a save never pairs one town with another's files. */
  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.turns.then(work);
    this.turns = result.catch(() => undefined);
    return result;
  }

  private async prepare({ sources, save }: GameRecord): Promise<Town> {
    showProgress(0);
    const town = await openTown({ ...sources, save, seed: SEED, onProgress: (share) => showProgress(share * OPENING_SHARE) });
    try {
      await this.scene.show(town, PLAYER);
      return town;
    } catch (error) {
      if (this.running) await this.scene.show(this.running, PLAYER);
      town.close();
      throw error;
    }
  }

  private async replaceTown(town: Town, record: GameRecord): Promise<void> {
    this.running?.close();
    this.running = town;
    this.hasFailed = false;
    this.record = { ...record, save: undefined };
    town.on("*", (event) => this.eventListeners.forEach((listener) => listener(event)));
    town.on("failure", (error) => {
      this.hasFailed = true;
      warn("The town has stopped. Reload the page to go on from its last save.", error);
    });
    if (!record.save) await this.beginPlay();
  }

  private async beginPlay(): Promise<void> {
    await this.town.setFact({ who: PLAYER, topic: "money", value: FIRST_COINS });
    const hasOffice = (await this.answers.offices()).some(({ office }) => office === PLAYER_OFFICE);
    await this.town.setFact({ who: PLAYER, topic: "name", key: hasOffice ? PLAYER_NAMES.inOffice : PLAYER_NAMES.otherwise });
    if (hasOffice) await this.town.appoint({ who: PLAYER, office: PLAYER_OFFICE });
    if (this.town.clock.hour >= BUSY_HOUR || this.town.facts.hours <= BUSY_HOUR) return;
    await this.skip(
      (town) => town.skipToHour({ hour: BUSY_HOUR }),
      (share) => showProgress(OPENING_SHARE + share * (1 - OPENING_SHARE)),
    );
  }
}
