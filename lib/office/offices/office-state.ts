import type { OfficeRow } from "@/db/schema";
import { DEFAULT_SETTINGS, type Office } from "@/lib/contract";
import type { OfficeState } from "../context";

export function officeState(row: OfficeRow): OfficeState {
  return { ...row, settings: { ...DEFAULT_SETTINGS, ...row.settings } };
}

export function officeView(office: OfficeState): Office {
  const { id, slug, name, description, status, settings, last_seq } = office;
  return { id, slug, name, description, status, settings, last_seq, created_at: office.created_at.toISOString() };
}
