import { createDecipheriv } from "node:crypto";

const BLOCK = 16;

/** Decrypts AES-CBC data that starts with its initialisation vector. Absent where the platform cannot. */
export const decryptAes: ((key: Uint8Array, data: Uint8Array) => Uint8Array) | undefined = (key, data) => {
  if (data.length < 2 * BLOCK) return new Uint8Array();
  // Some writers pad wrongly, so the padding is not left to OpenSSL.
  const decipher = createDecipheriv(`aes-${key.length * 8}-cbc`, key, data.subarray(0, BLOCK)).setAutoPadding(false);
  const plain = decipher.update(data.subarray(BLOCK));
  const padding = plain[plain.length - 1];
  return new Uint8Array(plain.buffer, plain.byteOffset, plain.length - (padding <= BLOCK ? padding : 0));
};
