/** Web Crypto is asynchronous, so browsers use pdf.js's cipher. */
export const decryptAes = undefined;
