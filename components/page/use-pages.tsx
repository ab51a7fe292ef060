import { keepPreviousData, type QueryKey, type UseInfiniteQueryResult, useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Page } from "@/lib/contract";

export type Pages<Item> = UseInfiniteQueryResult<Item[]>;

/** A paged list as one array. When the key changes, the old list stays until the new one has been read. */
export function usePages<Item>(queryKey: QueryKey, read: (cursor?: string) => Promise<Page<Item>>): Pages<Item> {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor ?? undefined,
    select: ({ pages }) => pages.flatMap((page) => page.data),
    placeholderData: keepPreviousData,
  });
}

export function ShowMore({ pages }: { pages: Pages<unknown> }): ReactNode {
  if (!pages.hasNextPage) return null;
  return (
    <Button
      variant="ghost"
      className="self-center"
      busy={pages.isFetchingNextPage}
      onClick={() => pages.fetchNextPage()}
    >
      {pages.isFetchNextPageError ? "That failed. Try again" : "Show more"}
    </Button>
  );
}
