/** Random numbers from a key, so that a house or a person looks the same at every visit. */
export class Dice {
  private state = 2166136261;

  constructor(key: string) {
    for (let index = 0; index < key.length; index++) this.state = Math.imul(this.state ^ key.charCodeAt(index), 16777619);
  }

  /** Mulberry32. */
  between(least: number, most: number): number {
    this.state = (this.state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(this.state ^ (this.state >>> 15), 1 | this.state);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return least + (((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * (most - least);
  }

  chance(share: number): boolean {
    return this.between(0, 1) < share;
  }

  pick<T>(choices: readonly [T, ...T[]]): T {
    return choices[Math.floor(this.between(0, choices.length))] ?? choices[0];
  }
}
