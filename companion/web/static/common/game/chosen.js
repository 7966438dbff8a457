// The choices for the next game, which the start screen holds and the rules screen describes.

/** @type {{read?: () => Fields<"post", "/api/rules">}} */
export const nextGame = {};
