// Messages between this browser's windows of Glifos, such as the wall and the console.

const channel = new BroadcastChannel("glifos");

/** Send a message to every other window. The sender does not get it. */
export function tellOthers(type, detail) {
  channel.postMessage({ type, detail });
}

/** Call `listener(detail)` for each message of this type from another window. */
export function onTold(type, listener) {
  channel.addEventListener("message", ({ data }) => data.type === type && listener(data.detail));
}
