// Shows a device that asks to be let in, over whichever screen the computer has open.
import { byId } from "../ui/dom.js";
import { deviceList } from "./devices.js";
import { watchCamera } from "./state.js";

const requests = deviceList("card device-requests", ({ may }) => !may);
byId("main").prepend(requests.element);
watchCamera(requests.show);
