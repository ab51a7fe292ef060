import type { ReactNode } from "react";
import { OfficeShell } from "@/components/shell/office-shell";

interface Props {
  params: Promise<{ slug: string }>;
  children: ReactNode;
}

export default async function OfficeLayout({ params, children }: Props): Promise<ReactNode> {
  const { slug } = await params;
  return (
    <OfficeShell key={slug} slug={slug}>
      {children}
    </OfficeShell>
  );
}
