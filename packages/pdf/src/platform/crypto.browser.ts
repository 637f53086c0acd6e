// Web Crypto is asynchronous, so browsers use pdf.js's own code.
export const decryptAes = undefined;
export const hashPassword = undefined;
