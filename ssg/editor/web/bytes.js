const CHUNK = 0x8000;

/** @param {Content} content @returns {Bytes} */
export const asBytes = (content) =>
  typeof content === "string" ? new TextEncoder().encode(content) : content;

/** @param {Content} content */
export function toBase64(content) {
  const bytes = asBytes(content);
  let binary = "";
  for (let at = 0; at < bytes.length; at += CHUNK)
    binary += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  return btoa(binary);
}

/** @param {string} text @returns {Bytes} */
export function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
