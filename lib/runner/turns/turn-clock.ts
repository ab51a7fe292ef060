/** Counts down a turn's time limit. It stands still while a person is being waited for. */
export class TurnClock {
  private timer: NodeJS.Timeout | undefined;
  private resumedAt = 0;
  private holds = 1;

  constructor(
    private remainingMs: number | null,
    private readonly onExpiry: () => void,
  ) {
    this.resume();
  }

  hold(): void {
    if (this.holds++ > 0 || this.remainingMs === null) return;
    clearTimeout(this.timer);
    this.remainingMs -= performance.now() - this.resumedAt;
  }

  resume(): void {
    if (--this.holds > 0 || this.remainingMs === null) return;
    this.resumedAt = performance.now();
    this.timer = setTimeout(this.onExpiry, Math.max(0, this.remainingMs));
  }
}
