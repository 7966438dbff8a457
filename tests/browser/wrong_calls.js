// Never run. The type check fails if any of these mistakes gets past it.
import { command, send } from "../../companion/web/static/common/server/commands.js";
import { addressOf, api } from "../../companion/web/static/common/server/http.js";
import { gameOnTable } from "../../companion/web/static/common/server/store.js";

// @ts-expect-error no such route
api.get("/api/nothing");
// @ts-expect-error not with this method
api.delete("/api/state");
// @ts-expect-error a part of the address is missing
api.get("/api/games/{game_id}/log");
// @ts-expect-error no such query
api.get("/api/games", { page: 2 });
// @ts-expect-error it takes no fields
api.get("/api/options", { page: 2 });
// @ts-expect-error no such field in the body
api.post("/api/game/lookup", { words: "QI", word: "QI" });
// @ts-expect-error a field of the wrong type
send("/api/game/clock", { running: "yes" });
// @ts-expect-error a field is missing
command("leave");
// @ts-expect-error no such command
command("shuffle");
// @ts-expect-error no such format
addressOf("/api/games/{game_id}/export.{extension}", { game_id: "1", extension: "pdf" });
// @ts-expect-error no such field in the answer
(await api.get("/api/options")).tilesets;
// @ts-expect-error nor in the state
gameOnTable().players[0].total;
// @ts-expect-error it may be null
gameOnTable().pending.score;
