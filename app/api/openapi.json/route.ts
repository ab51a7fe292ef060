import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { type OpenApiDocument, openApiDocument } from "@/lib/openapi/document";

let document: OpenApiDocument | undefined;

export const GET = route(contract.getOpenApi, () => {
  document ??= openApiDocument();
  return Response.json(document);
});
