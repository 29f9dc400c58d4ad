// Waiting, and work that is repeated.

const POLL_MILLISECONDS = 50;

const sleep = (milliseconds: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function until(isDone: () => boolean): Promise<void> {
  while (!isDone()) await sleep(POLL_MILLISECONDS);
}

/** The pause begins when the work ends, so a slow machine never has two rounds at once. */
export function repeat(milliseconds: number, work: () => unknown): void {
  const round = async (): Promise<void> => {
    try {
      await work();
    } catch (error) {
      // The town may have been replaced, or the person gone, between two questions. The next round starts over.
      console.debug(error);
    }
    setTimeout(() => void round(), milliseconds);
  };
  void round();
}

/** Gives a function that does the work once calls to it have stopped for so long. */
export function afterLull(milliseconds: number, work: () => unknown): () => void {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(work, milliseconds);
  };
}
