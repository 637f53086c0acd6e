import { createCipheriv, createDecipheriv, createHash } from "node:crypto";

const BLOCK = 16;
const HASHES = ["sha256", "sha384", "sha512"];
const LEAST_ROUNDS = 64;
const REPEATS = 64;

/** Decrypts AES-CBC data that starts with its initialisation vector. Absent where the platform cannot. */
export const decryptAes: ((key: Uint8Array, data: Uint8Array) => Uint8Array) | undefined = (key, data) => {
  if (data.length < 2 * BLOCK) return new Uint8Array();
  // Some writers pad wrongly, so the padding is not left to OpenSSL.
  const decipher = createDecipheriv(`aes-${key.length * 8}-cbc`, key, data.subarray(0, BLOCK)).setAutoPadding(false);
  const plain = decipher.update(data.subarray(BLOCK));
  const padding = plain[plain.length - 1];
  return new Uint8Array(plain.buffer, plain.byteOffset, plain.length - (padding <= BLOCK ? padding : 0));
};

type PasswordHash = (password: ArrayLike<number>, input: Uint8Array, userKey: ArrayLike<number>) => Uint8Array;

/** Algorithm 2.B of ISO 32000-2. It is slow by design, and in JavaScript takes longer than reading most files. */
export const hashPassword: PasswordHash | undefined = (password, input, userKey) => {
  let key = createHash("sha256").update(input).digest();
  for (let round = 0, last = 0; round < LEAST_ROUNDS || last > round - 32; round++) {
    const piece = Buffer.concat([Uint8Array.from(password), key, Uint8Array.from(userKey)]);
    const cipher = createCipheriv("aes-128-cbc", key.subarray(0, BLOCK), key.subarray(BLOCK, 2 * BLOCK));
    const encrypted = cipher.update(Buffer.alloc(REPEATS * piece.length, piece));
    const sum = encrypted.subarray(0, BLOCK).reduce((total, byte) => total + byte, 0);
    key = createHash(HASHES[sum % HASHES.length])
      .update(encrypted)
      .digest();
    last = encrypted[encrypted.length - 1];
  }
  return new Uint8Array(key.subarray(0, 2 * BLOCK));
};
