// One scan: the camera goes on, the class is counted in, and frames are read until it is stopped.

import { openReader } from "../reader/index.js";
import { Tally } from "../reader/tally.js";
import { sendCards } from "./ballot.js";
import { CameraTrouble, cameraIds, closeCamera, openCamera } from "./camera.js";
import { dropPicture, outline, showPicture, video } from "./picture.js";

// What the wall says, and for how many milliseconds. Cards are still on their way up at "show".
const COUNT_IN = [
  ["3", 700],
  ["2", 700],
  ["1", 700],
  ["show", 900],
];
// Leaves a small laptop time for the stage, and a camera in a dim room time for a new frame.
const REST_MS = 100;

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Runs until `signal` is aborted or something fails. The camera is off from that moment. */
export async function scan(ballot, signal, { onCamera, onStep, onCounted }) {
  const stream = await openCamera();
  const reader = openReader();
  const release = () => {
    closeCamera(stream);
    if (video.srcObject === stream) dropPicture();
    reader.close();
  };
  signal.addEventListener("abort", release);
  try {
    signal.throwIfAborted();
    await showPicture(stream);
    onCamera(stream, (await cameraIds()).length);
    for (const [step, milliseconds] of COUNT_IN) {
      signal.throwIfAborted();
      onStep(step);
      await wait(milliseconds);
    }
    signal.throwIfAborted();
    onStep("counting");
    await count(ballot, signal, stream, reader, onCounted);
  } finally {
    release();
  }
}

async function count(ballot, signal, stream, reader, onCounted) {
  const tally = new Tally();
  while (!signal.aborted) {
    if (!stream.active) throw new CameraTrouble("lost");
    const sightings = await reader.readFrame(video);
    signal.throwIfAborted();
    outline(sightings);
    const edges = tally.add(sightings);
    if (edges.size) await sendCards(ballot, edges).then(onCounted);
    await wait(REST_MS);
  }
}
