// Shows the rows of a word list's file, for a person to say where its words are.
import { t } from "../text.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { field, form, select, submitButton } from "../ui/forms.js";
import { clearToast, toast } from "../ui/notices.js";

/**
 * Resolves to what `add` gave. Whatever is left as it was stays with the reader, which asks again in doubt.
 * @template T @param {string} title @param {Answer<"post", "/api/word-lists/preview">} preview
 * @param {(layout: Fields<"post", "/api/word-lists">) => Promise<T>} add @returns {Promise<T>}
 */
export function pickColumns(title, { rows, columns, spreadsheet, doubt, reading }, add) {
  const picked = { column: reading.words, meanings: reading.meanings };
  let isChanged = false;
  const shown = h("div", { class: "file-rows small", tabindex: 0, role: "group", "aria-label": title });
  const [first, last] = [reading.first_line, reading.last_line].map((placeholder) =>
    h("input", { type: "number", min: 1, step: 1, placeholder, oninput: drawRows }),
  );
  const numbers = Array.from({ length: columns }, (_, index) => index + 1);

  function drawRows() {
    const from = first.valueAsNumber || reading.first_line || 1;
    const to = last.valueAsNumber || reading.last_line || Infinity;
    /** @param {number} line @param {number} column */
    const isWord = (line, column) =>
      from <= line && line <= to && ["all", column].includes(picked.column ?? 0);
    const body = rows.map(([line, cells]) => [
      h("th", { class: "muted" }, line),
      numbers.map((column) => h("td", { class: isWord(line, column) ? "chosen" : null }, cells[column - 1])),
    ]);
    const head = [h("td"), numbers.map((column) => h("th", null, t("page_words.column", { column })))];
    fill(
      shown,
      h(
        "table",
        null,
        [head, ...body].map((cells) => h("tr", null, cells)),
      ),
    );
  }

  /** @param {Partial<typeof picked>} change */
  function pick(change) {
    Object.assign(picked, change);
    isChanged = true;
    clearToast();
    drawRows();
  }

  const chosen = () => (picked.meanings === picked.column ? { column: picked.column } : picked);
  const each = numbers.map((column) => ({ value: column, label: t("page_words.column", { column }) }));
  const none = { value: null, label: t("page_words.no_column") };
  /** @type {Choice<typeof picked.column>[]} */
  const places = [
    ...(reading.words ? [] : [none]),
    ...(spreadsheet ? each : each.slice(0, 1)),
    { value: "all", label: t("page_words.every_column") },
  ];
  const fields = h(
    "div",
    { class: "field-pair" },
    field(
      t("page_words.words_in"),
      select(places, picked.column, (column) => pick({ column })),
    ),
    spreadsheet &&
      field(
        t("page_words.meanings"),
        select([none, ...each], picked.meanings, (meanings) => pick({ meanings })),
      ),
  );
  const lines = h(
    "div",
    { class: "field-pair" },
    field(t("page_words.first_line"), first),
    field(t("page_words.last_line"), last),
  );
  drawRows();

  return new Promise((resolve, reject) => {
    const submit = () =>
      add({ ...(isChanged && chosen()), first_line: first.value, last_line: last.value }).then(resolve);
    const { element } = openDialog(
      title,
      shown,
      form(submit, fields, lines, submitButton(t("page_words.read_list"))),
    );
    if (doubt) toast(doubt);
    element.addEventListener("close", () => reject(new Error(t("page_words.not_added"))));
  });
}
