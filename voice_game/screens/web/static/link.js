// The link to the game, made again whenever it breaks.

const RETRY = 500; // ms
const GOING_AWAY = 1001;

let socket;

export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

/** The words are fetched for each link, since the next game on this port may be in another language. */
export async function keepLinked(on) {
  for (;;) {
    const words = await fetch("words.json").then((response) => response.json()).catch(() => null);
    if (words) {
      on.words(words);
      socket = new WebSocket(`ws://${location.host}/socket`);
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        on[message.type]?.(message);
      };
      const { code } = await new Promise((closed) => (socket.onclose = closed));
      on.closed(code === GOING_AWAY);
    }
    do await new Promise((wake) => setTimeout(wake, RETRY));
    while (document.hidden); // if a hidden tab reconnected, the next game would not open a visible one
  }
}
