export type * from "../contract";
export { CrewfloorError, channel, isCrewfloorError } from "../contract";
export type { Answered, AskInput, WaitOptions } from "./ask";
export { type Client, createClient, type OfficeClient } from "./create-client";
export { ConnectionError, isTransient } from "./errors";
export type { EventOptions, StreamStatus } from "./event-stream";
export type { Input, Output, PagePromise } from "./route-methods";
export type { CallOptions, ClientOptions, RetryPolicy } from "./transport";
export type { Handler, Work, WorkOptions } from "./work";
