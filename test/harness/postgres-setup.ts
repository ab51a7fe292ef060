import type { TestProject } from "vitest/node";
import { startPostgres } from "../services/postgres";

declare module "vitest" {
  interface ProvidedContext {
    postgresUrl?: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const postgres = await startPostgres();
  project.provide("postgresUrl", postgres.url);
  return postgres.close;
}
