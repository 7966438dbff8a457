// What has been typed or chosen by hand for the next game. All the rest follows what the server offers.
import { kept } from "../common/ui/kept.js";

/**
 * @typedef {object} TypedSetup
 * @property {string[]} [names]
 * @property {number[]} [headStarts] by seat, once they are asked for
 * @property {string} [tiles]
 * @property {string} [wordList]
 * @property {string} [preset]
 * @property {Settings} [settings]
 */

export const typedSetup = kept("setup", /** @type {TypedSetup} */ ({}));
