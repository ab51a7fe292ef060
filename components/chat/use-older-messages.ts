import { type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { joinOlder, type LogFilters, logKey, type MessageLog, readLogPage } from "@/lib/dashboard/message-log";
import { useOffice } from "@/lib/dashboard/office-context";
import { useAction } from "@/lib/dashboard/use-action";

/** Reads the page at a cursor, and puts it before what the log holds. */
export function useOlderMessages(filters: LogFilters): UseMutationResult<void, Error, string> {
  const link = useOffice();
  const cache = useQueryClient();
  return useAction(
    async (cursor: string) => {
      const page = await readLogPage(link, filters, cursor);
      // If the log was read afresh meanwhile, this page no longer adjoins it.
      cache.setQueryData<MessageLog>(logKey(link.slug, filters), (log) =>
        log?.older === cursor ? joinOlder(log, page) : log,
      );
    },
    { inline: true },
  );
}
