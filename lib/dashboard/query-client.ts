import { QueryClient } from "@tanstack/react-query";
import { isTransient } from "@/lib/client";

export function createQueryClient(): QueryClient {
  return new QueryClient({
    defaultOptions: {
      // Events say what is stale. The server is often on this machine, so `navigator.onLine` says nothing about it.
      queries: {
        staleTime: Number.POSITIVE_INFINITY,
        networkMode: "always",
        retry: (failures, error) => isTransient(error) && failures < 3,
      },
      mutations: { networkMode: "always" },
    },
  });
}
