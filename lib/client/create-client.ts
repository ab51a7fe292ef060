import type { Answer, StreamFrame } from "../contract";
import { type Answered, type AskInput, ask, awaitResponse, type WaitOptions } from "./ask";
import { type EventOptions, streamEvents } from "./event-stream";
import { type InstallationMethods, installationMethods, type OfficeMethods, officeMethods } from "./route-methods";
import { type CallOptions, type ClientOptions, createTransport } from "./transport";
import { type Handler, type WorkOptions, work } from "./work";

export interface OfficeClient extends OfficeMethods {
  /** Sends a question and waits for its outcome. */
  ask(input: AskInput, options?: CallOptions): Promise<Answered>;
  /** Waits for the outcome of a request that has been sent. */
  awaitResponse(messageId: string, input?: WaitOptions, options?: CallOptions): Promise<Answer>;
  /** The office's events, in order, with no gap and no repeat across lost connections and restarts. */
  events(options?: EventOptions): AsyncGenerator<StreamFrame, void>;
  /** Handles the caller's mail until `signal` aborts: claims it, keeps its lease, and answers or acknowledges it. */
  work(handler: Handler, options?: WorkOptions): Promise<void>;
}

export interface Client extends InstallationMethods {
  /** The server's address, with no trailing slash. */
  readonly url: string;
  /** The calls of one office, named by its slug or UUID. */
  office(office: string): OfficeClient;
}

export function createClient(options: ClientOptions = {}): Client {
  const transport = createTransport(options);
  return {
    ...installationMethods(transport),
    url: transport.url,
    office(office: string): OfficeClient {
      const methods = officeMethods(transport, office);
      return {
        ...methods,
        ask: (...args) => ask(methods, ...args),
        awaitResponse: (...args) => awaitResponse(methods, ...args),
        events: (...args) => streamEvents(transport, office, ...args),
        work: (...args) => work(methods, ...args),
      };
    },
  };
}
