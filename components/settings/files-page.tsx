"use client";

import { useQuery } from "@tanstack/react-query";
import { Paperclip } from "lucide-react";
import type { ReactNode } from "react";
import { ListSearch, useListSearch } from "@/components/history/list-search";
import { Fetched } from "@/components/page/fetched";
import { CARD, Panel, RowList } from "@/components/page/panel";
import { RowsSkeleton } from "@/components/page/skeletons";
import { ShowMore, usePages } from "@/components/page/use-pages";
import { ActionButton } from "@/components/ui/action-button";
import { Empty } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { StoredFile } from "@/lib/contract";
import { fileName, formatBytes } from "@/lib/dashboard/format";
import { useAccess, useCanDecide, useMembers, useOffice } from "@/lib/dashboard/office-context";
import { saveDownload } from "@/lib/dashboard/save-download";

/** Attaching a file has no event of its own, and nor does another's upload for someone who cannot read it. */
const WHILE_OPEN = { refetchInterval: 15_000, gcTime: 0 };

export function FilesPage(): ReactNode {
  const { api, queries } = useOffice();
  const q = useListSearch();
  const files = usePages(queries.key("files", "list", q), (cursor) => api.listFiles({ q, cursor }), WHILE_OPEN);
  return (
    <Panel title="Files" description={useStorageInWords()}>
      <ListSearch label="Search files" noun="file" total={files.total} />
      <Fetched query={files} skeleton={<RowsSkeleton />}>
        {(list) =>
          list.length === 0 ? (
            <Empty icon={Paperclip} title={q ? "None matches" : "No files"} className={CARD}>
              Attachments, whole patches and the logs of checks are listed here.
            </Empty>
          ) : (
            <RowList label="Files">
              {list.map((file) => (
                <FileRow key={file.id} file={file} />
              ))}
            </RowList>
          )
        }
      </Fetched>
      <ShowMore pages={files} />
    </Panel>
  );
}

function useStorageInWords(): string {
  const { api, queries, office } = useOffice();
  const { data } = useQuery({ ...queries.of("files", ["size"], () => api.listFiles({ limit: 1 })), ...WHILE_OPEN });
  const limit = office.settings.max_file_storage_mb;
  if (!useAccess("admin")) return "What you have uploaded.";
  if (!data) return "All that the office holds.";
  return `The office holds ${formatBytes(data.total_bytes)}${limit === null ? "" : ` of ${limit.toLocaleString("en")} MiB`}.`;
}

function FileRow({
  file: { id, size, uploaded_by, created_at, expires_at, ...file },
}: {
  file: StoredFile;
}): ReactNode {
  const { api, me } = useOffice();
  const name = fileName(file.name);
  const uploader = useMembers().find((member) => member.id === uploaded_by);
  const [own, attached, admin] = [uploaded_by === me.id, expires_at === null, useAccess("admin")];
  const deletable = useCanDecide() && (admin || (own && !attached));
  const loss = attached
    ? "Whatever it is attached to can no longer give it"
    : "A draft that has it cannot be sent with it";
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-4 py-3">
      <div className="min-w-0 flex-1 basis-56 [overflow-wrap:anywhere]">
        <bdi className="font-medium">{name}</bdi>
        <p className="text-muted text-xs">
          {[formatBytes(size), uploader?.handle, !attached && "not attached"].filter(Boolean).join(" · ")} ·{" "}
          <Time at={created_at} />
        </p>
      </div>
      <div className="flex gap-2">
        {(own || attached) && <ActionButton run={() => saveDownload(api.getFile(id), name)}>Download</ActionButton>}
        {deletable && (
          <ActionButton
            run={() => api.deleteFile(id)}
            confirm={{ title: "Delete this file?", action: "Delete", affects: `${name} goes for good. ${loss}.` }}
          >
            Delete
          </ActionButton>
        )}
      </div>
    </li>
  );
}
