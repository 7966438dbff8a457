// The phone's back camera, as JPEG frames.
import { t } from "../common/text.js";

const LONGEST_SIDE = 1920; // pixels; the tracker looks at no more
const JPEG_QUALITY = 0.85;
const WISHES = {
  facingMode: { ideal: "environment" },
  width: { ideal: 1920 },
  height: { ideal: 1080 },
  frameRate: { ideal: 15 },
};
/** @type {Record<string, string>} */
const WHY_NOT = {
  NotAllowedError: t("page_phone.not_allowed"),
  NotFoundError: t("page_phone.no_camera"),
};

export const canFilm = () => Boolean(navigator.mediaDevices?.getUserMedia);

/** @param {HTMLVideoElement} video */
export function createLens(video) {
  const canvas = document.createElement("canvas");
  const track = () => (video.srcObject instanceof MediaStream ? video.srcObject.getVideoTracks()[0] : null);

  async function open() {
    close();
    try {
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WISHES });
      await video.play();
    } catch (error) {
      close();
      throw new Error((error instanceof Error && WHY_NOT[error.name]) || t("page_phone.would_not_start"), {
        cause: error,
      });
    }
  }

  function close() {
    track()?.stop();
    video.srcObject = null;
  }

  /**
   * The picture now, or null while the camera is taken away, as by a call or the lock screen.
   * @returns {Promise<Blob | null>}
   */
  async function frame() {
    if (document.hidden) return null;
    if (track()?.readyState !== "live") await open();
    if (video.paused) await video.play();
    if (track()?.muted || !video.videoWidth) return null;
    const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    canvas.width = Math.round(video.videoWidth * scale);
    canvas.height = Math.round(video.videoHeight * scale);
    canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
    return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", JPEG_QUALITY));
  }

  return { open, close, frame };
}
