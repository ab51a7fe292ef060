import type { ReactNode } from "react";
import { RoomPage } from "@/components/rooms/room-page";

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  return <RoomPage id={(await params).id} />;
}
