/** A transaction's writes that have been sent and not waited for, so that the database works while the verb does. */
export class SentWrites {
  private readonly writes: Promise<unknown>[] = [];

  add(write: Promise<unknown>): void {
    // A query builder passes for a promise, and would run again each time that it was awaited.
    const once = Promise.resolve(write);
    once.catch(() => {});
    this.writes.push(once);
  }

  /** Ends only when they have. A write that fails makes every later statement fail, so its error is the one thrown. */
  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } finally {
      await Promise.allSettled(this.writes);
      await Promise.all(this.writes);
    }
  }
}
