import { FilePage, FileQuery, StoredFile, UploadQuery } from "../files";
import { LIMITS } from "../limits";
import { defineRoutes, OFFICE } from "../route";

export const fileRoutes = defineRoutes({
  uploadFile: {
    method: "POST",
    path: `${OFFICE}/files`,
    summary: `Stores a file of up to ${LIMITS.fileBytes / 2 ** 20} MiB. It is deleted after a day unless it is attached to something.`,
    query: UploadQuery,
    upload: true,
    response: StoredFile,
    creates: true,
    idempotent: true,
  },
  listFiles: {
    method: "GET",
    path: `${OFFICE}/files`,
    summary: "Lists the files that the caller uploaded. An admin gets all of the office's.",
    query: FileQuery,
    response: FilePage,
  },
  getFile: {
    method: "GET",
    path: `${OFFICE}/files/:fileId`,
    summary: "Streams a file. Its uploader, and whoever can read something that it is attached to.",
    produces: ["application/octet-stream", "image/png", "image/jpeg", "image/gif", "image/webp"],
  },
  deleteFile: {
    method: "DELETE",
    path: `${OFFICE}/files/:fileId`,
    summary: "Deletes a file. Admins, or its uploader until it is attached.",
    response: StoredFile,
  },
  getJobDiff: {
    method: "GET",
    path: `${OFFICE}/jobs/:jobId/diff`,
    summary: "Streams a job's whole patch: the file that its changes name, or else their `diff`.",
    produces: ["text/x-diff"],
  },
});
