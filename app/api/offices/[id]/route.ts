import { contract } from "@/lib/contract";
import { route } from "@/lib/http/route";
import { officeView } from "@/lib/office/offices/office-state";
import { updateOffice } from "@/lib/office/offices/update-office";

export const GET = route(contract.getOffice, ({ ctx }) => officeView(ctx.office));

export const PATCH = route(contract.updateOffice, ({ ctx, body }) => updateOffice(ctx, body));
