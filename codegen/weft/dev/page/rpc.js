// One JSON-RPC request to `weft dev`, which passes most of them on to the game.

/** @import { Params, Result } from "./protocol.js" */

export const NO_GAME = -32002;
/** These two are the page's own. */
export const NO_SERVER = 1;
export const NOT_ADMITTED = 2;

export class RpcError extends Error {
  /** @param {number} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  /** Whether nobody answered, so that the error says nothing about the request. */
  get unanswered() {
    return [NO_GAME, NO_SERVER, NOT_ADMITTED].includes(this.code);
  }
}

/**
 * @template {string} Method
 * @param {Method} method @param {Params} params
 * @returns {Promise<Result<Method>>} It rejects only with an RpcError.
 */
export async function call(method, params = {}) {
  let response, text;
  try {
    response = await fetch("rpc", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method, params }),
    });
    text = await response.text();
  } catch {
    throw new RpcError(NO_SERVER, "weft dev does not answer.");
  }
  if (!response.headers.get("Content-Type")?.includes("json")) {
    throw new RpcError([401, 403].includes(response.status) ? NOT_ADMITTED : response.status, text);
  }
  const { result, error } = JSON.parse(text);
  if (error) {
    throw new RpcError(error.code, error.message);
  }
  return result;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
