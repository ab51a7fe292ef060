/** Carries short texts to every instance, the sender included, at best effort. */
export interface Relay {
  /** The most that one text may weigh. */
  maxBytes: number;
  publish(text: string): Promise<void>;
  /** Whether it is listening now. */
  connected(): boolean;
  close(): Promise<void>;
}

export interface RelayListener {
  onText(text: string): void;
  /** Called each time that listening begins, since something may have been missed before. */
  onConnect(): void;
}

export const CHANNEL = "crewfloor";
