// Opens the camera, and names the cause when it cannot be had.

const CAUSES = {
  NotAllowedError: "refused",
  NotSupportedError: "refused", // A browser that cannot ask for permission.
  SecurityError: "refused",
  NotFoundError: "missing",
  OverconstrainedError: "missing",
};

let chosenId;

/** Its message is the name of a paragraph in #camera-trouble. */
export class CameraTrouble extends Error {}

export async function openCamera() {
  if (!navigator.mediaDevices) throw new CameraTrouble("insecure");
  const which = chosenId ? { deviceId: { exact: chosenId } } : { facingMode: "environment" };
  try {
    return await navigator.mediaDevices.getUserMedia({ video: { width: 1920, height: 1080, ...which } });
  } catch (error) {
    if (!chosenId) throw new CameraTrouble(CAUSES[error.name] ?? "busy");
    // The one that was chosen may have been unplugged since.
    chosenId = undefined;
    return openCamera();
  }
}

export function closeCamera(stream) {
  for (const track of stream.getTracks()) track.stop();
}

export async function cameraIds() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  return devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
}

/** Have `openCamera` take the camera after this stream's from now on. */
export async function chooseNextCamera(stream) {
  const current = stream.getVideoTracks()[0].getSettings().deviceId;
  const ids = await cameraIds();
  chosenId = ids[(ids.indexOf(current) + 1) % ids.length];
}
