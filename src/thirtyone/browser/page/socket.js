// The transport to a server: a WebSocket that notices when it is lost, and mends itself.

const HEARTBEAT = 10_000;
const SILENCE = 6000;
const FIRST_RETRY = 200;
const LONGEST_RETRY = 3000;
const TURNED_AWAY = 4000;

/**
 * @param {(message: Message) => void} receive it gets a "welcome" first, and after each mending
 * @param {(reason: string) => void} lost with a reason, there will be no further try
 */
export function connect(receive, lost) {
  /** @type {WebSocket | undefined} */
  let socket;
  let [failures, retry, watchdog, closed] = [0, 0, 0, false];

  function open() {
    clearTimeout(retry);
    if (socket || closed) return;
    const address = new URL("ws", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const fresh = new WebSocket(address);
    socket = fresh;
    watchdog = setTimeout(drop, 2 * SILENCE);
    fresh.onmessage = (event) => {
      if (socket !== fresh) return;
      callOffWatchdog();
      const message = JSON.parse(event.data);
      if (message.type === "welcome") {
        failures = 0;
        ping();
      }
      receive(message);
    };
    fresh.onclose = ({ code, reason }) =>
      socket === fresh && drop(code === TURNED_AWAY ? reason : "");
  }

  function drop(reason = "") {
    close(Boolean(reason));
    lost(reason);
    if (!closed) tryLater();
  }

  function close(forGood = true) {
    const dead = socket;
    [socket, closed] = [undefined, forGood];
    dead?.close();
    callOffWatchdog();
  }

  function tryLater() {
    // Firefox holds back each new WebSocket after a failed one, so first see that the server is up.
    const probe = () =>
      fetch("page/icon.svg", { cache: "no-store", signal: AbortSignal.timeout(SILENCE) }).then(
        (response) => (response.ok ? open() : tryLater()),
        tryLater,
      );
    clearTimeout(retry);
    if (document.hidden && !location.search) return; // A start page can wait until it is looked at.
    retry = setTimeout(probe, Math.min(LONGEST_RETRY, FIRST_RETRY * 2 ** failures++));
  }

  function callOffWatchdog() {
    clearTimeout(watchdog);
    watchdog = 0;
  }

  /** @param {Ask | { type: "ping" }} message */
  function send(message) {
    if (socket?.readyState !== WebSocket.OPEN) return;
    socket.send(JSON.stringify(message));
    watchdog ||= setTimeout(drop, SILENCE);
  }

  function ping() {
    send({ type: "ping" });
  }

  open();
  setInterval(ping, HEARTBEAT);
  // A phone that wakes may hold a socket that only looks open.
  document.addEventListener("visibilitychange", () => document.hidden || (socket ? ping : open)());
  return { send, close };
}
