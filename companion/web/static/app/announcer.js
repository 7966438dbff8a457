// Says what happened: always to screen readers, and aloud where that is switched on.
import { UNNAMED_BLANK, tileName } from "../common/board/tiles.js";
import { speak } from "../common/device/speech.js";
import { subscribe } from "../common/server/store.js";
import { announce } from "../common/ui/notices.js";

/**
 * What is waiting for an answer. It is read to screen readers but not aloud, so it never interrupts play.
 * @param {Game | null} game
 */
const prompts = (game) => [...(game?.questions ?? []), ...(game?.ending ? [game.ending] : [])];

/**
 * A voice would take an unnamed blank in the latest word for the end of a question.
 * @param {Game} game
 */
function aloud({ announcement, turns }) {
  const text = announcement?.text ?? "";
  const word = turns.findLast((turn) => turn.play)?.play?.word;
  return word ? text.replace(word, word.replaceAll(UNNAMED_BLANK, ` ${tileName(UNNAMED_BLANK)} `)) : text;
}

export function startAnnouncer() {
  subscribe(({ game }, previous) => {
    if (!previous || !game) return;
    const before = previous.game;
    if (game.announcement && (game.id !== before?.id || game.announcement.id !== before.announcement?.id)) {
      announce(game.announcement.text);
      speak(aloud(game));
    }
    const known = prompts(before).map(({ id }) => id);
    for (const { id, text } of prompts(game)) if (!known.includes(id)) announce(text);
  });
}
