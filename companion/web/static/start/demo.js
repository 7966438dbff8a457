// The way to the demo, where the server has one to offer to this device.
import { api, attempt } from "../common/server/http.js";
import { t } from "../common/text.js";
import { button, byId } from "../common/ui/dom.js";
import { icon } from "../common/ui/icons.js";

async function watchDemo() {
  location.assign((await api.post("/api/demo")).url);
}

export const demoButton = (style = "") =>
  "demo" in byId("screen").dataset &&
  button([icon("play"), t("page_welcome.demo")], () => attempt(watchDemo), style);
