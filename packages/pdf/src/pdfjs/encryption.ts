import { messageOf, PagewiseError } from "@pagewise/core";
import { AES128Cipher, AES256Cipher, CipherTransformFactory, Dict, PDF20 } from "pdfjs-dist/build/pdf.worker.mjs";
import { decryptAes, hashPassword } from "#crypto";

/** The dictionary holds a dictionary of crypt filters, each of them a dictionary. */
const CRYPT_FILTER_DEPTH = 3;

/** Each object has a key of its own, made from its number and generation. */
export interface Decrypter {
  string(text: string, num: number, gen: number): string;
  stream(data: Uint8Array, num: number, gen: number): Uint8Array;
}

export function createDecrypter(encrypt: Dict, fileId: string, password: string | undefined): Decrypter {
  if (hashPassword) PDF20.prototype._hash = hashPassword;
  resolveWithin(encrypt, CRYPT_FILTER_DEPTH);
  const factory = unlock(encrypt, fileId, password);
  return {
    string: (text, num, gen) => factory.createCipherTransform(num, gen).decryptString(text),
    stream(data, num, gen) {
      const cipher = new (factory.createCipherTransform(num, gen).StreamCipherConstructor)();
      const keyLength = cipher instanceof AES256Cipher ? 32 : 16;
      const isAes = cipher instanceof AES128Cipher || cipher instanceof AES256Cipher;
      if (isAes && decryptAes) return decryptAes(cipher._key.subarray(0, keyLength), data);
      return cipher.decryptBlock(data, true);
    },
  };
}

/** Follows references now: once the file decrypts, fetching a part of its own key would never end. */
function resolveWithin(dict: Dict, depth: number): void {
  for (const key of dict.getKeys()) {
    const value = dict.get(key);
    dict.set(key, value);
    if (depth > 1 && value instanceof Dict) resolveWithin(value, depth - 1);
  }
}

function unlock(encrypt: Dict, fileId: string, password: string | undefined): CipherTransformFactory {
  try {
    return checkedFactory(encrypt, fileId, password);
  } catch (cause) {
    if ((cause as Error).name !== "PasswordException") {
      throw new PagewiseError("unsupported", `the PDF's encryption cannot be read: ${messageOf(cause)}`, { cause });
    }
    if (!password) {
      throw new PagewiseError("password-required", "the PDF needs a password; give it with --password or the option");
    }
    return unlockWithoutPassword(encrypt, fileId);
  }
}

/** A file that only restricts printing or copying opens whatever password a batch was given. */
function unlockWithoutPassword(encrypt: Dict, fileId: string): CipherTransformFactory {
  try {
    return checkedFactory(encrypt, fileId, undefined);
  } catch {
    throw new PagewiseError("password-wrong", "the password is wrong");
  }
}

/** pdf.js looks at the crypt filters only when it first makes a cipher. */
function checkedFactory(encrypt: Dict, fileId: string, password: string | undefined): CipherTransformFactory {
  const factory = new CipherTransformFactory(encrypt, fileId, password);
  factory.createCipherTransform(1, 0);
  return factory;
}
