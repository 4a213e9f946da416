import { Decoder } from "./decoder.js";
import { ProtocolError } from "./reader.js";
import { encodeCommand, encodeSubscribe } from "./requests.js";

/** @import { Message } from "./decoder.js" */
/** @import { Argument } from "./osc.js" */

const RETRY_MS = 500;
/** Ticks come at least once a second, so this much silence is a frozen daemon or a dead network. */
const MAX_SILENT_SECONDS = 4;
const MAX_COMMAND_BYTES = 2 ** 20;

/** The daemon's WebSocket. It reconnects by itself. */
export class Connection {
  #url;
  #onMessage;
  #onLost;
  /** @type {WebSocket | null} set once the daemon has said hello */
  #socket = null;
  #lastToken = 0;
  #watchdog = 0;
  /** @type {Map<number, {resolve: (values: string[]) => void, reject: (error: Error) => void}>} */
  #unanswered = new Map();

  /**
   * @param {URL} url
   * @param {(message: Message) => void} onMessage
   * @param {(reason: string) => void} onLost also called for each attempt that fails
   */
  constructor(url, onMessage, onLost) {
    this.#url = url;
    this.#onMessage = onMessage;
    this.#onLost = onLost;
    this.#connect();
  }

  /**
   * Gives the arguments that follow the address in `/ok`, or fails with the daemon's message.
   * @param {string} address
   * @param {Argument[]} values
   * @returns {Promise<string[]>}
   */
  async command(address, ...values) {
    const token = ++this.#lastToken;
    const bytes = encodeCommand(token, address, values);
    if (!this.#socket) {
      throw new Error("not connected to the daemon");
    }
    if (bytes.length > MAX_COMMAND_BYTES) {
      throw new Error("a command may be at most 1 MiB");
    }
    this.#socket.send(bytes);
    return new Promise((resolve, reject) => this.#unanswered.set(token, { resolve, reject }));
  }

  /**
   * @param {string[]} names the only characters to receive until reconnecting; none for all
   * @param {number} [flags] those of SUBSCRIBE
   * @returns {boolean} false if there is no connection
   */
  narrow(names, flags = 0) {
    this.#socket?.send(encodeSubscribe(flags, 0, names));
    return this.#socket !== null;
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    const decoder = new Decoder();
    /* Counted rather than timed, so that a page which was busy itself does not blame the daemon. */
    let silentSeconds = 0;
    this.#watchdog = setInterval(() => {
      if (++silentSeconds > MAX_SILENT_SECONDS) {
        this.#drop(socket, "the daemon does not answer");
      }
    }, 1000);
    socket.binaryType = "arraybuffer";
    socket.onmessage = ({ data }) =>
      this.#guard(socket, () => {
        silentSeconds = 0;
        for (const message of decoder.feed(new Uint8Array(data))) {
          this.#socket = socket;
          this.#deliver(message);
        }
      });
    socket.onclose = () =>
      this.#guard(socket, () => {
        decoder.finish();
        this.#drop(socket, "the daemon cannot be reached");
      });
  }

  /**
   * @param {WebSocket} socket
   * @param {() => void} decode
   */
  #guard(socket, decode) {
    try {
      decode();
    } catch (error) {
      if (!(error instanceof ProtocolError)) {
        throw error;
      }
      this.#drop(socket, error.message);
    }
  }

  /** @param {Message} message */
  #deliver(message) {
    if (message.type !== "answer") {
      this.#onMessage(message);
      return;
    }
    const caller = this.#unanswered.get(message.token);
    this.#unanswered.delete(message.token);
    if (message.address === "/error") {
      caller?.reject(new Error(message.arguments[1]));
    } else {
      caller?.resolve(message.arguments.slice(1));
    }
  }

  /**
   * @param {WebSocket} socket
   * @param {string} reason
   */
  #drop(socket, reason) {
    clearInterval(this.#watchdog);
    socket.onmessage = socket.onclose = this.#socket = null;
    socket.close();
    this.#unanswered.forEach((caller) => caller.reject(new Error(reason)));
    this.#unanswered.clear();
    this.#onLost(reason);
    setTimeout(() => this.#connect(), RETRY_MS);
  }
}
