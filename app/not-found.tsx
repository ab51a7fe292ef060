"use client";

import type { ReactNode } from "react";
import { NotFound } from "@/components/login/standalone-page";

export default function NotFoundPage(): ReactNode {
  return <NotFound title="No such page">Check the address.</NotFound>;
}
