import type { ReactNode } from "react";
import { ThreadPage } from "@/components/history/thread-page";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <ThreadPage id={(await params).id} />;
}
