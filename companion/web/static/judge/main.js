// The word judge: type the challenged words, and get one verdict on them all.
import { stayAwake } from "../common/device/awake.js";
import { startPage } from "../common/page.js";
import { addressOf, api, attempt } from "../common/server/http.js";
import { t } from "../common/text.js";
import { closingDialog, openDialog } from "../common/ui/dialog.js";
import { button, byId, fill, h } from "../common/ui/dom.js";
import { field, form, lettersInput, select, submitButton } from "../common/ui/forms.js";
import { kept } from "../common/ui/kept.js";
import { verdictNotice } from "../common/words/lookup.js";

const SHOWN_MS = 30_000; // the next pair must not learn from the last one's words

const chosen = kept("judge", { list: "" });
const answer = h("div", { role: "status" });
const words = lettersInput({ required: true, autofocus: true, oninput: () => fill(answer) });
let clearing = 0;

/** @param {string} list */
async function judge(list) {
  fill(answer, verdictNotice(await api.post("/api/judge", { words: words.value, word_list: list })));
  words.value = "";
  words.blur(); // a tablet's keyboard would cover the verdict
  clearTimeout(clearing);
  clearing = setTimeout(() => fill(answer), SHOWN_MS);
}

async function openLinkDialog() {
  const { link } = await api.post("/api/judge/link");
  const code = h("img", { src: addressOf("/api/judge/link.svg"), alt: t("page_room.code") });
  const end = () => attempt(() => closingDialog(() => api.delete("/api/judge/link")));
  openDialog(
    t("page_judge.share"),
    h(
      "div",
      { class: "camera-code" },
      h("div", { class: "camera-qr" }, code),
      h("p", null, t("page_judge.share_help")),
    ),
    field(t("page_room.link"), h("input", { type: "text", readonly: true, value: link })),
    button(t("page_room.end_link"), end, "danger"),
  );
}

async function show() {
  const { lists, usual } = await api.get("/api/judge");
  const choices = lists.map(({ name, title }) => ({ value: name, label: title }));
  const list = () => lists.find(({ name }) => name === chosen.get().list)?.name ?? usual;
  byId("judge").append(
    form(
      () => judge(list()),
      field(t("page_game.lookup_words"), words),
      submitButton(t("page_judge.submit"), "large"),
    ),
    answer,
    h(
      "div",
      { class: "stack" },
      field(
        t("page_game.word_list"),
        select(choices, list(), (name) => chosen.change({ list: name })),
      ),
      "host" in document.body.dataset &&
        button(t("page_judge.share"), () => attempt(openLinkDialog), "quiet"),
      stayAwake().element,
    ),
  );
}

startPage();
await attempt(show);
