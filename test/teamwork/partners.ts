import type { Input } from "@/lib/client";
import type { Actor, TestOffice, TestServer } from "../harness";

type Terms = Omit<Input<"setPolicy">, "can_collaborate_with">;

export interface Company extends TestOffice {
  /** Its one agent, whose role is "Liaison". */
  liaison: Actor;
  /** That agent as its partner writes it. */
  address: string;
}

/** Two offices that list each other: `ann` works in the first, and `bob` in the second. */
export async function partners(server: TestServer, terms: [Terms?, Terms?] = []): Promise<[Company, Company]> {
  const offices = [await server.office(), await server.office()];
  const companies: Company[] = [];
  for (const [i, office] of offices.entries()) {
    await office.lead.setPolicy({ can_collaborate_with: [offices[1 - i].slug], ...terms[i] });
    const liaison = await office.agent(["ann", "bob"][i], { role: "Liaison" });
    companies.push({ ...office, liaison, address: `${office.slug}/${liaison.handle}` });
  }
  return companies as [Company, Company];
}
