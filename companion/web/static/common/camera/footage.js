// "Save what the camera saw": says what the file holds, then downloads it.
import { Refusal, addressOf, attempt } from "../server/http.js";
import { t } from "../text.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { button, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

const ADDRESS = addressOf("/api/camera/footage.zip");

// A plain link would save a refusal as the file.
async function save() {
  const response = await fetch(ADDRESS).catch(() => {
    throw new Error(t("page_common.unreachable"));
  });
  if (!response.ok) throw new Refusal(response.status, await response.json());
  const href = URL.createObjectURL(await response.blob());
  const download = response.headers.get("Content-Disposition")?.split("filename=")[1];
  h("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  closeDialog();
}

export function openFootageDialog() {
  openDialog(
    t("page_upload.save_footage"),
    h("p", null, t("page_upload.footage_help")),
    button([icon("download"), t("page_upload.footage_save")], () => attempt(save), "primary"),
  );
}
