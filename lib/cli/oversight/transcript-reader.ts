import type { CallOptions, OfficeClient } from "@/lib/client";
import { LIMITS, type TranscriptEntry, type Turn } from "@/lib/contract";

/** Told of each turn's start and end, and of each change to an entry, once and in order. */
export interface TranscriptListener {
  started(turn: Turn): void;
  /** Its `text` is only what is new, and `text_start` says how much came before. */
  added(turn: Turn, entry: TranscriptEntry): void;
  ended(turn: Turn): void;
}

interface Seen {
  length: number;
  /** What else can change about an entry. */
  state: string;
}

/** Reads an agent's turns from its latest one on. A read that fails loses nothing: the next goes on from the same place. */
export class TranscriptReader {
  private turn: Turn | undefined;
  private hasEnded = false;
  private hasBegun = false;
  private revision: number | undefined;
  private readonly seen = new Map<number, Seen>();

  constructor(
    private readonly office: OfficeClient,
    private readonly agentId: string,
    private readonly listener: TranscriptListener,
    private readonly options: CallOptions,
  ) {}

  get hasTurn(): boolean {
    return this.turn !== undefined;
  }

  async read(): Promise<void> {
    if (this.turn && !this.hasEnded && !(await this.readTurn(await this.office.getTurn(this.turn.id, this.options))))
      return;
    for (const turn of await this.newTurns()) {
      this.turn = turn;
      this.hasEnded = false;
      this.revision = undefined;
      this.seen.clear();
      this.listener.started(turn);
      if (!(await this.readTurn(turn))) return;
    }
  }

  /** Oldest first. Each comes with its prompt, so they are read one at a time. */
  private async newTurns(): Promise<Turn[]> {
    const turns: Turn[] = [];
    for await (const turn of this.office.listTurns({ agent: this.agentId, limit: 1 }, this.options)) {
      if (turn.id === this.turn?.id) break;
      turns.unshift(turn);
      if (!this.hasBegun) break;
    }
    this.hasBegun = true;
    return turns;
  }

  /** Says whether the turn is over. Its status was read before its entries, so none is missed at the end. */
  private async readTurn(turn: Turn): Promise<boolean> {
    // After the first read, a long text is not fetched whole each time that it grows.
    const query = { changed_after: this.revision, brief: this.revision !== undefined, limit: LIMITS.page };
    const pages = this.office.getTranscript(turn.id, query, this.options);
    const { revision } = await pages;
    for await (const entry of pages) await this.pass(turn, entry);
    this.revision = revision;
    this.hasEnded = turn.status !== "live";
    if (this.hasEnded) this.listener.ended(turn);
    return this.hasEnded;
  }

  private async pass(turn: Turn, brief: TranscriptEntry): Promise<void> {
    const { number } = brief;
    const { length = 0, state } = this.seen.get(number) ?? {};
    const isWhole = brief.text_start <= length && Buffer.byteLength(brief.input ?? "") >= brief.input_bytes;
    const entry = isWhole
      ? brief
      : ((await this.office.getTranscript(turn.id, { number }, this.options)).data[0] ?? brief);

    const text = entry.text.slice(Math.max(0, length - entry.text_start));
    const now = JSON.stringify([entry.title, entry.input_bytes, entry.status, entry.exit_code]);
    this.seen.set(number, { length: length + text.length, state: now });
    if (text || now !== state) this.listener.added(turn, { ...entry, text, text_start: length });
  }
}
