import type { z } from "zod";
import {
  type Contract,
  OFFICE,
  type Page,
  type PathParams,
  ROUTE_OUTLINES,
  type RouteName,
  type RouteOutline,
} from "../contract";
import { type Bytes, type CallOptions, callRoute, type RouteCall, type Transport } from "./transport";

/** What a route takes: its body, or else its query. */
export type Input<Name extends RouteName> = Contract[Name] extends { body: infer Schema } | { query: infer Schema }
  ? z.input<Schema>
  : never;

/** What a route gives. One that does not answer in JSON gives the `Response`, unread. */
export type Output<Name extends RouteName> = Contract[Name] extends { response: infer Schema }
  ? z.output<Schema> | (Contract[Name] extends { mayBeEmpty: true } ? null : never)
  : Response;

/** `await` it for one page, or `for await` it for the items of that page and of every page after. */
export type PagePromise<Result extends Page<unknown>> = Promise<Result> & AsyncIterable<Result["data"][number]>;

/** A job is also named by its number. */
type Ids<Names extends string[]> = { [Index in keyof Names]: Names[Index] extends "jobId" ? string | number : string };

type Rest<Name extends RouteName> = [Input<Name>] extends [never]
  ? [options?: CallOptions]
  : Record<never, never> extends Input<Name>
    ? [input?: Input<Name>, options?: CallOptions]
    : [input: Input<Name>, options?: CallOptions];

type Sent<Name extends RouteName> = Contract[Name] extends { upload: true } ? [bytes: Bytes] : [];

type Returned<Result> = [Result] extends [Page<unknown>] ? PagePromise<Result> : Promise<Result>;

type Below<Name extends RouteName> = Contract[Name]["path"] extends `${typeof OFFICE}${infer Path}` ? Path : never;

export type OfficeMethods = {
  [Name in RouteName as [Below<Name>] extends [never] ? never : Name]: (
    ...args: [...Ids<PathParams<Below<Name>>>, ...Sent<Name>, ...Rest<Name>]
  ) => Returned<Output<Name>>;
};

export type InstallationMethods = {
  [Name in Exclude<RouteName, keyof OfficeMethods>]: (
    ...args: [...Ids<PathParams<Contract[Name]["path"]>>, ...Rest<Name>]
  ) => Returned<Output<Name>>;
};

export function installationMethods(transport: Transport): InstallationMethods {
  return methodsFor(transport, (spec) => !spec.path.startsWith(OFFICE), []) as InstallationMethods;
}

export function officeMethods(transport: Transport, office: string): OfficeMethods {
  return methodsFor(transport, (spec) => spec.path.startsWith(OFFICE), [office]) as OfficeMethods;
}

function methodsFor(transport: Transport, wanted: (spec: RouteOutline) => boolean, bound: string[]): object {
  const routes = (Object.entries(ROUTE_OUTLINES) as [RouteName, RouteOutline][]).filter(([, spec]) => wanted(spec));
  return Object.fromEntries(routes.map(([name, spec]) => [name, methodFor(transport, name, spec, bound)]));
}

function methodFor(
  transport: Transport,
  name: RouteName,
  spec: RouteOutline,
  bound: string[],
): (...args: unknown[]) => Promise<unknown> {
  const idCount = spec.path.split(":").length - 1;
  return (...args) => {
    const all = [...bound, ...args];
    const bytes = spec.upload && new Blob(all.splice(idCount, 1) as [string]);
    const [input, options] = (spec.body || spec.query ? all.slice(idCount) : [undefined, all[idCount]]) as [
      object | undefined,
      CallOptions | undefined,
    ];
    const call: RouteCall = { name, ids: all.slice(0, idCount) as RouteCall["ids"], input, bytes };
    const result = callRoute(transport, call, options);
    if (!spec.paged) return result;

    async function* items(): AsyncGenerator<unknown> {
      let page = (await result) as Page<unknown>;
      yield* page.data;
      while (page.next_cursor) {
        const next = { ...call, input: { ...input, cursor: page.next_cursor } };
        page = (await callRoute(transport, next, options)) as Page<unknown>;
        yield* page.data;
      }
    }
    return Object.assign(result, { [Symbol.asyncIterator]: items });
  };
}
