// Numbers and keys, as a player reads them.
import type { Town } from "thorp";

const MINUTES_IN_HOUR = 60;

export const spaced = (key: string): string => key.replaceAll("_", " ");
export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const amount = (value: number): string => String(Math.round(value * 10) / 10);
export const whole = (value: number): string => String(Math.round(value));
export const percent = (share: number): string => `${whole(share * 100)}%`;
export const signed = (value: number): string => (Math.round(value) > 0 ? "+" : "") + whole(value);
export const coins = (value: number): string => `${amount(value)} ${amount(value) === "1" ? "coin" : "coins"}`;
export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function timeOfDay(hour: number): string {
  const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, "0");
  return `${twoDigits(hour)}:${twoDigits((hour % 1) * MINUTES_IN_HOUR)}`;
}

export function dateOf(town: Town): string {
  return `Day ${whole(town.clock.day + 1)}, ${timeOfDay(town.clock.hour)}`;
}
